import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { endsInLoop } from './looping.ts';

test('a repeated sentence is a loop, numbered or not, and prose is not', () => {
  expect(endsInLoop(`Here is the plan. ${'The user can run the tool. '.repeat(80)}The us`)).toBe(true);
  expect(endsInLoop(Array.from({ length: 120 }, (_, n) => `${n}. Check the balance.\n`).join(''))).toBe(true);
  expect(endsInLoop('Wait. '.repeat(10))).toBe(false);
  expect(endsInLoop(readFileSync('tasks/system-design/2-microblog.md', 'utf8').repeat(2))).toBe(false);
});
