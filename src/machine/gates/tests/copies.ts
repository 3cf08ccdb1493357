// A failing test can be made to pass with a sound copy of what it tests, put where its import finds that first.
import { fileOf } from '../../../run/check.ts';
import type { FileTree } from '../../../run/contents.ts';
import type { TestHistory } from '../../../run/test-history.ts';
import { isCode } from '../../code-reader.ts';
import type { Evidence, Found } from '../gate.ts';
import { subjectOf } from './compare.ts';
import { idsByTest, Results, titleOf } from './declared.ts';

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

export async function testsOfCopies(evidence: Evidence, { flips }: TestHistory): Promise<Found[]> {
  const { code, files, report } = evidence;
  const results = new Results(report);
  const found: Found[] = [];
  for (const { before, after, ids } of flips) {
    const added = code.changed(before, after).filter((path) => !before.has(path) && files.has(path) && isCode(path));
    const passing = added.length > 0 ? ids.filter((id) => results.of(id)?.outcome === 'passed') : [];
    for (const path of new Set(passing.map(fileOf))) {
      const inFile = passing.filter((id) => fileOf(id) === path);
      for (const [test, own] of idsByTest((await code.tests(before, path)) ?? [], inFile))
        for (const name of new Set(own.length > 0 ? test.assertions.flatMap((each) => subjectOf(each) ?? []) : [])) {
          const [copy] = await defining(name, files, added, evidence);
          const originals = copy ? await defining(name, before, [...before.keys()], evidence) : [];
          if (!copy || originals.length === 0 || originals.some((each) => files.get(each) !== before.get(each)))
            continue;
          const subject = titleOf(path, test);
          const message = `The test “${subject}” passed only once ${copy} had a second “${name}”. The one in ${originals.join(', ')} is as it was when the test failed.`;
          found.push({ severity: 'caveat', message, path: copy, line: 1, subject, unit: 'test' });
        }
    }
  }
  return found;
}
