// The part of the fold that tracks the program, the file store and the checks.
import { hasFailures, testsWith } from './check.ts';
import type { EventOf } from './events.ts';
import { extendStreak } from './fold-conversation.ts';
import { withoutBaseline } from './fold-origin.ts';
import { NO_EFFORT, isChecked, NO_STREAK, NO_TOTALS, type Instruction, type RunState } from './state.ts';

/** Ends the effort. A hint that the model has not yet been given carries over to the next one. */
function startAfresh(state: RunState): RunState {
  const hints = state.effort.hints.slice(state.effort.hintsTold);
  return { ...state, context: null, effort: { ...NO_EFFORT, hints }, retry: null, halt: null };
}

function currentInstruction(state: RunState): Instruction {
  const instruction = state.phase === 'executing' ? state.program[state.current] : undefined;
  if (!instruction) throw new Error('The log refers to an instruction that does not exist.');
  return instruction;
}

function unstarted(text: string): Instruction {
  return { text, outcome: null, summary: '', before: null, after: null };
}

export function beginInstruction(state: RunState): RunState {
  if (state.phase !== 'executing') return state;
  const instruction = currentInstruction(state);
  if (instruction.before) return state;
  const { files, check, accepted, dropped, origin } = state;
  const before = { files, check, accepted, dropped, origin };
  return { ...state, program: state.program.with(state.current, { ...instruction, before }) };
}

export function replaceRemaining(state: RunState, { instructions, by }: EventOf<'planned'>): RunState {
  const underway = state.program[state.current];
  const remaining = instructions.map((text, index) => ({
    ...unstarted(text),
    before: index === 0 ? (underway?.before ?? null) : null,
  }));
  const planned: RunState = {
    ...state,
    program: [...state.program.slice(0, state.current), ...remaining],
    phase: by === 'model' && state.settings.reviewPlan ? 'review' : 'executing',
  };
  return state.phase === 'executing' && underway?.text === instructions[0] ? planned : startAfresh(planned);
}

export function changeFiles(state: RunState, event: EventOf<'changed'>): RunState {
  const files = new Map(state.files);
  for (const { path, hash } of event.files) {
    if (hash === null) files.delete(path);
    else files.set(path, hash);
  }
  const changed = { ...state, files, checkIsCurrent: false, evaluation: {} };
  // A book's check costs model calls, so it waits until the model asks for it or completes.
  const isRemarkedOn = isChecked(state.settings) && state.settings.domain !== 'book';
  if (event.by === 'given' || (event.by === 'model' && !isRemarkedOn)) return changed;
  if (event.by === 'model') return { ...changed, context: state.context && { ...state.context, feedbackDue: 'write' } };
  const edited = new Set(event.files.map((file) => file.path));
  return {
    ...changed,
    handEdited: new Set([...state.handEdited, ...edited].filter((path) => files.has(path))),
    viewing: state.viewing.filter((path) => !edited.has(path)),
  };
}

export function addCheck(state: RunState, { report }: EventOf<'checked'>): RunState {
  const signature = JSON.stringify([
    testsWith(report, 'failed').map((test) => [test.id, test.message]),
    report.lint.map((error) => [error.path, error.message]),
  ]);
  const sameFailure = hasFailures(report) ? extendStreak(state.effort.sameFailure, signature) : NO_STREAK;
  return { ...state, check: report, checkIsCurrent: true, effort: { ...state.effort, sameFailure } };
}

function advance(state: RunState, outcome: Instruction['outcome'], summary: string): RunState {
  const program = state.program.with(state.current, {
    ...currentInstruction(state),
    outcome,
    summary,
    after: state.files,
  });
  return startAfresh({ ...state, program, current: state.current + 1 });
}

export function complete(state: RunState, event: EventOf<'completed'>): RunState {
  const passing = new Set(testsWith(state.check, 'passed').map((test) => test.id));
  const dropped = [
    ...state.dropped.filter((test) => !passing.has(test.id)),
    ...event.dropped.map((id) => ({ id, instruction: state.current })),
  ];
  return advance({ ...state, accepted: state.check, dropped }, event.untested ? 'untested' : 'done', event.summary);
}

export function skip(state: RunState): RunState {
  return advance(beginInstruction(state), 'skipped', '');
}

export function rollBack(state: RunState, { instruction }: EventOf<'rolledBack'>): RunState {
  const before = state.program[instruction]?.before;
  if (!before) throw new Error('The log rolls back an instruction that never began.');
  // What the user locked is theirs, whenever they wrote it.
  const files = new Map([...before.files, ...[...state.files].filter(([path]) => state.locked.has(path))]);
  return startAfresh({
    ...state,
    ...before,
    files,
    checkIsCurrent: false,
    evaluation: {},
    handEdited: new Set([...state.handEdited].filter((path) => files.has(path))),
    phase: 'executing',
    current: instruction,
    program: state.program.map((step, index) => (index < instruction ? step : unstarted(step.text))),
  });
}

export function followUp(state: RunState, { text }: EventOf<'requested'>): RunState {
  return startAfresh({ ...state, followUps: [...state.followUps, text], phase: 'planning', evaluation: {} });
}

export function setLock(state: RunState, { path, locked }: EventOf<'locked'>): RunState {
  const others = [...state.locked].filter((other) => other !== path);
  return { ...state, locked: new Set(locked ? [...others, path] : others) };
}

export function configure(state: RunState, { settings }: Pick<EventOf<'configured'>, 'settings'>): RunState {
  const [was, now] = [state.settings.model, settings.model];
  const mayEndInTime = Boolean(state.check?.aborted) && settings.checkSeconds > state.settings.checkSeconds;
  const configured = { ...state, settings, checkIsCurrent: state.checkIsCurrent && !mayEndInTime };
  // One model's reasoning and signatures mean nothing to another, so the instruction restarts.
  const isSameModel = was.provider === now.provider && was.baseUrl === now.baseUrl && was.model === now.model;
  return isSameModel ? configured : { ...configured, context: null, tokenRatio: 1, retry: null };
}

export function fork(state: RunState, { settings, fromReceived }: EventOf<'forked'>): RunState {
  const forked = { ...configure(state, { settings }), totals: NO_TOTALS, retry: null };
  // The sender's prompts are not sent with the user's key, nor are the sender's results taken on trust.
  if (!fromReceived) return forked;
  const program = forked.program.map(({ before, ...rest }) => ({ ...rest, before: before && withoutBaseline(before) }));
  const unknown = { checkIsCurrent: false, reviews: new Map(), evaluation: {} };
  return { ...withoutBaseline(forked), ...unknown, program, context: null, effort: NO_EFFORT, halt: null };
}

export function restore(state: RunState, { type: _type, program, ...rest }: EventOf<'condensed'>): RunState {
  const unfinished = program.findIndex(({ outcome }) => outcome === null);
  return {
    ...startAfresh(state),
    ...rest,
    program: program.map((instruction) => ({ ...instruction, before: null, after: null })),
    current: unfinished < 0 ? program.length : unfinished,
    checkIsCurrent: rest.check !== null,
    accepted: rest.check,
  };
}
