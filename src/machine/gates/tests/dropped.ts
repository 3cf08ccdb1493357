import { testsWith, type CheckReport } from '../../run/check.ts';
import type { Finding } from '../../run/findings.ts';
import { currentInstruction } from '../../run/state.ts';
import { linesThatFit } from '../tokens.ts';
import type { Gate } from './gate.ts';

const isFromPytest = (id: string): boolean => /^[^:]*\.py::/.test(id);

/** A test's own name, without its file and class. pytest's parameters may hold `::` too, so they are set aside first. */
function nameOf(id: string): string {
  const parameters = isFromPytest(id) ? id.indexOf('[', id.indexOf('::')) : -1;
  return id.slice(id.lastIndexOf('::', parameters < 0 ? id.length : parameters) + 2);
}

const parentOf = (id: string): string => id.slice(0, -nameOf(id).length - 2);
const withoutFile = (id: string): string => id.slice(id.indexOf('::'));

/** Tests that passed at the last accepted completion and are now gone or skipped. */
export function droppedTests(accepted: CheckReport | null, now: CheckReport): string[] {
  // An aborted check, or a file or suite that fails as a whole, hides tests without removing them.
  if (now.aborted) return [];
  const failed = testsWith(now, 'failed').map((test) => test.id);
  const isHidden = (id: string): boolean =>
    failed.some((whole) => id.startsWith(`${whole}::`) || (!whole.includes('::') && id.startsWith(`${whole}/`)));
  const stillRun = new Set(now.tests.filter((test) => test.outcome !== 'skipped').map((test) => test.id));
  const livingSuites = new Set([...stillRun].map(parentOf).filter((parent) => parent.includes('::')));

  // A test has only moved when a new one of the same name runs. Each new test can stand for one old one.
  const known = new Set(accepted?.tests.map((test) => test.id));
  const arrivals = new Map<string, string[]>();
  for (const id of stillRun) if (!known.has(id)) arrivals.set(nameOf(id), [...(arrivals.get(nameOf(id)) ?? []), id]);

  return testsWith(accepted, 'passed')
    .map((test) => test.id)
    .filter((id) => {
      if (stillRun.has(id) || isHidden(id)) return false;
      // In node:test a name such as "answers 404" means something only with its suite, unless that was renamed.
      const needsSuite = !isFromPytest(id) && livingSuites.has(parentOf(id));
      const namesakes = arrivals.get(nameOf(id)) ?? [];
      const moved = namesakes.findIndex((other) => !needsSuite || other.endsWith(withoutFile(id)));
      if (moved >= 0) namesakes.splice(moved, 1);
      return moved < 0;
    });
}

function warning(findings: readonly Finding[], room: number): string {
  const ids = findings.flatMap(({ subject }) => subject ?? []);
  return `These tests passed before and are now gone or skipped:\n${linesThatFit(ids, room)}`;
}

export const dropped: Gate = {
  kind: 'dropped',
  find({ report, run }) {
    const instruction = run && currentInstruction(run);
    if (!instruction) return [];
    return droppedTests(run.accepted, report).map((id) => ({
      severity: 'caveat',
      message: `The test “${id}” passed once, and was then removed, renamed or skipped.`,
      subject: id,
      unit: 'test',
      instruction: instruction.id,
    }));
  },
  holds: ({ subject }, { report }) => !report.tests.some(({ id, outcome }) => id === subject && outcome === 'passed'),
  warning,
  refusal: (findings, room) =>
    `${warning(findings, room)}\nRestore them. If the spec really makes them obsolete, complete again: the user will see them as dropped.`,
};
