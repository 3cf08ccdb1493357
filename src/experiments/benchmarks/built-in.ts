import { cleanSpec } from '../../run/spec.ts';
import type { SpecTask } from './plan.ts';

const specs = import.meta.glob<string>(['/tasks/system-design/*.md', '/tasks/first-try/*.md', '/tasks/node/*.md'], {
  query: '?raw',
  import: 'default',
  eager: true,
});

/** A spec's file name, without the number that orders it. */
export const taskNameOf = (file: string): string => file.replace(/^.*[\\/]/, '').replaceAll(/^\d+-|\.\w+$/g, '');

/** The paper's six kinds of system come first. */
export const BUILT_IN_SPECS: SpecTask[] = Object.entries(specs)
  .sort(([a], [b]) => Number(b.includes('system-design')) - Number(a.includes('system-design')))
  .map(([path, spec]) => ({
    name: taskNameOf(path),
    spec: cleanSpec(spec),
    domain: path.includes('/node/') ? 'node' : 'python',
  }));
