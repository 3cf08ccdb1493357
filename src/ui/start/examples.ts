import { titleOf } from '../../run/spec.ts';

const specs = import.meta.glob<string>('/tasks/*/*.md', { query: '?raw', import: 'default', eager: true });

function examplesIn(folder: string): { title: string; spec: string }[] {
  const inFolder = Object.entries(specs).filter(([path]) => path.startsWith(`/tasks/${folder}/`));
  return inFolder.map(([, spec]) => ({ title: titleOf(spec), spec }));
}

export const EXAMPLES = [
  { name: 'First try', examples: examplesIn('first-try') },
  { name: 'Whole systems', examples: examplesIn('system-design') },
];
