import type { RunSettings } from '../../run/settings.ts';
import { titleOf } from '../../run/spec.ts';

const specs = import.meta.glob<string>('/tasks/*/*.md', { query: '?raw', import: 'default', eager: true });

function examplesIn(folder: string): { title: string; spec: string }[] {
  const inFolder = Object.entries(specs).filter(([path]) => path.startsWith(`/tasks/${folder}/`));
  return inFolder.map(([, spec]) => ({ title: titleOf(spec), spec }));
}

export const EXAMPLES: { name: string; domain: RunSettings['domain']; examples: ReturnType<typeof examplesIn> }[] = [
  { name: 'Small, in Python', domain: 'python', examples: examplesIn('first-try') },
  { name: 'Small, in Node', domain: 'node', examples: examplesIn('node') },
  { name: 'Whole systems', domain: 'python', examples: examplesIn('system-design') },
  { name: 'Books', domain: 'book', examples: examplesIn('book') },
];
