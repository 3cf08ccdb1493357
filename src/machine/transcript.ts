// What the model is told of a visit to its app.
import { describeStep, isBreaking, type AppProblem, type Step, type Visit } from '../run/browsing.ts';
import { linesThatFit, takeTokens } from './tokens.ts';

export function describeProblem({ message, path, line }: AppProblem): string {
  return path === undefined ? message : `${message} (${path}:${line ?? 1})`;
}

/** Why these steps did not pass, or null. */
export function whyFailed({ done, failure, problems }: Visit, steps: readonly Step[]): string | null {
  const [step, broken] = [steps[done], problems.find(isBreaking)];
  const stopped = failure !== null && `${step ? `Step ${done + 1} (${describeStep(step)}) failed: ` : ''}${failure}.`;
  return [broken && describeProblem(broken), stopped].filter(Boolean).join(' ') || null;
}

/** The page comes last, and gets the room that is left. */
export function transcriptOf(visit: Visit, steps: readonly Step[], room: number): string {
  const { done, failure, problems, events, page } = visit;
  const taken = steps.slice(0, done + 1).map((step, index) => {
    return `${index + 1}. ${describeStep(step)}: ${index < done ? 'ok' : `FAILED, ${failure ?? ''}`}`;
  });
  const sorted = problems.toSorted((a, b) => Number(isBreaking(b)) - Number(isBreaking(a)));
  const [traceback] = sorted.flatMap(({ detail }) => detail ?? []);
  const listOf = (title: string, lines: readonly string[]): string[] =>
    lines.length > 0
      ? [
          `${title}:\n${linesThatFit(
            lines.map((line) => `- ${line}`),
            room / 5,
          )}`,
        ]
      : [];
  return [
    ...(failure === null
      ? [`All ${steps.length} steps were taken.`]
      : [...(done > 2 ? ['…'] : []), ...taken.slice(-3)]),
    ...listOf('Problems', sorted.map(describeProblem)),
    ...(traceback === undefined ? [] : [takeTokens(traceback, room / 5)]),
    ...listOf('On the way', events),
    ...listOf('Overflow', page?.overflow ?? []),
    ...(page ? [`The page at ${page.url}:\n${linesThatFit((page.outline || '(empty)').split('\n'), room / 2)}`] : []),
  ].join('\n');
}
