import {
  countTests,
  describePreexisting,
  hasFailures,
  messagesIn,
  testsWith,
  withoutPreexisting,
  type CheckReport,
  type TestResult,
} from '../run/check.ts';
import { plural } from '../util/plural.ts';
import type { RunState } from '../run/state.ts';
import { countTokens, fitsIn, linesThatFit, takeTokens } from './tokens.ts';

const MAX_LINE_TOKENS = 80;

export function checkHeadline(whole: CheckReport): string {
  const report = withoutPreexisting(whole);
  const earlier = describePreexisting(whole);
  const aside = earlier && ` Not counted, since the project came with them: ${earlier}.`;
  const { passed, failed, skipped } = countTests(report);
  if (report.tests.length === 0 && !hasFailures(report))
    return `No lint errors, and no tests ${report.isPartial ? 'ran' : 'yet'}.${aside}`;
  const tests = [`${plural(passed, 'test')} passed`, failed && `${failed} failed`, skipped && `${skipped} skipped`];
  const lint = report.lint.length > 0 ? plural(report.lint.length, 'lint error') : 'no lint errors';
  return `Checks ${hasFailures(report) ? 'FAIL' : 'pass'}: ${[...tests, lint].filter(Boolean).join(', ')}.${aside}`;
}

function failureLine({ id, path, line, message }: TestResult): string {
  const place = path && line ? ` (${id.startsWith(path) ? 'line ' : `${path}:`}${line})` : '';
  return takeTokens(`FAILED ${id}${place}: ${message ?? ''}`, MAX_LINE_TOKENS);
}

/** Whether the model has been shown this failure, perhaps at another line. */
export function hasSeenFailure({ context }: RunState, test: TestResult): boolean {
  const withoutLine = (text: string): string => text.replaceAll(/ \(line \d+\):/g, ':');
  const line = withoutLine(failureLine(test));
  return context?.messages.slice(0, context.sent).some(({ text }) => withoutLine(text).includes(line)) ?? false;
}

/** The notes of the last accepted check, and those that this context holds already. */
export function knownNotes({ accepted, check, context }: RunState): string[] {
  const isHeld = (note: string): boolean => context?.messages.some(({ text }) => text.includes(note)) ?? false;
  return [...messagesIn(accepted), ...messagesIn(check).filter(isHeld)];
}

interface Emphasis {
  /** In the order to show them. */
  failures?: TestResult[];
  /** Notes that the model has had before. They are repeated only beside a failure. */
  known?: readonly string[];
}

/** A line for each failure, then as many tracebacks as the budget has room for. */
export function describeCheck(
  report: CheckReport,
  budget: number,
  { failures = testsWith(withoutPreexisting(report), 'failed'), known = [] }: Emphasis = {},
): string {
  const lint = withoutPreexisting(report).lint.map((error) =>
    takeTokens(`${error.path}:${error.line}: ${error.message}`, MAX_LINE_TOKENS),
  );
  const notes = messagesIn(report)
    .filter((note) => hasFailures(report) || !known.includes(note))
    .map((note) => `Note: ${note}`);
  // The lists take turns, so that a long one cannot hide the other.
  const failed = failures.map(failureLine);
  const lines = [
    checkHeadline(report),
    ...notes.slice(0, 2),
    ...failed.slice(0, 3),
    ...lint.slice(0, 3),
    ...notes.slice(2),
  ];
  let text = linesThatFit([...lines, ...failed.slice(3), ...lint.slice(3)], budget);

  let left = budget - countTokens(text);
  const shown = new Set<string | undefined>();
  for (const { id, message, detail } of failures) {
    if (!detail || shown.has(message)) continue;
    const traceback = `\n--- ${id}\n${detail}`;
    if (!fitsIn(traceback, left)) {
      if (shown.size === 0 && left > MAX_LINE_TOKENS) text += `${takeTokens(traceback, left - 5)}\n[cut]`;
      break;
    }
    shown.add(message);
    text += traceback;
    left -= countTokens(traceback);
  }
  return text;
}
