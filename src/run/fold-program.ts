// The part of the fold that tracks the program, the file store and the checks.
import { withoutAcceptance } from './acceptance/files.ts';
import { afterNoExamination } from './acceptance/fold.ts';
import { hasFailures, testsWith } from './check.ts';
import { costOf } from './cost.ts';
import type { EventOf } from './events.ts';
import { extendStreak } from './fold-conversation.ts';
import { withoutBaseline } from './fold-origin.ts';
import { afterCheck, afterWrite, withoutStall } from './fold-progress.ts';
import { afterChange } from './fold-views.ts';
import { keyOf, type Finding } from './findings.ts';
import { asPlanned, type PlannedInstruction } from './program.ts';
import { EXAMINER } from './settings.ts';
import {
  currentInstruction,
  modelOf,
  NO_EFFORT,
  NO_STREAK,
  NO_TOTALS,
  type Instruction,
  type RunState,
} from './state.ts';
import { withCheck, withHandEdit } from './test-history.ts';

/** Ends the effort. A hint that the model has not yet been given carries over to the next one. */
function startAfresh(state: RunState): RunState {
  const hints = state.effort.hints.slice(state.effort.hintsTold);
  return { ...state, context: null, effort: { ...NO_EFFORT, hints }, retry: null, halt: null };
}

function withPlanningIfDue(state: RunState): RunState {
  const isDue = state.plansAfter && state.current >= state.program.length;
  return isDue ? { ...state, phase: 'planning', plansAfter: false, filesAtRequest: state.files } : state;
}

const without = (findings: readonly Finding[], cleared: readonly string[] = []): readonly Finding[] => {
  const keys = new Set(cleared);
  return findings.filter((finding) => !keys.has(keyOf(finding)));
};

function underway(state: RunState): Instruction {
  const instruction = currentInstruction(state);
  if (!instruction) throw new Error('The log refers to an instruction that does not exist.');
  return instruction;
}

function unstarted(instruction: PlannedInstruction): Instruction {
  return { ...asPlanned(instruction), outcome: null, summary: '', before: null, after: null };
}

const highestId = (instructions: readonly PlannedInstruction[], least: number): number =>
  instructions.reduce((highest, { id }) => Math.max(highest, id), least);

export function beginInstruction(state: RunState): RunState {
  if (state.phase !== 'executing') return state;
  const instruction = underway(state);
  if (instruction.before) return state;
  const { files, check, findings, testHistory, accepted, conceded, acceptedFindings, origin, claims, disputes } = state;
  const before = {
    files,
    check,
    findings,
    testHistory,
    accepted,
    conceded,
    acceptedFindings,
    origin,
    claims,
    disputes,
  };
  return { ...state, program: state.program.with(state.current, { ...instruction, before }) };
}

export function replaceRemaining(state: RunState, { instructions, by }: EventOf<'planned'>): RunState {
  const [was, now] = [state.program[state.current], instructions[0]];
  // Whichever comes first takes over the work that was begun, so that rolling it back undoes that too.
  const remaining = instructions.map((each) => ({ ...unstarted(each), before: (each === now && was?.before) || null }));
  const planned: RunState = {
    ...state,
    program: [...state.program.slice(0, state.current), ...remaining],
    lastInstructionId: highestId(instructions, state.lastInstructionId),
    phase: by === 'model' && state.settings.needsApproval ? 'approval' : 'executing',
  };
  const goesOn = state.phase === 'executing' && was?.text === now?.text && was?.role === now?.role;
  return withPlanningIfDue(goesOn ? planned : startAfresh(planned));
}

export function changeFiles(state: RunState, event: EventOf<'changed'>): RunState {
  const files = new Map(state.files);
  for (const { path, hash } of event.files) {
    if (hash === null) files.delete(path);
    else files.set(path, hash);
  }
  const changed = { ...afterChange(state, event), files, checkIsCurrent: false, evaluation: {}, proof: null };
  const paths = event.files.map(({ path }) => path);
  if (event.by === 'given') return changed;
  if (event.by === 'model')
    return afterWrite({ ...changed, context: state.context && { ...state.context, feedbackDue: 'write' } }, paths);
  const edit = { before: state.files, after: files, checks: state.testHistory.checks };
  const handEdits = paths.reduce((edits, path) => withHandEdit(edits, { path, ...edit }), state.handEdits);
  return withoutStall({ ...changed, handEdits });
}

