import { expect, test } from 'vitest';
import { inputOf, whyCaseFails, readCases, type Case } from './cases.ts';

const verdict = (expected: Omit<Case, 'name'>, output: object) =>
  whyCaseFails(
    { name: 'it', ...expected },
    { stdout: '', stderr: '', exitCode: 0, aborted: null, files: [], ...output },
  );

test.each([
  [{ stdout: 'a\r\nb' }, { stdout: 'a  \nb\n\n' }],
  [{ stdout_json: { a: [0.3], b: null } }, { stdout: '{"b": null, "a": [0.30000000000000004]}' }],
  [
    { exit_code: 2, stderr_has: ['--size'] },
    { exitCode: 2, stderr: 'bad --size' },
  ],
  [{ files_after: { kept: 'x', gone: null } }, { files: ['x\n', null] }],
])('passes %j', (expected, output) => {
  expect(verdict(expected, output)).toBeNull();
});

test.each([
  [{ stdout: 'a' }, { stdout: ' a' }, 'Line 1 of stdout is " a", not "a".'],
  [{ stdout: 'a' }, { stdout: 'a\nb' }, 'Line 2 of stdout is "b", not nothing.'],
  [{ stdout: '' }, { exitCode: 1, stderr: 'Boom\n' }, 'The exit code is 1, not 0. stderr ends: Boom'],
  [{ stdout: '' }, { exitCode: null, aborted: 'Timed out after 20 s' }, 'Timed out after 20 s.'],
  [{ stdout_json: { a: 1 } }, { stdout: '{"a": 1, "toString": 2}' }, 'stdout.toString is 2, not nothing.'],
  [{ stdout_json: [] }, { stdout: '{}' }, 'stdout is {}, not [].'],
  [{ stdout_json: 1 }, { stdout: 'true' }, 'stdout is true, not 1.'],
  [{ stdout_json: 1e12 }, { stdout: '1000000000001' }, 'stdout is 1000000000001, not 1000000000000.'],
  [{ stdout_json: null }, { stdout: '' }, 'stdout is not JSON: "".'],
  [{ stdout_has: ['a'] }, { stderr: 'a' }, 'stdout lacks "a": it is "".'],
  [{ files_after: { out: '' } }, { files: [null] }, 'out does not exist.'],
  [{ files_after: { out: null } }, { files: [''] }, 'out should not exist.'],
])('fails %j on %j', (expected, output, message) => {
  expect(verdict(expected, output)).toBe(message);
});

test('what goes into the sandbox holds nothing that is expected', () => {
  const given = {
    name: 'SECRET',
    stdin_json: [1],
    stdout: 'SECRET',
    stderr_has: ['SECRET'],
    files_after: { out: 'SECRET' },
  };
  expect(inputOf(given)).toEqual({ args: [], stdin: '[1]\n', env: {}, files: {}, wanted: ['out'] });
});

test.each([
  [{ name: 'it' }, 'cases[0]: it expects nothing'],
  [{ name: 'it', stdot: 'a' }, 'cases[0]: Unrecognized key: "stdot"'],
  [{ name: 'it', stdout: '', files: { '../up': '' } }, 'cases[0].files.../up'],
])('refuses %j', (given, message) => {
  expect(() => readCases(JSON.stringify({ entry: 'main.py', cases: [given] }), 'cases.json')).toThrow(
    `cases.json, ${message}`,
  );
});
