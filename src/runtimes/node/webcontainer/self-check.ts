import type { JobLimits } from '../../../run/runtime.ts';
import type { Executor } from '../executor.ts';

const LIMITS: JobLimits = { seconds: 20, signal: new AbortController().signal };

const FILES = new Map([
  ['echo.mjs', `process.stdin.on('data', (data) => console.log(process.argv[2] + data));\nprocess.exitCode = 3;`],
  [
    'check.test.mts',
    `import assert from 'node:assert/strict';
import { test } from 'node:test';
const two: number = 2;
test('passes', () => assert.equal(1 + 1, two));
test('fails', async () => assert.equal(await Promise.resolve(1), two));`,
  ],
]);

export async function runsScripts(executor: Executor): Promise<boolean> {
  const { output, exitCode } = await executor.run(FILES, { path: 'echo.mjs', args: ['a'], stdin: 'b' }, LIMITS);
  return exitCode === 3 && /^ab$/m.test(output);
}

/** The tests are in TypeScript, so this also shows whether types are stripped. */
export async function runsTests(executor: Executor): Promise<boolean> {
  const { tests } = await executor.test(FILES, { paths: ['check.test.mts'], folders: new Map() }, LIMITS);
  const seen = tests.map(({ id, outcome }) => `${id} ${outcome}`).join();
  return seen === 'check.test.mts::passes passed,check.test.mts::fails failed';
}
