// Two problems in HumanEval's format, and a model that answers such problems from a list.
import { complete, together, write, type ModelScript } from './script.ts';

export const PROBLEMS = [
  {
    task_id: 'Own/0',
    prompt: 'def halve(number):\n    """Half of it."""\n',
    entry_point: 'halve',
    canonical_solution: '    return number / 2\n',
    test: 'def check(candidate):\n    assert candidate(8642) == 4321\n',
  },
  {
    task_id: 'Own/1',
    prompt: 'def encode(text):\n    return text[::-1]\n\n\ndef decode(text):\n    """Undoes encode."""\n',
    entry_point: 'decode',
    canonical_solution: '    return "".join(reversed(text))\n',
    test: 'def check(candidate):\n    assert candidate(encode("held out")) == "held out"\n',
  },
];
export type Problem = (typeof PROBLEMS)[number];

export const PROBLEM_FILE = PROBLEMS.map((problem) => `${JSON.stringify(problem)}\n`).join('');

export function solver(problems: Problem[], bodyOf: (problem: Problem) => string): ModelScript {
  return ({ system }) => {
    const problem = problems.find(({ task_id: id }) => system.includes(`# ${id}\n`))!;
    return together(write({ 'solution.py': problem.prompt + bodyOf(problem) }), complete());
  };
}
