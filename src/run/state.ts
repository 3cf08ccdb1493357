import type { CheckReport } from './check.ts';
import type { FileTree } from './contents.ts';
import type { EventOf, Halt } from './events.ts';
import type { Evaluation, LeftOut, Review } from './evaluation.ts';
import type { Brief, Message, ToolCall, Totals } from './messages.ts';
import type { RunSettings } from './settings.ts';

export interface DroppedTest {
  id: string;
  instruction: number;
}

/** An imported project whose tests did not all finish. Only some test files are run. */
export interface Narrowed {
  why: string;
  /** Those that have been run as they were imported, and those of them that did not finish either. */
  tried: readonly string[];
  unfinished: readonly string[];
}

/** The project that a run began from. */
export interface Origin {
  files: FileTree;
  leftOut: readonly LeftOut[];
  leftOutCount: number;
  /** Null until its tests have been run. */
  baseline: { narrowed: Narrowed | null } | null;
}

/** What has been built, and what is known about it. */
export interface Work {
  files: FileTree;
  /** The latest check. It describes `files` only while `checkIsCurrent`. */
  check: CheckReport | null;
  checkIsCurrent: boolean;
  /** The check at the last accepted completion: its passing tests may not vanish unnoticed. */
  accepted: CheckReport | null;
  dropped: readonly DroppedTest[];
  origin: Origin | null;
}

export interface Instruction {
  text: string;
  outcome: 'done' | 'untested' | 'skipped' | null;
  summary: string;
  /** The work as it stood when this instruction began. */
  before: Omit<Work, 'checkIsCurrent'> | null;
  /** The files as it left them. */
  after: FileTree | null;
}

export interface Context {
  messages: readonly Message[];
  /** Calls of the latest reply that have no answer yet. */
  pending: readonly ToolCall[];
  /** A call of the latest reply failed, or was not understood. */
  hasFailedCall: boolean;
  /** How many messages the model has seen. Those never change, or the provider's cache would miss. */
  sent: number;
  /** What the control unit has yet to remark on. */
  feedbackDue: 'write' | 'no-call' | 'cut-off' | null;
  /** The provider said that this context is too long. */
  overflowed: boolean;
  summarising: boolean;
  /** The size of the latest request and its reply. */
  tokens: number;
}

export interface Streak {
  signature: string;
  length: number;
}

/** The effort spent on the current instruction, or on planning. It outlives restarts of the context. */
export interface Effort {
  replies: number;
  setbacks: number;
  repeats: number;
  /** Overflows that the provider reported, in all and without a reply between them. */
  overflows: number;
  overflowsRunning: number;
  /** Replies in a row that held no usable call. */
  idleReplies: number;
  sameCall: Streak;
  sameFailure: Streak;
  /** The summary from the last restart. */
  progress: string | null;
  warnedDropped: readonly string[];
  warnedUntested: boolean;
  warnedUnready: boolean;
  hints: readonly string[];
  /** How many of the hints this context holds. */
  hintsTold: number;
}

export interface RunState extends Work {
  spec: string;
  followUps: readonly string[];
  settings: RunSettings;
  phase: 'planning' | 'review' | 'executing';
  program: readonly Instruction[];
  /** The index of the first instruction with no outcome. */
  current: number;
  brief: Brief | null;
  context: Context | null;
  effort: Effort;
  /** Files that the user changed and the model has not viewed since. */
  handEdited: ReadonlySet<string>;
  /** Files in a view that the model has asked for and not yet received. */
  viewing: readonly string[];
  locked: ReadonlySet<string>;
  /** Of a book's passages, by key. */
  reviews: ReadonlyMap<string, Review>;
  /** Reviews in a row that could not be read. */
  unreadReviews: number;
  evaluation: Evaluation;
  totals: Totals;
  /** The provider's token count over ours, for the latest request. */
  tokenRatio: number;
  /** The latest fault, and how many there have been in a row. */
  retry: { fault: EventOf<'faulted'>; kinds: readonly EventOf<'faulted'>['kind'][] } | null;
  halt: Halt | null;
}

export const NO_STREAK: Streak = { signature: '', length: 0 };

export const NO_TOTALS: Totals = {
  calls: 0,
  input: 0,
  cacheRead: 0,
  cacheWrite: 0,
  output: 0,
  cost: 0,
  unpricedCalls: 0,
  unmeteredCalls: 0,
};

export const NO_EFFORT: Effort = {
  replies: 0,
  setbacks: 0,
  repeats: 0,
  overflows: 0,
  overflowsRunning: 0,
  idleReplies: 0,
  sameCall: NO_STREAK,
  sameFailure: NO_STREAK,
  progress: null,
  warnedDropped: [],
  warnedUntested: false,
  warnedUnready: false,
  hints: [],
  hintsTold: 0,
};

export function initialState({ spec, settings }: EventOf<'started'>): RunState {
  return {
    spec,
    followUps: [],
    settings,
    phase: 'planning',
    program: [],
    current: 0,
    files: new Map(),
    check: null,
    checkIsCurrent: false,
    accepted: null,
    dropped: [],
    origin: null,
    reviews: new Map(),
    unreadReviews: 0,
    evaluation: {},
    brief: null,
    context: null,
    effort: NO_EFFORT,
    handEdited: new Set(),
    viewing: [],
    locked: new Set(),
    totals: NO_TOTALS,
    tokenRatio: 1,
    retry: null,
    halt: null,
  };
}

export function programIsFinished(state: RunState): boolean {
  return state.phase === 'executing' && state.current >= state.program.length;
}

/** Whether the control unit checks the files by itself, and holds completions to that. */
export function isChecked({ errand, domain }: RunSettings): boolean {
  return !errand && domain !== 'text';
}

export function awaitsCheck(state: RunState): boolean {
  return !state.checkIsCurrent && isChecked(state.settings);
}
