// Tests that are written, and that did not run.
import { isCode } from '../../code-reader.ts';
import { isForTests, isSetAside, isTestFile } from '../../layout.ts';
import { advising, silent } from '../advice.ts';
import { ownPaths, type Evidence, type Found, type Gate } from '../gate.ts';
import { historyIn } from './history.ts';
import { idsByTest, Results, titleOf } from './declared.ts';

/** In any language, whether or not this kind of project can run it. */
const NAMED_AS_TEST = /(^|\/)test_[^/]*\.py$|[._-](test|spec)\.(py|[cm]?[jt]sx?)$/;
/** Django's own runner finds this file, and pytest does not. */
const DJANGO_TESTS = /(^|\/)tests\.py$/;
const HOW_TO_COLLECT =
  ' pytest needs `python_files = tests.py test_*.py` in pytest.ini. For Django, also set DJANGO_SETTINGS_MODULE there, and list pytest-django in requirements.txt.';

interface NotRun {
  id: string;
  line: number | undefined;
  /** What the runner said, if it reported the test as skipped. */
  reason: string | null;
  isForOnePlatform: boolean;
}

export async function notRunIn(path: string, { code, files }: Evidence, results: Results): Promise<NotRun[]> {
  const tests = (await code.tests(files, path)) ?? [];
  const reported = idsByTest(
    tests,
    results.in(path).map(({ id }) => id),
  );
  const owners = new Map([...reported].flatMap(([test, ids]) => ids.map((id) => [id, test] as const)));
  const skipped = results
    .in(path)
    .filter(({ outcome }) => outcome === 'skipped')
    .map(({ id, line, message = '' }): NotRun => {
      const inside = tests.filter((test) => id === path || titleOf(path, test).startsWith(`${id}::`));
      const owner = owners.get(id);
      const isForOnePlatform = (owner ? [owner] : inside).some((test) => test.isForOnePlatform);
      return { id, line: line ?? owner?.line, reason: message, isForOnePlatform };
    });
  const missing = [...reported]
    .filter(([test, ids]) => test.isCertain && ids.length === 0 && !results.above(titleOf(path, test)))
    .map(([test]): NotRun => ({ ...test, id: titleOf(path, test), reason: null }));
  return [...skipped, ...missing];
}

function findingOn(path: string, { id, line, reason, isForOnePlatform }: NotRun): Found {
  const why = reason
    ?.replace(/^Skipped:? ?/, '')
    .split('\n', 1)
    .join()
    .replace(/\.$/, '');
  const fate = reason === null ? 'is written, but the test runner never ran it' : `is skipped${why ? ` (${why})` : ''}`;
  const message = `The test “${id}” ${isForOnePlatform ? 'is for another operating system, and did not run' : fate}.`;
  const severity = isForOnePlatform ? 'note' : 'caveat';
  return { severity, message, path, ...(line && { line }), subject: id, unit: 'test' };
}

async function findIn(path: string, evidence: Evidence, results: Results, ranBefore: string[]): Promise<Found[]> {
  const { code, run, files, layout } = evidence;
  const tests = (await code.tests(files, path)) ?? [];
  const mayWait = run && !isTestFile(path, layout) && !DJANGO_TESTS.test(path) && { due: 'end' as const };
  if (results.in(path).length === 0 && ranBefore.length === 0 && !results.isHidden(path)) {
    const isEmpty = !tests.some(({ isCertain }) => isCertain);
    if (isEmpty && !NAMED_AS_TEST.test(path)) return [];
    const advice = DJANGO_TESTS.test(path) ? HOW_TO_COLLECT : '';
    const message = isEmpty ? `No test is defined in ${path}.` : `The test runner never ran ${path}.${advice}`;
    const severity = isEmpty || tests.every(({ isForOnePlatform }) => isForOnePlatform) ? 'note' : 'caveat';
    return [{ severity, message, path, subject: path, unit: 'test', ...mayWait }];
  }
  // Those that have run before are dropped, and those that an imported project came with are its own affair.
  const imported = run?.origin?.files.has(path) ? await code.tests(run.origin.files, path) : null;
  const known = [...idsByTest(tests, ranBefore)].flatMap(([test, ids]) => (ids.length > 0 ? titleOf(path, test) : []));
  const accounted = new Set([...ranBefore, ...known, ...(imported ?? []).map((test) => titleOf(path, test))]);
  const isAccounted = (id: string): boolean =>
    accounted.has(id) ||
    ranBefore.some((other) => other.startsWith(`${id}::`)) ||
    (imported !== null && accounted.has(id.replace(/\[.*/, '')));
  return (await notRunIn(path, evidence, results))
    .filter(({ id }) => !isAccounted(id))
    .map((each) => findingOn(path, each));
}

export const unrun: Gate = {
  kind: 'not-run',
  async find(evidence) {
    const { report, run, layout } = evidence;
    if (report.aborted || !layout.testFile) return [];
    const results = new Results(report);
    const versions = run && historyIn(evidence, run).versions;
    const mayHoldTests = (path: string): boolean =>
      results.in(path).length > 0 ||
      (isCode(path) && !isSetAside(path) && (isForTests(path, layout) || NAMED_AS_TEST.test(path)));
    const found: Found[] = [];
    for (const path of ownPaths(evidence).filter(mayHoldTests)) {
      const ranBefore = new Set(versions?.get(path)?.flatMap(({ passed, failed }) => [...passed, ...failed]));
      ranBefore.delete(path);
      const inFile = await findIn(path, evidence, results, [...ranBefore]);
      // The lock has a gate of its own.
      found.push(...inFile.filter(({ severity }) => severity === 'note' || !run?.locked.has(path)));
    }
    return found;
  },
  warning: silent,
  refusal: advising('Make them run and pass. If they cannot, complete again: the user will see that they did not run.'),
};
