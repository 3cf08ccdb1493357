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

const MAX_OUTPUT = 3000;

function mismatch(expected: string, seen: (string | null | undefined)[]): string {
  const output = seen.filter(Boolean).join('\n').trim().slice(0, MAX_OUTPUT);
  return `The self-check expected ${expected}. It got:\n${output || '(nothing)'}`;
}

/** What came out, if a script's input, output or exit code is lost. Otherwise null. */
export async function scriptProblem(executor: Executor): Promise<string | null> {
  const { output, exitCode, aborted } = await executor.run(
    FILES,
    { path: 'echo.mjs', args: ['a'], stdin: 'b' },
    LIMITS,
  );
  if (exitCode === 3 && /^ab$/m.test(output)) return null;
  return mismatch('the output "ab" and exit code 3', [aborted ?? `Exit code ${String(exitCode)}`, output]);
}

/** The same for tests. They are in TypeScript, so this also shows whether types are stripped. */
export async function testProblem(executor: Executor): Promise<string | null> {
  const { tests, aborted } = await executor.test(FILES, { paths: ['check.test.mts'], folders: new Map() }, LIMITS);
  const seen = tests.map(({ id, outcome }) => `${id} ${outcome}`).join();
  if (seen === 'check.test.mts::passes passed,check.test.mts::fails failed') return null;
  const results = tests.flatMap(({ id, outcome, message, detail }) => [`${id} ${outcome}`, detail ?? message]);
  return mismatch('one test to pass and one to fail', [aborted, ...results]);
}
