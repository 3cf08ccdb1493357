// The part of the fold that tells whether the model is getting anywhere. Each step forward has a name, and counts once.
import { fileOf, testsWith, type CheckReport } from './check.ts';
import type { FileTree } from './contents.ts';
import type { EventOf } from './events.ts';
import { keyOf, type Finding } from './findings.ts';
import type { RunState, Stall } from './state.ts';

/** While nothing fails, writing to a file is a step forward this many times. */
const WRITES_THAT_COUNT = 8;
/** For this long, so is any short call that it has not made before, such as a search. */
const REPLIES_TO_EXPLORE = 40;
const MAX_QUESTION_LENGTH = 300;

export const NO_STALL: Stall = { replies: 0, attempts: [], hasRestarted: false };

export function withoutStall(state: RunState): RunState {
  return { ...state, effort: { ...state.effort, stall: NO_STALL } };
}

function advance(state: RunState, steps: readonly string[]): RunState {
  const { achieved } = state.effort;
  if (steps.every((step) => achieved.has(step))) return state;
  return { ...state, effort: { ...state.effort, achieved: new Set([...achieved, ...steps]), stall: NO_STALL } };
}

/** Those that would hold up a completion now. */
function failuresAmong(findings: readonly Finding[], { current, program }: RunState): Finding[] {
  const isLast = current >= program.length - 1;
  return findings.filter(({ severity, due }) => severity === 'failure' && (due === undefined || isLast));
}

const isFailing = (state: RunState): boolean =>
  state.phase === 'executing' && failuresAmong(state.findings, state).length > 0;

/** While a check fails, only what it has never been shown counts. */
export function afterView(
  state: RunState,
  { viewed = [], parts = [], showsCheck, outcome }: EventOf<'answered'>,
): RunState {
  const stepOf = (path: string): string => `viewed ${path} ${parts.find((part) => part.path === path)?.from ?? 1}`;
  const isExploring = state.effort.replies <= REPLIES_TO_EXPLORE;
  if (isFailing(state))
    return advance(state, isExploring ? viewed.filter((path) => !state.linesSeen.has(path)).map(stepOf) : []);
  const { name = '', arguments: given = '' } = state.context?.pending[0] ?? {};
  const isQuestion = isExploring && given.length <= MAX_QUESTION_LENGTH && !showsCheck && outcome !== 'invalid';
  return advance(state, [...viewed.map(stepOf), ...(isQuestion ? [`called ${name} ${given}`] : [])]);
}

/** While a check fails, only the first change to a file from before the instruction counts, as in a wide renaming. */
export function afterWrite(state: RunState, paths: readonly string[]): RunState {
  const { achieved } = state.effort;
  const stepsOf = (path: string): string[] =>
    Array.from({ length: WRITES_THAT_COUNT }, (_, count) => `wrote ${path} ${count}`);
  if (!isFailing(state))
    return advance(
      state,
      paths.flatMap((path) => stepsOf(path).find((step) => !achieved.has(step)) ?? []),
    );
  const earlier = state.program[state.current]?.before?.files;
  return advance(
    state,
    paths.flatMap((path) => (earlier?.has(path) ? stepsOf(path).slice(0, 1) : [])),
  );
}

/** Trading one failing test for another is no step forward. */
function stepsIn(
  state: RunState,
  before: CheckReport,
  earlierFiles: FileTree,
  { report, findings }: EventOf<'checked'>,
): string[] {
  const [was, now] = [failuresAmong(state.findings, state), failuresAmong(findings, state)];
  const failed = new Map(testsWith(before, 'failed').map((test) => [test.id, test]));
  const hadPassed = new Set(testsWith(before, 'passed').map(({ id }) => id));
  const gains = testsWith(report, 'passed').filter(({ id }) => !hadPassed.has(id));
  const mended = gains.filter(({ id }) => now.length === 0 || (failed.has(id) && now.length < was.length));
  const collected = report.tests.filter(({ id }) => id !== fileOf(id) && failed.has(fileOf(id)));
  const further = testsWith(report, 'failed').filter(({ id, path, line }) => {
    const earlier = failed.get(id);
    const isSameFile = path !== null && earlier?.path === path && earlierFiles.get(path) === state.files.get(path);
    return isSameFile && (line ?? 0) > (earlier.line ?? Infinity);
  });
  // Tests that were written first fail to load on one missing module after another.
  const hasGrown = state.files.size > earlierFiles.size;
  const unblocked = testsWith(report, 'failed').filter(
    ({ id, message }) => hasGrown && id === fileOf(id) && failed.get(id)?.message !== message,
  );
  const others = (all: Finding[]): Finding[] => all.filter(({ unit }) => unit !== 'test');
  const left = others(now).length;
  return [
    ...mended.map(({ id }) => `passes ${id}`),
    ...collected.map(({ id }) => `collected ${fileOf(id)}`),
    ...unblocked.map(({ id, message = '' }) => `lacks ${id} ${message}`),
    ...further.map(({ id, line }) => `reached ${id} ${String(line)}`),
    ...(left < others(was).length ? others(was).map((each) => `fewer ${keyOf(each)} ${each.path ?? ''} ${left}`) : []),
  ];
}

/** Takes the state before the check. */
export function afterCheck(state: RunState, event: EventOf<'checked'>): RunState {
  const { latest } = state.testHistory;
  const advanced = latest ? advance(state, stepsIn(state, latest.report, latest.files, event)) : state;
  const failures = failuresAmong(event.findings, state);
  if (advanced !== state || failures.length === 0 || !state.context) return advanced;
  const attempt = { before: latest?.files ?? new Map<string, string>(), after: state.files, failures };
  const stall = { ...state.effort.stall, attempts: [...state.effort.stall.attempts, attempt] };
  return { ...state, effort: { ...state.effort, stall } };
}
