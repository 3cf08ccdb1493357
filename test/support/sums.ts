// A spec of two requirements, and a model that builds one of them and judges so.
import { withJudge } from './judge.ts';
import { QUICK_FILES } from './node-projects.ts';
import { call, complete, together, write, type ModelScript } from './script.ts';

export const SPEC = '# Sums\n\n1. Double.\n2. Halve.\n';
export const WRONG = { ...QUICK_FILES, 'double.js': QUICK_FILES['double.js'].replace('2 *', '3 *') };

export function builder(...projects: Record<string, string>[]): ModelScript {
  return withJudge(
    ({ tools }) =>
      tools.includes('submit_plan')
        ? call('submit_plan', { instructions: ['Write it.'] })
        : together(write(projects.shift() ?? QUICK_FILES), complete()),
    'double.js:1',
    'missing',
  );
}
