// The forms that a file's tests have had, and how each of them fared.
import type { FileTree } from '../../../run/contents.ts';
import type { RunState } from '../../../run/state.ts';
import type { DeclaredTest, Term } from '../../../run/syntax.ts';
import type { TestHistory, Version } from '../../../run/test-history.ts';
import type { CodeReader } from '../../code-reader.ts';
import { idsByTest } from './declared.ts';

/** A test as it once was, with its variables and helpers. */
export interface Form {
  test: DeclaredTest;
  /** The project when it first was so. */
  files: FileTree;
  /** Those that it ran under. None if its file never loaded, or was never run. */
  ids: Set<string>;
  /** The user imported or wrote it. */
  isUsers: boolean;
  hasPassed: boolean;
  /** It failed the last time that it ran in this form. */
  endedFailing: boolean;
}

const written = ({ kind, value, from = '', items }: Term): string =>
  `${from} ${kind === 'local' ? '' : value}(${items.map(written).join()})`;
const signatures = new WeakMap<DeclaredTest, string>();

/** The same for two tests that do and assert the same. */
export function signatureOf(test: DeclaredTest): string {
  const signature =
    signatures.get(test) ??
    [
      ...test.assertions.map(
        ({ term, strength, isConditional }) => `${strength} ${String(isConditional)} ${written(term)}`,
      ),
      ...test.steps.map(({ term }) => written(term)),
    ].join('\n');
  signatures.set(test, signature);
  return signature;
}

const unchecked = (files: FileTree, check: number): Version => ({ files, check, passed: new Set(), failed: new Set() });

/** Without those that the user has since changed: theirs is then the form that counts. */
export async function formsOf(path: string, run: RunState, history: TestHistory, code: CodeReader): Promise<Form[]> {
  const testsIn = async (files: FileTree): Promise<Map<string, DeclaredTest>> =>
    new Map((await code.tests(files, path))?.map((test) => [test.name, test]));
  const keyOf = (test: DeclaredTest): string => `${test.name}\n${signatureOf(test)}`;

  const given = run.origin?.files.has(path) ? [unchecked(run.origin.files, 0)] : [];
  const theirs = new Set(
    given.length > 0 && run.origin ? [...(await testsIn(run.origin.files)).values()].map(keyOf) : [],
  );
  /** By name, the number of checks before the user last changed the test. */
  const changedAt = new Map<string, number>();
  for (const edit of run.handEdits) {
    if (edit.path !== path && !(await code.withHelpers(edit.after, path)).includes(edit.path)) continue;
    const [before, after] = [await testsIn(edit.before), await testsIn(edit.after)];
    for (const name of new Set([...before.keys(), ...after.keys()])) {
      const [was, now] = [before, after].map((tests) => tests.get(name)).map((test) => test && keyOf(test));
      if (was !== now) changedAt.set(name, edit.checks);
      if (was !== now && now) theirs.add(now);
    }
    given.push(unchecked(edit.after, edit.checks + 0.5));
  }

  const forms = new Map<string, Form>();
  for (const { files, check, passed, failed } of [...given, ...(history.versions.get(path) ?? [])].sort(
    (a, b) => a.check - b.check,
  ))
    for (const [test, ids] of idsByTest([...(await testsIn(files)).values()], [...passed, ...failed])) {
      const key = keyOf(test);
      const wasToRun = test.isCertain && (failed.has(path) || theirs.has(key));
      if ((ids.length === 0 && !wasToRun) || check <= (changedAt.get(test.name) ?? -1)) continue;
      const form = forms.get(key) ?? {
        test,
        files,
        ids: new Set(),
        isUsers: theirs.has(key),
        hasPassed: false,
        endedFailing: false,
      };
      const fails = ids.some((id) => failed.has(id));
      for (const id of ids) form.ids.add(id);
      if (ids.length > 0) [form.hasPassed, form.endedFailing] = [form.hasPassed || !fails, fails];
      forms.set(key, form);
    }
  return [...forms.values()];
}
