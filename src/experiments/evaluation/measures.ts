// The paper's figures that need no model: lines, lint errors, tests and coverage.
import { sum } from 'd3-array';
import type { CodeEnvironment } from '../../machine/environment.ts';
import { narrowedTests } from '../../machine/checkers/imported.ts';
import { checkAfresh } from '../../machine/check.ts';
import { kindNamed } from '../../kinds/index.ts';
import { isAcceptance } from '../../run/acceptance/files.ts';
import { isBinary } from '../../run/binary.ts';
import { countTests } from '../../run/check.ts';
import { readFiles, readProject, type ReadContent } from '../../run/contents.ts';
import type { FileCoverage, Measures } from '../../run/evaluation.ts';
import type { RunState } from '../../run/state.ts';
import { isTestCode } from '../../scoring/sources.ts';

/** Tracing every line slows the tests. */
const SLOWDOWN = 3;

async function countLines({ files, settings }: RunState, read: ReadContent): Promise<number> {
  const { source } = kindNamed(settings.kind);
  const sources = new Map([...files].filter(([path]) => source.test(path)));
  const texts = [...(await readFiles(sources, read)).values()].filter((text) => !isBinary(text));
  return sum(texts, (text) => text.split('\n').filter((line) => line.trim() !== '').length);
}

/** `isTrusted` lets the run's own check stand, if it has one of these files. */
export async function measureRun(
  logged: RunState,
  environment: CodeEnvironment,
  isTrusted: boolean,
): Promise<Measures> {
  const { runtime, read, signal } = environment;
  const kind = kindNamed(logged.settings.kind);
  const state = isTrusted && logged.checkIsCurrent ? logged : (await checkAfresh(logged, kind, environment)).state;
  const { origin, check } = state;
  const narrowed = origin?.baseline?.narrowed;
  const scope = { lint: [], tests: narrowed ? narrowedTests(state, origin, narrowed, kind) : null };
  const limits = { seconds: state.settings.checkSeconds * SLOWDOWN, signal };
  const coverage = check?.aborted
    ? null
    : await runtime.coverage?.(await readProject(state.files, read), limits, scope);
  const { passed, failed } = countTests(check);
  return {
    lines: await countLines(state, read),
    // The paper counts the linter's errors alone, and all of them.
    errors: check ? check.lint.filter(({ code }) => code !== 'format').length + (check.lintSetAside ?? 0) : 0,
    passed,
    failed,
    coverage: coverage?.filter(({ path }) => !isAcceptance(state, path)) ?? null,
  };
}

/** Of the statements outside the tests, from 0 to 1. Null if there are none. */
export function coveredShare(coverage: readonly FileCoverage[] | null): number | null {
  const own = coverage?.filter(({ path }) => !isTestCode(path)) ?? [];
  const statements = sum(own, (file) => file.statements);
  return statements === 0 ? null : sum(own, (file) => file.covered) / statements;
}
