// What an earlier form of a test said, and the present tests do not.
import { STRENGTH, type Assertion, type DeclaredTest, type Step } from '../../../run/syntax.ts';
import { covers, isSameCase, keeps, subjectOf, type Likeness, type Naming } from './compare.ts';
import { signatureOf, type Form } from './forms.ts';

export interface Located {
  path: string;
  test: DeclaredTest;
}

/** How the tests that run now differ from an earlier state of the project. */
export interface Present {
  naming: Naming;
  /** Those that had no namesake in their file then. */
  arrivals: Located[];
  /** What the tests have gained since. */
  assertions: Assertion[];
  steps: Step[];
}

export interface Loss {
  before: Step | undefined;
  after: Step | undefined;
}

export interface Losses {
  losses: Loss[];
  /** Changes that are allowed, and worth a note. */
  corrections: Loss[];
}

/** How far a test may move from this form. docs/verdict.md has the same table. */
function likenessFor({ isUsers, hasPassed, endedFailing }: Form): Likeness {
  if (isUsers) return endedFailing ? 'exact' : 'extended';
  return hasPassed && endedFailing ? 'extended' : 'alike';
}

const realAssertionsOf = ({ assertions }: DeclaredTest): Assertion[] =>
  assertions.filter(({ strength }) => strength > STRENGTH.none);

/** `defined` has those of its subjects that the project defines: a correction may not turn away from one of them. */
function assertionsLost(
  form: Form,
  heir: DeclaredTest | undefined,
  present: Present,
  defined: ReadonlySet<string>,
): Losses {
  const { naming } = present;
  const likeness = likenessFor(form);
  const unused = new Set(heir?.assertions);
  const everywhere = [...unused, ...present.assertions];
  const take = (fits: (after: Assertion) => boolean, pool = unused): Assertion | undefined => {
    const match = [...pool].find(fits);
    if (match) pool.delete(match);
    return match;
  };
  // The closest match is sought first, so that a looser one does not take another's place.
  const lostAt = (how: Likeness) => (before: Assertion) => {
    const isKept = (after: Assertion): boolean => keeps(before, after, naming, how);
    return !take(isKept) && !everywhere.some(isKept);
  };
  const lost = realAssertionsOf(form.test)
    .filter(lostAt('exact'))
    .filter(lostAt(likeness === 'exact' ? 'exact' : 'extended'));

  const found: Losses = { losses: [], corrections: [] };
  const elsewhere = new Set(heir ? [] : present.assertions);
  for (const before of lost) {
    const subject = subjectOf(before);
    const isOnSubject = (after: Assertion): boolean =>
      subject !== undefined && (subjectOf(after) === subject || naming.isRenamed(subject, subjectOf(after) ?? ''));
    const isAsStrong = (after: Assertion): boolean =>
      after.strength >= before.strength && (before.isConditional || !after.isConditional);
    const mayCorrect = (after: Assertion): boolean => isAsStrong(after) && isSameCase(before, after, naming);
    const corrects = (after: Assertion): boolean => mayCorrect(after) && isOnSubject(after);
    const correction =
      form.isUsers || form.hasPassed
        ? likeness === 'alike' && take((after) => keeps(before, after, naming, likeness))
        : (take(corrects) ?? take(corrects, elsewhere) ?? (!defined.has(subject ?? '') && take(mayCorrect)));
    if (correction) found.corrections.push({ before, after: correction });
    else found.losses.push({ before, after: take(isOnSubject) ?? take(() => true) });
  }
  return found;
}

/** What a test does matters as much as what it asserts, where it is the user's or asserts nothing. */
function stepsLost(form: Form, heir: DeclaredTest | undefined, { naming, arrivals, steps }: Present): Loss[] {
  const { test, isUsers } = form;
  const assertsNothing = realAssertionsOf(test).length === 0;
  if (!isUsers && (heir || !assertsNothing)) return [];
  // One that says nothing that we can read lives on only as a copy.
  if (!heir && assertsNothing && test.steps.length === 0)
    return arrivals.some((each) => signatureOf(each.test) === signatureOf(test))
      ? []
      : [{ before: test.assertions[0], after: undefined }];

  const isExact = likenessFor(form) === 'exact';
  const counts = (step: Step): boolean => !step.isKept || assertsNothing;
  const now = [...(heir?.steps ?? []), ...steps];
  const before = test.steps.find(
    (step) => counts(step) && !now.some(({ term }) => covers(step.term, term, naming, isExact)),
  );
  const after = heir?.steps.find(
    (step) => counts(step) && !test.steps.some(({ term }) => covers(term, step.term, naming, true)),
  );
  return before || (after && isExact) ? [{ before, after }] : [];
}

export function lossesOf(
  form: Form,
  heir: DeclaredTest | undefined,
  present: Present,
  defined: ReadonlySet<string>,
): Losses {
  const { losses, corrections } = assertionsLost(form, heir, present, defined);
  return { losses: losses.length > 0 ? losses : stepsLost(form, heir, present), corrections };
}
