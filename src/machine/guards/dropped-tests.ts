import { testsWith, type CheckReport } from '../../run/check.ts';
import { linesThatFit } from '../check-text.ts';

/** A test's own name, without its file and class. Parameters may hold `::` too, so they are set aside first. */
function nameOf(id: string): string {
  const parameters = id.indexOf('[', id.indexOf('::'));
  return id.slice(id.lastIndexOf('::', parameters < 0 ? id.length : parameters) + 2);
}

/** Tests that passed at the last accepted completion and are now gone or skipped. */
export function droppedTests(accepted: CheckReport | null, now: CheckReport): string[] {
  // An aborted check, or a file that cannot be collected, hides tests without removing them.
  if (now.aborted) return [];
  const uncollected = testsWith(now, 'failed').flatMap((test) => (test.id.includes('::') ? [] : [test.id]));
  const stillRun = new Set(now.tests.filter((test) => test.outcome !== 'skipped').map((test) => test.id));

  // A test has only moved when a new one of the same name runs. Each new test can stand for one old one.
  const known = new Set(accepted?.tests.map((test) => test.id));
  const arrivals = new Map<string, number>();
  for (const id of stillRun) if (!known.has(id)) arrivals.set(nameOf(id), (arrivals.get(nameOf(id)) ?? 0) + 1);

  return testsWith(accepted, 'passed')
    .map((test) => test.id)
    .filter((id) => {
      if (stillRun.has(id) || uncollected.some((path) => id.startsWith(`${path}::`) || id.startsWith(`${path}/`)))
        return false;
      const namesakes = arrivals.get(nameOf(id)) ?? 0;
      arrivals.set(nameOf(id), namesakes - 1);
      return namesakes <= 0;
    });
}

export function describeDropped(ids: readonly string[], budget: number): string {
  return `These tests passed before and are now gone or skipped:\n${linesThatFit(ids, budget)}`;
}