const passesOf = (report: RunState['check']): string =>
  testsWith(report, 'passed')
    .map(({ id }) => id)
    .sort()
    .join();

export function addCheck(before: RunState, event: EventOf<'checked'>): RunState {
  const [state, { report, findings, cleared }] = [afterCheck(before, event), event];
  const signature = JSON.stringify([
    testsWith(report, 'failed').map((test) => [test.id, test.message]),
    report.lint.map((error) => [error.path, error.message]),
  ]);
  const sameFailure = hasFailures(report) ? extendStreak(state.effort.sameFailure, signature) : NO_STREAK;
  return {
    ...state,
    // Faults were planted for the tests that passed then.
    proof: state.proof && passesOf(state.check) === passesOf(report) ? state.proof : null,
    check: report,
    checkIsCurrent: true,
    hasRepliedSinceCheck: false,
    findings,
    acceptedFindings: without(state.acceptedFindings, cleared),
    testHistory: withCheck(state.testHistory, state.files, withoutAcceptance(state, report)),
    effort: { ...state.effort, sameFailure },
  };
}

function advance(state: RunState, end: Pick<Instruction, 'outcome' | 'summary' | 'result' | 'isDeclined'>): RunState {
  const program = state.program.with(state.current, { ...underway(state), ...end, after: state.files });
  return withPlanningIfDue(startAfresh({ ...state, program, current: state.current + 1 }));
}

export function complete(state: RunState, event: EventOf<'completed'>): RunState {
  const { summary, result, findings = state.findings, accepted = [] } = event;
  const acceptedFindings = [...without(state.acceptedFindings, event.cleared), ...accepted];
  const conceded = findings.filter(({ severity, due }) => severity === 'caveat' && !due).map(keyOf);
  return advance(
    { ...state, accepted: state.check, conceded, findings, acceptedFindings },
    { outcome: 'done', summary, ...(result !== undefined && { result }) },
  );
}

/** The work as it was, but for the files that are to be `kept` as they are. */
function backTo(state: RunState, before: NonNullable<Instruction['before']>, kept: ReadonlySet<string>): RunState {
  const files = new Map([...before.files, ...[...state.files].filter(([path]) => kept.has(path))]);
  return {
    ...state,
    ...before,
    files,
    checkIsCurrent: false,
    evaluation: {},
    proof: null,
    handEdited: new Set([...state.handEdited].filter((path) => files.has(path))),
    linesSeen: new Map([...state.linesSeen].filter(([path]) => files.get(path) === state.files.get(path))),
  };
}

function undone(state: RunState): RunState {
  const { before } = underway(state);
  if (!before || before.files === state.files) return state;
  const byHand = state.handEdits.flatMap(({ path, checks }) => (checks >= before.testHistory.checks ? path : []));
  const kept = new Set([...state.locked, ...byHand]);
  const files = new Map([...before.files].filter(([path]) => state.files.has(path) || !kept.has(path)));
  return { ...backTo(state, { ...before, files }, kept), claims: state.claims, disputes: state.disputes };
}

export function skip(given: RunState, { by, undoes }: EventOf<'skipped'>): RunState {
  const begun = beginInstruction(given);
  const instruction = underway(begun);
  // No requirement would have the tests that an examiner left unsubmitted.
  const state =
    instruction.role === EXAMINER ? afterNoExamination(undone(begun), instruction) : undoes ? undone(begun) : begun;
  return advance(state, {
    outcome: 'skipped',
    summary: '',
    ...(by === 'user' && instruction.about && { isDeclined: true }),
  });
}

