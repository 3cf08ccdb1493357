import { isAcceptance } from '../../run/acceptance/files.ts';
import type { CheckReport } from '../../run/check.ts';
import { sortedPaths, type FileTree, type ReadContent } from '../../run/contents.ts';
import type { Finding } from '../../run/findings.ts';
import type { RunState } from '../../run/state.ts';
import type { CodeReader } from '../code-reader.ts';
import type { Layout } from '../layout.ts';

/** What a gate may look at. */
export interface Evidence {
  layout: Layout;
  files: FileTree;
  read: ReadContent;
  code: CodeReader;
  /** The check of those files. */
  report: CheckReport;
  /** Null for a folder that is checked outside any run. */
  run: RunState | null;
}

export type Found = Omit<Finding, 'kind'>;

/** Looks at the work, and gives findings of one kind. */
export interface Gate {
  /** It is part of the command's JSON, and of labels such as “3 tests dropped”. */
  kind: string;
  find(evidence: Evidence): Found[] | Promise<Found[]>;
  /** Whether a finding that an instruction was accepted with still holds. Without this, it always does. */
  holds?(finding: Finding, evidence: Evidence): boolean | Promise<boolean>;
  /** What the model is told when they hold up a completion, in `room` tokens. `check` shows it the check's result. */
  refusal?: 'check' | ((findings: readonly Finding[], room: number) => string);
  /** What it is told as soon as a check has found them. Without this, only notes are told. */
  warning?(findings: readonly Finding[], room: number): string;
}

/** The files that the run answers for: all of them, or those of an imported project that it has changed. None is the examiner's. */
export function ownPaths({ files, run, code }: Evidence): string[] {
  const paths = run?.origin
    ? code.changed(run.origin.files, files).filter((path) => files.has(path))
    : sortedPaths(files);
  return run ? paths.filter((path) => !isAcceptance(run, path)) : paths;
}

/** For a path and a line that may be unknown. */
export function placeOf({ path, line }: { path: string | null; line: number | null }): Pick<Finding, 'path' | 'line'> {
  return { ...(path !== null && { path }), ...(line !== null && { line }) };
}
