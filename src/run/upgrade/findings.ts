// The findings that stand for what formats 1 to 3 recorded. They are fixed here, so that no later gate changes an old badge.
import { plural } from '../../util/plural.ts';
import type { Finding } from '../findings.ts';
import type { OldReport } from './shapes.ts';

const PARTIAL = /^The project’s own tests did not finish|that the change may affect went unlinted\.$/;

export const dropped = (id: string, instruction: number): Finding => ({
  kind: 'dropped',
  severity: 'caveat',
  message: `The test “${id}” passed once, and was then removed, renamed or skipped.`,
  subject: id,
  unit: 'test',
  instruction,
});

export const untested = (number: number, instruction: number): Finding => ({
  kind: 'untested',
  severity: 'caveat',
  message: `No test passed at the end of step ${number}.`,
  unit: 'instruction',
  instruction,
});

function failuresIn({ tests, lint, aborted }: OldReport): Finding[] {
  const failed = tests.filter(({ outcome, old }) => outcome === 'failed' && !old);
  const found = [
    ...failed.map(({ id, path, line, message }) => ({
      kind: 'failed',
      message: `${id} fails${message ? `: ${message}` : '.'}`,
      ...(path !== null && { path }),
      ...(line !== null && { line }),
      subject: id,
      unit: 'test',
    })),
    ...lint.flatMap(({ path, line, message, old }) => (old ? [] : { kind: 'lint', message, path, line })),
    ...(aborted === null || failed.some(({ message }) => message === aborted)
      ? []
      : [{ kind: 'aborted', message: aborted }]),
  ];
  return found.map((each) => ({ ...each, severity: 'failure' }));
}

function preexistingIn({ tests, lint }: OldReport): Finding[] {
  const counts = { 'failing test': tests, 'lint error': lint };
  const parts = Object.entries(counts).flatMap(([noun, items]) => {
    const { length } = items.filter(({ old }) => old);
    return length > 0 ? plural(length, noun) : [];
  });
  const message = `${parts.join(' and ')} came with the project.`;
  return parts.length > 0 ? [{ kind: 'preexisting', severity: 'caveat', message, due: 'never' }] : [];
}

export const upgradeResult = ({ old, ...rest }: { old?: true }): object => ({
  ...rest,
  ...(old && { isPreexisting: true }),
});

export function upgradeCheck(stored: OldReport): { report: object; findings: Finding[] } {
  const { unready, tests, lint, ...rest } = stored;
  const named = stored.notes.filter((note) => PARTIAL.test(note));
  const partial = !stored.isPartial ? [] : named.length > 0 ? named : ['Some tests or lint were left out.'];
  const own: Finding[] = [
    ...partial.map((message): Finding => ({ kind: 'partial', severity: 'caveat', message, due: 'never' })),
    ...(unready === undefined
      ? []
      : [{ kind: 'incomplete', severity: 'caveat', message: unready, due: 'end' } as const]),
  ];
  const said = new Set(own.map(({ message }) => message));
  const notes = stored.notes.filter((note) => !said.has(note));
  const hasPassed = tests.some(({ outcome }) => outcome === 'passed');
  return {
    report: {
      ...rest,
      tests: tests.map(upgradeResult),
      lint: lint.map(upgradeResult),
      notes,
      ...(own.length > 0 && { findings: own }),
    },
    findings: [
      ...failuresIn(stored),
      ...(hasPassed ? [] : [{ kind: 'untested', severity: 'caveat', message: 'No test passes.' } as const]),
      ...preexistingIn(stored),
      ...own,
      ...notes.map((message): Finding => ({ kind: 'runtime', severity: 'note', message })),
    ],
  };
}