export function rollBack(state: RunState, { instruction: id, plansAfter }: EventOf<'rolledBack'>): RunState {
  const current = state.program.findIndex((instruction) => instruction.id === id);
  const before = state.program[current]?.before;
  if (!before) throw new Error('The log rolls back an instruction that never began.');
  // What the program added to itself is added again if it is still needed.
  const program = state.program.flatMap((each, index) =>
    index < current ? each : index > current && each.about ? [] : unstarted(each),
  );
  return startAfresh({
    // What the user locked is theirs, whenever they wrote it.
    ...backTo(state, before, state.locked),
    plansAfter: state.plansAfter || plansAfter === true,
    clarifications: state.clarifications.filter(({ answers }) => answers !== null),
    phase: 'executing',
    current,
    program,
  });
}

export function followUp(state: RunState, { text }: EventOf<'requested'>): RunState {
  const followUps = [...state.followUps, text];
  return startAfresh({ ...state, followUps, filesAtRequest: state.files, phase: 'planning', evaluation: {} });
}

export function setLock(state: RunState, { path, locked }: EventOf<'locked'>): RunState {
  const others = [...state.locked].filter((other) => other !== path);
  // A finding that waits for the end on a locked file may be there only because of the lock.
  const isStale = !locked && state.findings.some((finding) => finding.path === path && finding.due === 'end');
  const checkIsCurrent = state.checkIsCurrent && !isStale;
  return { ...state, checkIsCurrent, locked: new Set(locked ? [...others, path] : others) };
}

/** Once the price is known, it takes the place of the guess for the calls so far. */
function withPrice(state: RunState): RunState {
  const { guessed, ...totals } = state.totals;
  const isAllGuessed = guessed !== undefined && totals.unpricedCalls === totals.calls && totals.unmeteredCalls === 0;
  const cost = isAllGuessed && !state.settings.acceptance?.model ? costOf(totals, state.settings.model.price) : null;
  return cost === null ? state : { ...state, totals: { ...totals, cost, unpricedCalls: 0 } };
}

export function configure(state: RunState, { settings }: Pick<EventOf<'configured'>, 'settings'>): RunState {
  const [was, now] = [modelOf(state), modelOf({ ...state, settings })];
  const mayEndInTime = Boolean(state.check?.aborted) && settings.checkSeconds > state.settings.checkSeconds;
  const configured = { ...state, settings, checkIsCurrent: state.checkIsCurrent && !mayEndInTime };
  // One model's reasoning and signatures mean nothing to another, so the instruction restarts.
  const isSameModel = was.provider === now.provider && was.baseUrl === now.baseUrl && was.model === now.model;
  return isSameModel
    ? withPrice(configured)
    : { ...configured, context: null, tokenRatio: 1, planWindow: null, retry: null };
}

export function fork(state: RunState, { settings, fromReceived }: EventOf<'forked'>): RunState {
  const forked = {
    ...configure(state, { settings }),
    totals: NO_TOTALS,
    planWindow: null,
    retry: null,
    inFlight: null,
  };
  // The sender's prompts are not sent with the user's key, nor are the sender's results taken on trust.
  if (!fromReceived) return forked;
  const program = forked.program.map(({ before, ...rest }) => ({ ...rest, before: before && withoutBaseline(before) }));
  const unknown = {
    testHistory: { ...forked.testHistory, latest: null },
    checkIsCurrent: false,
    reviews: new Map(),
    evaluation: {},
    proof: null,
  };
  return { ...withoutBaseline(forked), ...unknown, program, context: null, effort: NO_EFFORT, halt: null };
}

export function restore(state: RunState, { type: _type, program, ...rest }: EventOf<'condensed'>): RunState {
  const unfinished = program.findIndex(({ outcome }) => outcome === null);
  return {
    ...startAfresh(state),
    ...rest,
    program: program.map((instruction) => ({ ...instruction, before: null, after: null })),
    current: unfinished < 0 ? program.length : unfinished,
    lastInstructionId: highestId(program, state.lastInstructionId),
    checkIsCurrent: rest.check !== null,
    accepted: rest.check,
    inherited: rest.acceptedFindings.map(keyOf),
    testHistory: rest.check
      ? withCheck(state.testHistory, state.files, withoutAcceptance(state, rest.check))
      : state.testHistory,
  };
}
