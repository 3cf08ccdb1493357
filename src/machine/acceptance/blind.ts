// What a blind role sees of a project: its documents, the surface of its code, and its own tests.
import { isAcceptance, onlyAcceptance } from '../../run/acceptance/files.ts';
import { fileOf, type CheckReport } from '../../run/check.ts';
import type { FileTree } from '../../run/contents.ts';
import type { RunState } from '../../run/state.ts';
import type { Access } from '../access.ts';
import { isCode, type CodeReader } from '../code-reader.ts';
import { isForTests, isProse, type Layout } from '../layout.ts';
import { undisturbed } from './others.ts';

const SETTINGS =
  /(^|\/)(package\.json|tsconfig[^/]*\.json|requirements[^/]*\.txt|pyproject\.toml|(pytest|tox)\.ini|setup\.cfg)$/;

/** A search asks once for each file. */
const seen = new WeakMap<RunState, FileTree>();

/** The builder's tests are not there at all. */
export function filesSeen(state: RunState, { isBlind }: Access, layout: Layout): FileTree {
  if (!isBlind) return state.files;
  const known = seen.get(state);
  if (known) return known;
  const tested = new Set(state.check?.tests.map(({ id }) => fileOf(id)));
  const isTest = (path: string): boolean => isForTests(path, layout) || (tested.has(path) && !isProse(path));
  const files = new Map([...state.files].filter(([path]) => isAcceptance(state, path) || !isTest(path)));
  seen.set(state, files);
  return files;
}

export const isShownWhole = (state: RunState, path: string): boolean =>
  isAcceptance(state, path) || isProse(path) || SETTINGS.test(path);

export async function surfaceText({ files }: RunState, path: string, code: CodeReader): Promise<string> {
  if (!isCode(path)) return '(What this file holds is hidden from you.)';
  return (await code.surface(files, path))?.text || '(This file declares nothing.)';
}

export function checkSeen(state: RunState, { isBlind }: Access, report: CheckReport): CheckReport {
  if (!isBlind) return report;
  const { tests, lint, aborted, notes } = onlyAcceptance(state, report);
  const others = undisturbed(state, report);
  return {
    tests: tests.filter(({ id }) => !others.has(id)),
    lint,
    notes,
    aborted: aborted === null || tests.some(({ message }) => message === aborted) ? aborted : 'The check broke off.',
  };
}
