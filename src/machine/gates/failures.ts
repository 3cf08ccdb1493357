// What the check itself shows to be broken.
import { describePreexisting, testsWith, withoutPreexisting } from '../../run/check.ts';
import { listed } from '../../util/listed.ts';
import { ownPaths, placeOf, type Found, type Gate } from './gate.ts';
import { awaitedIn } from './locked.ts';

export const failed: Gate = {
  kind: 'failed',
  refusal: 'check',
  find(evidence) {
    const isAwaited = awaitedIn(evidence);
    return testsWith(withoutPreexisting(evidence.report), 'failed').map((test): Found => ({
      severity: 'failure',
      message: `${test.id} ${test.isUnsupported ? 'could not be checked here' : 'fails'}${test.message ? `: ${test.message}` : '.'}`,
      ...placeOf(test),
      subject: test.id,
      unit: 'test',
      ...(isAwaited(test.id) && { due: 'end' }),
    }));
  },
};

export const lint: Gate = {
  kind: 'lint',
  refusal: 'check',
  find: ({ report, run }) =>
    withoutPreexisting(report).lint.map(({ path, line, message }): Found => ({
      severity: 'failure',
      message,
      path,
      line,
      // The user's locked tests may import what does not exist yet.
      ...(run?.locked.has(path) && { due: 'end' }),
    })),
};

/** The linter's guesses. The model is not told them, since it would bend working code to silence them. */
export const lintNotes: Gate = {
  kind: 'lint-note',
  find(evidence) {
    const { lintNotes: notes = [] } = evidence.report;
    const own = new Set(notes.length > 0 ? ownPaths(evidence) : []);
    return notes
      .filter(({ path }) => own.has(path))
      .map(({ path, line, message, code }): Found => ({
        severity: 'note',
        message: `The linter suspects this, and may be wrong: ${message} (${code})`,
        path,
        line,
      }));
  },
  warning: () => '',
};

/** Mostly the test that was running has failed with the same words. */
export const aborted: Gate = {
  kind: 'aborted',
  refusal: 'check',
  find({ report }) {
    const isNamed = testsWith(withoutPreexisting(report), 'failed').some(({ message }) => message === report.aborted);
    return report.aborted === null || isNamed ? [] : [{ severity: 'failure', message: report.aborted }];
  },
};

export const preexisting: Gate = {
  kind: 'preexisting',
  find({ report: whole }) {
    const report = { ...whole, tests: whole.tests.filter(({ isUnsupported }) => !isUnsupported) };
    const what = describePreexisting(report);
    const tests = report.tests.filter(({ isPreexisting }) => isPreexisting);
    const [first = report.lint.find(({ isPreexisting }) => isPreexisting)] = tests;
    const names = tests.length > 0 ? `: ${listed(tests.map(({ id }) => id))}` : '';
    const message = `${what} came with the project${names}.`;
    return first ? [{ severity: 'caveat', message, ...placeOf(first), due: 'never' }] : [];
  },
};

/** The fault is ours and not the project's, but nothing is known of the code that these tests are for. */
export const unchecked: Gate = {
  kind: 'not-checked',
  find: ({ report }) =>
    report.tests
      .filter(({ isPreexisting, isUnsupported }) => isPreexisting && isUnsupported)
      .map((test): Found => ({
        severity: 'caveat',
        message: `${test.id} could not be checked here: ${test.message ?? ''}`,
        ...placeOf(test),
        subject: test.id,
        unit: 'test',
        due: 'never',
      })),
};
