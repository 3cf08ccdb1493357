// Reads what a sandboxed job sends back. All of it is untrusted.
import { z } from 'zod';
import { testResult, type TestResult } from '../../run/check.ts';
import type { CaseInput, CaseOutput } from '../../run/confinement.ts';
import { fileCoverage, type FileCoverage } from '../../run/evaluation.ts';
import type { JobLimits, ScriptResult } from '../../run/runtime.ts';
import { BothEnds } from './output-buffer.ts';
import { reached, type Reached } from './reached.ts';
import { JobAborted, type Sandbox } from './sandbox.ts';

const MAX_TESTS = 20_000;
const MAX_TEXT = 5000;
const SHOW_OUTPUT_MS = 50;
/** For each of a case's outputs. */
const MAX_CASE_OUTPUT = 2_000_000;
/** Every check is stored, so only the first failures keep their tracebacks. */
const MAX_TRACEBACKS = 50;

const place = testResult.pick({ id: true, path: true, line: true });
const testNotice = z.union([
  z.object({ running: place.nullable() }),
  z.object({ result: testResult.omit({ isPreexisting: true, isUnsupported: true }) }),
  z.object({ reached }),
]);

export interface TestRun {
  tests: TestResult[];
  aborted: string | null;
  /** The code that passing tests ran, where the runtime can tell. */
  reached?: Reached;
}

export const NO_TESTS: TestRun = { tests: [], aborted: null };

/** The failure that stands for a job that did not finish. */
export function abortedRun(message: string, running: z.infer<typeof place> | null): TestRun {
  const where = running ?? { id: '(check)', path: null, line: null };
  const aborted = running ? `${message} while running ${running.id}` : message;
  return { tests: [{ ...where, outcome: 'failed', message: aborted }], aborted };
}

/** Results arrive one by one, so that a timeout still knows which test hung and how the earlier ones went. */
export async function collectTests(sandbox: Pick<Sandbox, 'run'>, input: unknown, limits: JobLimits): Promise<TestRun> {
  const tests = new Map<string, TestResult>();
  let running: z.infer<typeof place> | null = null;
  let tracebacks = 0;
  let recorded: Pick<TestRun, 'reached'> = {};
  const onNotice = (value: unknown): void => {
    const notice = testNotice.parse(value);
    if ('running' in notice) {
      running = notice.running && { ...notice.running, id: notice.running.id.slice(0, MAX_TEXT) };
      return;
    }
    if ('reached' in notice) {
      recorded = notice;
      return;
    }
    const { message, detail, ...rest } = notice.result;
    const id = rest.id.slice(0, MAX_TEXT);
    if (tests.get(id)?.outcome === 'failed') return;
    tests.set(id, {
      ...rest,
      id,
      ...(message && { message: message.slice(0, MAX_TEXT) }),
      ...(detail && tracebacks++ < MAX_TRACEBACKS && { detail: detail.slice(0, MAX_TEXT) }),
    });
  };
  try {
    await sandbox.run('test', input, { ...limits, onNotice });
    if (tests.size > MAX_TESTS) return abortedRun(`There are more than ${MAX_TESTS} tests`, null);
    return { tests: [...tests.values()], aborted: null, ...recorded };
  } catch (error) {
    if (!(error instanceof JobAborted)) throw error;
    const { tests: failures, aborted } = abortedRun(error.message, running);
    for (const failure of failures) tests.set(failure.id, failure);
    return { tests: [...tests.values()].slice(-MAX_TESTS), aborted };
  }
}

/** Null if the tests did not reach their end. */
export async function collectCoverage(
  sandbox: Sandbox,
  input: unknown,
  limits: JobLimits,
): Promise<FileCoverage[] | null> {
  try {
    return z.array(fileCoverage).safeParse(await sandbox.run('test', input, limits)).data ?? null;
  } catch (error) {
    if (!(error instanceof JobAborted)) throw error;
    return null;
  }
}

const outputNotice = z.union([z.string(), z.int().positive()]);

export async function collectOutput(
  sandbox: Pick<Sandbox, 'run'>,
  input: unknown,
  { onOutput, ...limits }: JobLimits,
): Promise<ScriptResult> {
  const printed = new BothEnds();
  const soFar = (): string => printed.text().replaceAll('File "/project/', 'File "');
  let timer: ReturnType<typeof setTimeout> | undefined;
  const show = (): void => {
    clearTimeout(timer);
    timer = undefined;
    onOutput?.(soFar());
  };
  const onNotice = (value: unknown): void => {
    printed.add(outputNotice.parse(value));
    if (onOutput) timer ??= setTimeout(show, SHOW_OUTPUT_MS);
  };
  try {
    const exitCode = z.int().safeParse(await sandbox.run('script', input, { ...limits, onNotice })).data ?? 1;
    return { output: soFar(), exitCode, aborted: null };
  } catch (error) {
    if (!(error instanceof JobAborted)) throw error;
    return { output: soFar(), exitCode: null, aborted: `${error.message}.` };
  } finally {
    show();
  }
}

export interface CaseLaunch extends CaseInput {
  /** How much of each output to keep. */
  longest: number;
}

const caseOutput = z.object({
  stdout: z.string(),
  stderr: z.string(),
  exitCode: z.int(),
  files: z.array(z.string().nullable()),
});

/** The sandbox is gone if the case was aborted. */
export async function collectCase(
  sandbox: Sandbox,
  program: object,
  input: CaseInput,
  limits: JobLimits,
): Promise<CaseOutput> {
  const aborted = (why: string): CaseOutput => ({ stdout: '', stderr: '', exitCode: null, files: [], aborted: why });
  const launch: CaseLaunch = { ...input, longest: MAX_CASE_OUTPUT };
  try {
    const output = caseOutput.safeParse(await sandbox.run('case', { ...program, ...launch }, limits)).data;
    return output ? { ...output, aborted: null } : aborted('The sandbox sent a message that makes no sense');
  } catch (error) {
    if (!(error instanceof JobAborted)) throw error;
    return aborted(error.message);
  }
}
