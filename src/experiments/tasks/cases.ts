// tests/cases.json. What a case expects never enters the sandbox: outputs are compared here.
import { z } from 'zod';
import type { CaseInput, CaseOutput } from '../../run/confinement.ts';
import { storePath } from '../../run/events.ts';
import { fieldsOf, parseJson } from '../../util/json.ts';
import { plainTextOf } from '../../util/text-of.ts';

const MAX_CASES = 500;
const TOLERANCE = 1e-9;
const MAX_QUOTED = 300;

export const testCase = z
  .strictObject({
    name: z.string().trim().min(1),
    args: z.array(z.string()).optional(),
    stdin: z.string().optional(),
    stdin_json: z.json().optional(),
    env: z.record(z.string().regex(/^\w+$/), z.string()).optional(),
    files: z.record(storePath, z.string()).optional(),
    exit_code: z.int().min(0).max(255).optional(),
    stdout: z.string().optional(),
    stdout_json: z.json().optional(),
    stdout_has: z.array(z.string().min(1)).min(1).optional(),
    stderr_has: z.array(z.string().min(1)).min(1).optional(),
    files_after: z.record(storePath, z.string().nullable()).optional(),
  })
  .refine((given) => given.stdin === undefined || given.stdin_json === undefined, 'give stdin or stdin_json, not both')
  .refine(
    (given) => Object.keys(given).some((key) => /^(std(out|err)|files_after|exit_code)/.test(key)),
    'it expects nothing; give stdout, stdout_json, stdout_has, stderr_has, files_after or exit_code',
  );
export type Case = z.infer<typeof testCase>;

const caseFile = z.strictObject({ entry: storePath, cases: z.array(testCase).min(1).max(MAX_CASES) });
export type CaseFile = z.infer<typeof caseFile>;

export function readCases(text: string, file: string): CaseFile {
  return fieldsOf(caseFile, parseJson(plainTextOf(text), file), file);
}

export function inputOf({ args = [], stdin, stdin_json, env = {}, files = {}, files_after = {} }: Case): CaseInput {
  const text = stdin ?? (stdin_json === undefined ? '' : `${JSON.stringify(stdin_json)}\n`);
  return { args, stdin: text, env, files, wanted: Object.keys(files_after) };
}

function quoted(value: unknown): string {
  const text = value === undefined ? 'nothing' : JSON.stringify(value);
  return text.length > MAX_QUOTED ? `${text.slice(0, MAX_QUOTED).toWellFormed()}…` : text;
}

function linesOf(text: string): string[] {
  return plainTextOf(text)
    .trimEnd()
    .split('\n')
    .map((line) => line.trimEnd());
}

function textDifference(what: string, expected: string, got: string): string | null {
  const [wanted, found] = [linesOf(expected), linesOf(got)];
  const at = (wanted.length > found.length ? wanted : found).findIndex((_, index) => wanted[index] !== found[index]);
  return at < 0 ? null : `Line ${at + 1} of ${what} is ${quoted(found[at])}, not ${quoted(wanted[at])}.`;
}

const isContainer = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;

function jsonDifference(expected: unknown, got: unknown, where: string): string | null {
  if (isContainer(expected) && isContainer(got) && Array.isArray(expected) === Array.isArray(got)) {
    const own = (from: Record<string, unknown>, key: string): unknown =>
      Object.hasOwn(from, key) ? from[key] : undefined;
    for (const key of new Set([...Object.keys(expected), ...Object.keys(got)])) {
      const difference = jsonDifference(own(expected, key), own(got, key), `${where}.${key}`);
      if (difference) return difference;
    }
    return null;
  }
  const isClose =
    typeof expected === 'number' &&
    typeof got === 'number' &&
    !(Number.isInteger(expected) && Number.isInteger(got)) &&
    Math.abs(expected - got) <= TOLERANCE * Math.max(1, Math.abs(expected));
  return isClose || expected === got ? null : `${where} is ${quoted(got)}, not ${quoted(expected)}.`;
}

function printedJsonDifference(expected: unknown, stdout: string): string | null {
  try {
    return jsonDifference(expected, parseJson(stdout, 'stdout'), 'stdout');
  } catch {
    return `stdout is not JSON: ${quoted(stdout)}.`;
  }
}

function fileDifference(path: string, expected: string | null, got: string | null): string | null {
  if (expected === null) return got === null ? null : `${path} should not exist.`;
  return got === null ? `${path} does not exist.` : textDifference(path, expected, got);
}

/** A program that does nothing at all passes it. */
export const isPassedByNothing = (expected: Case): boolean =>
  whyCaseFails(expected, { stdout: '', stderr: '', exitCode: 0, aborted: null, files: [] }) === null;

/** Why the case failed, or null. */
export function whyCaseFails(expected: Case, output: CaseOutput): string | null {
  if (output.aborted) return `${output.aborted}.`;
  const { exit_code: exitCode = 0, stdout, stdout_json, stdout_has = [], stderr_has = [], files_after = {} } = expected;
  if (output.exitCode !== exitCode) {
    const lastWords = output.stderr.trim().slice(-MAX_QUOTED).toWellFormed();
    return `The exit code is ${String(output.exitCode)}, not ${exitCode}.${lastWords && ` stderr ends: ${lastWords}`}`;
  }
  const lacking = (stream: 'stdout' | 'stderr', parts: string[]): string[] =>
    parts
      .filter((part) => !plainTextOf(output[stream]).includes(plainTextOf(part)))
      .map((part) => `${stream} lacks ${quoted(part)}: it is ${quoted(output[stream])}.`);
  const differences = [
    stdout === undefined ? null : textDifference('stdout', stdout, output.stdout),
    stdout_json === undefined ? null : printedJsonDifference(stdout_json, output.stdout),
    ...lacking('stdout', stdout_has),
    ...lacking('stderr', stderr_has),
    ...Object.entries(files_after).map(([path, text], index) =>
      fileDifference(path, text, output.files[index] ?? null),
    ),
  ];
  return differences.find((difference) => difference !== null) ?? null;
}
