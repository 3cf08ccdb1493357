import { STRENGTH, type DeclaredTest } from '../../../run/syntax.ts';
import { advising, silent } from '../advice.ts';
import { ownPaths, type Found, type Gate } from '../gate.ts';
import { Results, titleOf } from './declared.ts';

/** Its name says that getting to its end is all that it checks. */
const MEANT_SO = /(not|no|never|n['’]?t|without)[ _-]?(an?[ _])?(rais|throw|crash|error|exception)/i;

export function whyHollow({ assertions, reachesProject }: DeclaredTest): string | null {
  if (assertions.length === 0) return 'has no assertion';
  if (assertions.every(({ strength }) => strength === STRENGTH.none)) return 'has no assertion that can fail';
  return reachesProject ? null : 'uses nothing of the project';
}

/** Tests that pass whatever the code gives. */
export const hollow: Gate = {
  kind: 'hollow',
  async find(evidence) {
    const { code, files, report, run } = evidence;
    const results = new Results(report);
    const found: Found[] = [];
    for (const path of ownPaths(evidence).filter((each) => results.in(each).length > 0 && !run?.locked.has(each))) {
      const imported = run?.origin ? await code.tests(run.origin.files, path) : null;
      const cameSo = new Set(imported?.filter(whyHollow).map(({ name }) => name));
      for (const [test, ids] of results.byTest(path, (await code.tests(files, path)) ?? [])) {
        const [why, subject] = [whyHollow(test), titleOf(path, test)];
        if (why === null || cameSo.has(test.name) || !ids.some((id) => results.of(id)?.outcome === 'passed')) continue;
        found.push({
          severity: test.assertions.length === 0 && test.reachesProject && MEANT_SO.test(test.name) ? 'note' : 'caveat',
          message: `The test “${subject}” ${why}.`,
          path,
          line: test.line,
          subject,
          unit: 'test',
        });
      }
    }
    return found;
  },
  warning: silent,
  refusal: advising(
    'Make each assert what the project’s code gives. If you complete again, the user will see them as hollow.',
  ),
};
