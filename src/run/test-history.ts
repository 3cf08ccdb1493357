// Follows each test from when it first appears, so that none can be removed or weakened unnoticed.
import { fileOf, isProvisional, type CheckReport, type TestResult } from './check.ts';
import type { FileTree } from './contents.ts';

/** A test file with one set of results, and the project around it when it first had them. */
export interface Version {
  files: FileTree;
  /** The number of that check. */
  check: number;
  /** Ids. A file that failed whole is there by its path. */
  passed: ReadonlySet<string>;
  failed: ReadonlySet<string>;
}

/** The numbers of the first and the latest check in which a test ran. */
export interface Life {
  first: number;
  last: number;
  hasPassed: boolean;
}

/** Tests that passed in one check and failed in the next, or the other way round. */
export interface Flip {
  before: FileTree;
  after: FileTree;
  ids: readonly string[];
}

export interface TestHistory {
  checks: number;
  /** By path, the oldest first. */
  versions: ReadonlyMap<string, readonly Version[]>;
  /** By id. */
  lives: ReadonlyMap<string, Life>;
  flips: readonly Flip[];
  latest: { files: FileTree; report: CheckReport } | null;
}

/** What the user changed in one file, over saves with no check between them. */
export interface HandEdit {
  path: string;
  before: FileTree;
  after: FileTree;
  /** How many checks there had been. */
  checks: number;
}

export const NO_HISTORY: TestHistory = { checks: 0, versions: new Map(), lives: new Map(), flips: [], latest: null };

function withVersion(
  known: readonly Version[],
  path: string,
  { files, check }: Pick<Version, 'files' | 'check'>,
  ran: TestResult[],
): readonly Version[] {
  const last = known.at(-1);
  const isSame =
    last !== undefined &&
    last.files.get(path) === files.get(path) &&
    last.passed.size + last.failed.size === ran.length &&
    ran.every(({ id, outcome }) => (outcome === 'passed' ? last.passed : last.failed).has(id));
  const ids = (outcome: 'passed' | 'failed'): Set<string> =>
    new Set(ran.flatMap((test) => (test.outcome === outcome ? test.id : [])));
  return isSame ? known : [...known, { files, check, passed: ids('passed'), failed: ids('failed') }];
}

function flipsIn({ latest }: TestHistory, files: FileTree, report: CheckReport): Flip[] {
  // Another runtime, or other packages, may well give another result.
  const isAlike = latest?.report.notes.join() === report.notes.join();
  if (!latest || !isAlike || isProvisional(latest.report) || isProvisional(report)) return [];
  const earlier = new Map(latest.report.tests.map(({ id, outcome }) => [id, outcome]));
  const opposite = { passed: 'failed', failed: 'passed', skipped: null };
  const ids = report.tests.flatMap(({ id, outcome }) => (earlier.get(id) === opposite[outcome] ? id : []));
  return ids.length > 0 ? [{ before: latest.files, after: files, ids }] : [];
}

/** The history after a check of these files. */
export function withCheck(history: TestHistory, files: FileTree, report: CheckReport): TestHistory {
  const checks = history.checks + 1;
  const ran = report.tests.filter(({ id, outcome }) => outcome !== 'skipped' && files.has(fileOf(id)));
  const [versions, lives] = [new Map(history.versions), new Map(history.lives)];
  const byFile = new Map<string, TestResult[]>();
  for (const test of ran) {
    const { first = checks, hasPassed = false } = lives.get(test.id) ?? {};
    lives.set(test.id, { first, last: checks, hasPassed: hasPassed || test.outcome === 'passed' });
    const inFile = byFile.get(fileOf(test.id)) ?? [];
    byFile.set(fileOf(test.id), inFile);
    inFile.push(test);
  }
  for (const [path, tests] of byFile)
    versions.set(path, withVersion(versions.get(path) ?? [], path, { files, check: checks }, tests));
  const flips = [...history.flips, ...flipsIn(history, files, report)];
  return { checks, versions, lives, flips, latest: { files, report } };
}

export function withHandEdit(edits: readonly HandEdit[], edit: HandEdit): HandEdit[] {
  const { path, before, after, checks } = edit;
  const last = edits.findLast((each) => each.path === path);
  const goesOn = last?.checks === checks && last.after.get(path) === before.get(path);
  return goesOn ? [...edits.filter((each) => each !== last), { ...last, after }] : [...edits, edit];
}
