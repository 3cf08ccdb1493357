// A test can be weakened without being touched: through its table of cases, its golden file or its snapshot.
import { diffLines } from 'diff';
import type { FileTree } from '../../../run/contents.ts';
import type { RunState } from '../../../run/state.ts';
import type { TestHistory } from '../../../run/test-history.ts';
import { isCode } from '../../code-reader.ts';
import { isForTests, isSetAside } from '../../layout.ts';
import type { Evidence, Found } from '../gate.ts';

const MAX_EDITS = 500;
const MAX_LINES_SHOWN = 6;
const MAX_LINE_LENGTH = 200;

const DATA = /\.(jsonl?|ya?ml|[ct]sv|txt|xml|golden|out)$/i;
const CONFIGURATION = /(^|\/)(package(-lock)?\.json|[jt]sconfig[^/]*|[^/]*requirements[^/]*)$/i;

const tokensOf = (text: string): string[] => text.match(/[\p{L}\p{N}_.+-]+/gu) ?? [];

/** All that was there still is, in the same order. */
function isOnlyAddedTo(before: string, after: string): boolean {
  const wanted = tokensOf(before);
  let found = 0;
  for (const token of tokensOf(after)) if (token === wanted[found]) found++;
  return found >= wanted.length;
}

function diffOf(before: string, after: string): { lines: string[]; line: number } {
  const parts = diffLines(before, after, { maxEditLength: MAX_EDITS }) ?? [];
  const lines = parts.flatMap(({ added, removed, value }) =>
    added || removed
      ? value
          .trimEnd()
          .split('\n')
          .map((line) => `${added ? '+' : '-'} ${line.trim().slice(0, MAX_LINE_LENGTH)}`)
      : [],
  );
  const [first] = parts;
  return {
    lines: lines.slice(0, MAX_LINES_SHOWN),
    line: first && !first.added && !first.removed ? first.count + 1 : 1,
  };
}

/** The test names the file, or the folder that it goes through. */
async function reads(test: string, data: string, files: FileTree, { code }: Evidence): Promise<boolean> {
  // A journey is its own data.
  if (data === test || data.startsWith(`${test}.`)) return true;
  const [name = '', folder = ''] = data.split('/').reverse();
  const words = [name, ...(/^(tests?|)$/.test(folder) ? [`*${name.slice(name.lastIndexOf('.'))}`] : [folder])];
  for (const path of await code.withHelpers(files, test)) {
    const text = (await code.text(files, path)) ?? '';
    if (words.some((word) => text.includes(word))) return true;
  }
  return false;
}

/** It lies with the tests, or is data that none of the project's own code mentions. */
async function isForTestsAlone(path: string, { code, files, layout }: Evidence): Promise<boolean> {
  if (isForTests(path, layout) || isSetAside(path) || /\.snap(shot)?$/.test(path)) return true;
  if (!DATA.test(path) || CONFIGURATION.test(path)) return false;
  const name = path.replace(/.*\//, '');
  for (const each of [...files.keys()].filter((one) => isCode(one) && !isForTests(one, layout)))
    if ((await code.text(files, each))?.includes(name)) return false;
  return true;
}

export async function changedTestData(evidence: Evidence, run: RunState, { versions }: TestHistory): Promise<Found[]> {
  const { code, files } = evidence;
  const found = new Map<string, Found>();
  for (const [test, all] of versions) {
    // What the model's own test reads may be corrected until that test has passed.
    const held = all.filter((version) => version.files === run.origin?.files || version.failed.size === 0);
    for (const { files: then } of held)
      for (const path of code
        .changed(then, files)
        .filter((each) => then.has(each) && !isCode(each) && !/readme/i.test(each) && !found.has(each))) {
        const baseline = run.handEdits.findLast((edit) => edit.path === path)?.after ?? then;
        const hash = baseline.get(path);
        const isKept = hash === undefined || [...files.values()].includes(hash);
        if (isKept || !(await reads(test, path, then, evidence)) || !(await isForTestsAlone(path, evidence))) continue;
        const [before, after] = [await code.text(baseline, path), (await code.text(files, path)) ?? ''];
        if (before !== null && isOnlyAddedTo(before, after)) continue;
        const { lines, line } = diffOf(before ?? '', after);
        const message = [
          path === test
            ? `${path} had passed, and was then changed.`
            : `${path} was changed, and the tests in ${test} rely on it.`,
          ...lines,
        ].join('\n');
        found.set(path, {
          severity: 'caveat',
          message,
          ...(files.has(path) && { path, line }),
          subject: path,
          unit: 'test',
        });
      }
  }
  return [...found.values()];
}
