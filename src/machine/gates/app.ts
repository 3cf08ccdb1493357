// What was seen when the app's pages were opened.
import type { AppProblem } from '../../run/browsing.ts';
import { withPlace, type Finding } from '../../run/findings.ts';
import { linesThatFit } from '../tokens.ts';
import { advising } from './advice.ts';
import type { Evidence, Found, Gate } from './gate.ts';

function foundFrom({ message, path, line, detail }: AppProblem, more: Pick<Found, 'severity' | 'due'>): Found {
  return {
    ...more,
    message: detail ? `${message}\n${detail}` : message,
    subject: message,
    ...(path !== undefined && { path, line }),
  };
}

const problemsIn = ({ report }: Evidence): AppProblem[] => report.app ?? [];
const isOurs = ({ kind, isUnsupported }: AppProblem): boolean => kind === 'blocked' || isUnsupported === true;

const told =
  (heading: string) =>
  (findings: readonly Finding[], room: number): string => {
    const own = findings.filter(({ due }) => due !== 'never');
    return own.length > 0
      ? `${heading}\n${linesThatFit(
          own.flatMap((each) => withPlace(each).split('\n')),
          room,
        )}`
      : '';
  };

export const brokenApp: Gate = {
  kind: 'broken-app',
  find: (evidence) =>
    problemsIn(evidence)
      .filter((each) => !isOurs(each) && each.kind !== 'link')
      .map((each) => {
        if (each.isPreexisting)
          return foundFrom(
            { ...each, message: `This came with the project: ${each.message}` },
            { severity: 'caveat', due: 'never' },
          );
        // A later instruction may still bring a file, or fill a page.
        return foundFrom(each, { severity: 'failure', ...(/^(asset|empty)$/.test(each.kind) && { due: 'end' }) });
      }),
  warning: told('But the app was opened, and it does not work yet:'),
  refusal: told('The app was opened, and it does not work. Mend this first:'),
};

export const deadLinks: Gate = {
  kind: 'dead-link',
  find: (evidence) =>
    problemsIn(evidence)
      .filter(({ kind }) => kind === 'link')
      .map((each) => foundFrom(each, { severity: 'caveat', due: each.isPreexisting ? 'never' : 'end' })),
  refusal: advising('Add each page, or take its link out.'),
};

/** What needs a network, or something else that the preview lacks, is no fault. What fails for it has gone unseen. */
export const notSeen: Gate = {
  kind: 'not-seen',
  find: (evidence) =>
    problemsIn(evidence)
      .filter(isOurs)
      .map((each) => {
        if (!each.isUnsupported) return foundFrom(each, { severity: 'note' });
        const message = `The app could not be seen working here. ${each.message}`;
        return foundFrom({ ...each, message }, { severity: 'caveat', ...(each.isPreexisting && { due: 'never' }) });
      }),
  warning: told('When the app was opened:'),
  refusal: advising(
    'Keep what the pages need within the project. If you cannot, complete again: the user will see this.',
  ),
};
