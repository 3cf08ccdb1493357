// The user's locked tests describe the finished project.
import { fileOf, testsWith, withoutPreexisting } from '../../run/check.ts';
import { isTestFile } from '../layout.ts';
import type { Evidence, Gate } from './gate.ts';

/** Tells the failing tests that may wait for the last instruction: those that are locked, and have never passed. */
export function awaitedIn({ report, run }: Evidence): (testId: string) => boolean {
  if (!run || report.aborted) return () => false;
  const hasPassed = new Set(testsWith(run.accepted, 'passed').flatMap(({ id }) => [id, fileOf(id)]));
  return (id) => run.locked.has(fileOf(id)) && !hasPassed.has(id);
}

/** Locked tests that were skipped or never collected: a way to get round a lock. */
export const locked: Gate = {
  kind: 'locked',
  find({ report, run, files, layout }) {
    // What the user locks once the model has finished was never the model's to get round.
    if (!run || run.program.at(-1)?.outcome === 'done') return [];
    const ran = withoutPreexisting(report).tests.filter(({ outcome }) => outcome !== 'skipped');
    const withResults = new Set(ran.map(({ id }) => fileOf(id)));
    return [...run.locked]
      .filter((path) => isTestFile(path, layout) && files.has(path) && !withResults.has(path))
      .map((path) => ({ severity: 'failure', message: `No test ran from the locked ${path}.`, path, due: 'end' }));
  },
  refusal: (findings) =>
    `No test ran from the user’s locked ${findings.map(({ path }) => path).join(', ')}. They must run and pass.`,
};
