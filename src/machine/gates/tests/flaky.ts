// Tests whose result changed when nothing that they depend on did.
import { fileOf } from '../../../run/check.ts';
import type { FileTree } from '../../../run/contents.ts';
import { listed } from '../../../util/listed.ts';
import { isCode, stemOf } from '../../code-reader.ts';
import { isProse } from '../../layout.ts';
import { advising } from '../advice.ts';
import type { Evidence, Found, Gate } from '../gate.ts';
import { historyIn } from './history.ts';
import { lasting } from './lasting.ts';

/** Only comments and documents differ, and no code looks at those. */
async function changesNothing(before: FileTree, after: FileTree, path: string, evidence: Evidence): Promise<boolean> {
  const { code } = evidence;
  const changed = code.changed(before, after);
  for (const each of changed) if (!isProse(each) && !(await code.isSame(each, before, after))) return false;
  const test = (await code.text(after, path)) ?? '';
  if (changed.some(isCode) && /__doc__|getdoc|getsource|doctest|read_?(text|file)|open\(/i.test(test)) return false;
  const names = changed.filter(isProse).flatMap((each) => [stemOf(each), ...(/\.\w+$/.exec(each) ?? [])]);
  const strings = names.map((name) => new RegExp(`['"\`][^'"\`\\s]*${name.replaceAll(/\W/g, '\\$&')}`, 'i'));
  for (const each of strings.length > 0 ? [...after.keys()].filter(isCode) : []) {
    const text = (await code.text(after, each)) ?? '';
    if (strings.some((string) => string.test(text))) return false;
  }
  return true;
}

/** The test, its helpers or a module that it imports has been changed since, which may have mended it. */
async function mayBeMended(since: FileTree, path: string, evidence: Evidence): Promise<boolean> {
  const { code, files } = evidence;
  const own = await code.withHelpers(files, path);
  const { imports = [], names = [] } = (await code.outline(files, path)) ?? {};
  const stems = new Set([...imports.flatMap(({ module }) => module.split(/[./]/)), ...names]);
  for (const each of code.changed(since, files).filter(isCode))
    if ((own.includes(each) || stems.has(stemOf(each))) && !(await code.isSame(each, since, files))) return true;
  return false;
}

export const flaky: Gate = {
  kind: 'flaky',
  ...lasting('flaky', async (evidence, run) => {
    const { report, code } = evidence;
    const found = new Map<string, Found>();
    for (const { before, after, ids } of historyIn(evidence, run).flips)
      for (const path of new Set(ids.map(fileOf).filter(isCode))) {
        if (!(await changesNothing(before, after, path, evidence)) || (await mayBeMended(after, path, evidence)))
          continue;
        const changed = code.changed(before, after);
        const what = changed.length > 0 ? `only the wording of ${listed(changed)} had changed` : 'nothing had changed';
        for (const { id, line } of report.tests.filter((test) => fileOf(test.id) === path && ids.includes(test.id))) {
          const message = `The test “${id}” is flaky: it both passed and failed, when ${what}.`;
          found.set(id, { severity: 'caveat', message, path, ...(line && { line }), subject: id, unit: 'test' });
        }
      }
    return [...found.values()];
  }),
  refusal: advising(
    'Make them give one result, with a fixed seed or clock. If you complete again, the user will see them as flaky.',
  ),
};
