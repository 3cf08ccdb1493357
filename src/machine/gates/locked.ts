// The user's locked tests describe the finished project.
import { isAcceptance } from '../../run/acceptance/files.ts';
import { fileOf, testsWith } from '../../run/check.ts';
import { isTestFile } from '../layout.ts';
import { advising } from './advice.ts';
import type { Evidence, Found, Gate } from './gate.ts';
import { Results } from './tests/declared.ts';
import { notRunIn } from './tests/unrun.ts';

/** Tells the failing tests that may wait for the last instruction: those that are locked, and have never passed. */
export function awaitedIn({ report, run }: Evidence): (testId: string) => boolean {
  if (!run || report.aborted) return () => false;
  const hasPassed = new Set(testsWith(run.accepted, 'passed').flatMap(({ id }) => [id, fileOf(id)]));
  return (id) => run.locked.has(fileOf(id)) && !hasPassed.has(id);
}

/** Locked tests that were skipped or never collected: a way to get round a lock. */
export const locked: Gate = {
  kind: 'locked',
  async find(evidence) {
    const { report, run, files, layout } = evidence;
    const results = new Results(report);
    const paths = [...(report.aborted ? [] : (run?.locked ?? []))].filter(
      (path) =>
        files.has(path) &&
        !(run && isAcceptance(run, path)) &&
        (isTestFile(path, layout) || results.in(path).length > 0),
    );
    const found = paths.map(async (path): Promise<Found[]> => {
      const due = { severity: 'failure', path, due: 'end' } as const;
      if (!results.in(path).some(({ id }) => results.ran(id)))
        return [{ ...due, message: `No test ran from the locked ${path}.`, subject: path }];
      const missing = (await notRunIn(path, evidence, results)).filter(({ isForOnePlatform }) => !isForOnePlatform);
      return missing.map(({ id, line }) => ({
        ...due,
        line,
        message: `The locked test “${id}” did not run.`,
        subject: id,
      }));
    });
    return (await Promise.all(found)).flat();
  },
  refusal: advising('The user’s locked tests must all run and pass.'),
};
