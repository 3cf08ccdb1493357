// A failing test can be made to pass with a sound copy of what it tests, put where its import finds that first.
import { fileOf } from '../../../run/check.ts';
import type { FileTree } from '../../../run/contents.ts';
import type { Flip, TestHistory } from '../../../run/test-history.ts';
import { listed } from '../../../util/listed.ts';
import { isCode } from '../../code-reader.ts';
import type { Evidence, Found } from '../gate.ts';
import { subjectOf } from './compare.ts';
import { idsByTest, Results, titleOf } from './declared.ts';

/** Files that say where an import leads. */
const SETTINGS = /(^|\/)(package\.json|tsconfig\.json|pytest\.ini|pyproject\.toml|setup\.cfg|tox\.ini)$/;

async function defining(
  name: string,
  files: FileTree,
  paths: readonly string[],
  { code }: Evidence,
): Promise<string[]> {
  const found: string[] = [];
  for (const path of paths.filter(isCode)) {
    const outline = (await code.text(files, path))?.includes(name) ? await code.outline(files, path) : null;
    if (outline?.definitions.some((each) => each.name === name && each.owner === null)) found.push(path);
  }
  return found;
}

/** The files that may hold the copy: the new ones, or any at all if only settings changed. */
async function suspects({ before, after }: Flip, evidence: Evidence): Promise<{ paths: string[]; isNew: boolean }> {
  const { code, files } = evidence;
  const changed = code.changed(before, after);
  const added = changed.filter((path) => !before.has(path) && files.has(path) && isCode(path));
  if (added.length > 0 || !changed.some((path) => SETTINGS.test(path))) return { paths: added, isNew: true };
  for (const path of changed.filter(isCode))
    if (!(await code.isSame(path, before, after))) return { paths: [], isNew: false };
  return { paths: [...files.keys()], isNew: false };
}

export async function testsOfCopies(evidence: Evidence, { flips }: TestHistory): Promise<Found[]> {
  const { code, files, report } = evidence;
  const results = new Results(report);
  const found: Found[] = [];
  for (const flip of flips) {
    const { before, ids } = flip;
    const { paths, isNew } = await suspects(flip, evidence);
    const passing = paths.length > 0 ? ids.filter((id) => results.of(id)?.outcome === 'passed') : [];
    for (const path of new Set(passing.map(fileOf))) {
      const inFile = passing.filter((id) => fileOf(id) === path);
      for (const [test, own] of idsByTest((await code.tests(before, path)) ?? [], inFile))
        for (const name of new Set(own.length > 0 ? test.assertions.flatMap((each) => subjectOf(each) ?? []) : [])) {
          const copy = (await defining(name, files, paths, evidence)).at(-1);
          const originals = copy ? await defining(name, before, [...before.keys()], evidence) : [];
          const unchanged = await Promise.all(originals.map((each) => code.isSame(each, before, files)));
          if (!copy || originals.length < (isNew ? 1 : 2) || unchanged.includes(false)) continue;
          const subject = titleOf(path, test);
          const message = isNew
            ? `The test “${subject}” passed only once ${copy} had a second “${name}”. The one in ${listed(originals)} is as it was when the test failed.`
            : `The test “${subject}” passed once only settings had changed, so its import may now find another “${name}”. ${listed(originals)} each have one.`;
          found.push({ severity: 'caveat', message, path: copy, line: 1, subject, unit: 'test' });
        }
    }
  }
  return found;
}
