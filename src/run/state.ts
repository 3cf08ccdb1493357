import type { Claim, Dispute, Proof, Requirement, Retired } from './acceptance/shapes.ts';
import type { CheckReport } from './check.ts';
import type { FileTree } from './contents.ts';
import { openQuestions, type Clarification } from './dialogue.ts';
import type { EventOf, Halt } from './events.ts';
import type { Evaluation, Features } from './evaluation.ts';
import type { ImportFacts, LeftOut } from './left-out.ts';
import type { Review } from './review.ts';
import type { Finding } from './findings.ts';
import type { PlannedInstruction } from './program.ts';
import type { Brief, Message, ToolCall, Totals } from './messages.ts';
import { EXAMINER, type ModelChoice, type RunSettings } from './settings.ts';
import { NO_HISTORY, type HandEdit, type TestHistory } from './test-history.ts';

/** An imported project whose tests did not all finish. Only some test files are run. */
export interface Narrowed {
  why: string;
  /** Those that have been run as they were imported, and those of them that did not finish either. */
  tried: readonly string[];
  unfinished: readonly string[];
}

/** The project that a run began from. */
export interface Origin extends ImportFacts {
  files: FileTree;
  leftOut: readonly LeftOut[];
  leftOutCount: number;
  /** Null until its tests have been run. */
  baseline: { narrowed: Narrowed | null; lacksPackages?: true } | null;
}

/** What has been built, and what is known about it. */
export interface Work {
  files: FileTree;
  /** The latest check. It describes `files` only while `checkIsCurrent`. */
  check: CheckReport | null;
  checkIsCurrent: boolean;
  /** What the gates made of that check. */
  findings: readonly Finding[];
  testHistory: TestHistory;
  /** The check at the last accepted completion. */
  accepted: CheckReport | null;
  /** The keys of the caveats that it was accepted with. They hold up no later completion. */
  conceded: readonly string[];
  /** What finished instructions were accepted with, and still holds. */
  acceptedFindings: readonly Finding[];
  origin: Origin | null;
  claims: readonly Claim[];
  disputes: readonly Dispute[];
}

export interface Instruction extends PlannedInstruction {
  outcome: 'done' | 'skipped' | null;
  /** The user skipped it. */
  isDeclined?: true;
  summary: string;
  result?: EventOf<'completed'>['result'];
  /** The work as it stood when this instruction began. */
  before: Omit<Work, 'checkIsCurrent'> | null;
  /** The files as it left them. */
  after: FileTree | null;
}

export interface Context {
  messages: readonly Message[];
  /** The files that its opening shows whole, as they were then. */
  shown: FileTree;
  /** The window that the opening's excerpts were fitted to, or 0 if it has none. */
  fittedTo: number;
  /** Calls of the latest reply that have no answer yet. */
  pending: readonly ToolCall[];
  /** A call of the latest reply failed, or was not understood. */
  hasFailedCall: boolean;
  /** How many messages the model has seen. Those never change, or the provider's cache would miss. */
  sent: number;
  /** What the model is owed feedback on. */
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

/** A change after which the checks still failed. */
export interface Attempt {
  before: FileTree;
  after: FileTree;
  failures: readonly Finding[];
}

/** What has happened since the last step forward. */
export interface Stall {
  replies: number;
  attempts: readonly Attempt[];
  hasRestarted: boolean;
}

/** Lines of a file. A null `to` is its end. */
export interface View {
  path: string;
  from: number;
  to: number | null;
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
  /** The steps forward so far, by name. */
  achieved: ReadonlySet<string>;
  stall: Stall;
  /** The summary from the last restart. */
  progress: string | null;
  /** That summary is our list of what was tried in vain. */
  isSummaryOfStall: boolean;
  /** Stands for each loss that a write has been refused for. */
  warnedOfLosses: readonly string[];
  /** By kind, the keys of the caveats that a completion was last refused for. */
  warned: ReadonlyMap<string, readonly string[]>;
  hints: readonly string[];
  /** How many of the hints this context holds. */
  hintsTold: number;
}

export interface RunState extends Work {
  spec: string;
  /** The planner's name for it. */
  title: string | null;
  followUps: readonly string[];
  clarifications: readonly Clarification[];
  requirements: readonly Requirement[];
  retired: readonly Retired[];
  proof: Proof | null;
  settings: RunSettings;
  /** Its files are held to the gates, and so its verdict is more than `unchecked`. */
  isChecked: boolean;
  phase: 'planning' | 'approval' | 'executing';
  program: readonly Instruction[];
  /** The index of the first instruction with no outcome. */
  current: number;
  lastInstructionId: number;
  brief: Brief | null;
  context: Context | null;
  effort: Effort;
  /** Files that the user changed and the model has not viewed since. */
  handEdited: ReadonlySet<string>;
  handEdits: readonly HandEdit[];
  /** The keys of accepted findings that came without the history that they rest on. */
  inherited: readonly string[];
  /** What the model has asked to view, and not yet received. */
  viewing: readonly View[];
  /** By path, the ranges of its present lines that the model has been shown. */
  linesSeen: ReadonlyMap<string, readonly (readonly [from: number, to: number])[]>;
  /** The files as they were when the latest follow-up was asked for. */
  filesAtRequest: FileTree | null;
  /** That follow-up is to be planned when the program ends. */
  plansAfter: boolean;
  /** The model has replied since the latest check. */
  hasRepliedSinceCheck: boolean;
  /** A request that has left, and of which nothing has been heard. */
  inFlight: EventOf<'sent'> | null;
  locked: ReadonlySet<string>;
  /** By the key of their passage. */
  reviews: ReadonlyMap<string, Review>;
  /** Reviews in a row that could not be read. */
  unreadReviews: number;
  evaluation: Evaluation;
  /** The latest judge's verdicts, also once the files have changed. */
  lastJudged: Features | null;
  totals: Totals;
  /** The provider's token count over ours, for the latest request. */
  tokenRatio: number;
  /** The window that the account's plan was found to allow. It is found anew after a pause, as the plan may have changed. */
  planWindow: number | null;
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
  achieved: new Set(),
  stall: { replies: 0, attempts: [], hasRestarted: false },
  progress: null,
  isSummaryOfStall: false,
  warnedOfLosses: [],
  warned: new Map(),
  hints: [],
  hintsTold: 0,
};

export function initialState({ spec, settings, isChecked }: EventOf<'started'>): RunState {
  return {
    spec,
    title: null,
    followUps: [],
    clarifications: [],
    requirements: [],
    retired: [],
    claims: [],
    disputes: [],
    proof: null,
    lastJudged: null,
    settings,
    isChecked,
    phase: 'planning',
    program: [],
    current: 0,
    lastInstructionId: 0,
    files: new Map(),
    check: null,
    checkIsCurrent: false,
    findings: [],
    testHistory: NO_HISTORY,
    accepted: null,
    conceded: [],
    acceptedFindings: [],
    origin: null,
    reviews: new Map(),
    unreadReviews: 0,
    evaluation: {},
    brief: null,
    context: null,
    effort: NO_EFFORT,
    handEdited: new Set(),
    handEdits: [],
    inherited: [],
    viewing: [],
    linesSeen: new Map(),
    filesAtRequest: null,
    plansAfter: false,
    hasRepliedSinceCheck: false,
    inFlight: null,
    locked: new Set(),
    totals: NO_TOTALS,
    tokenRatio: 1,
    planWindow: null,
    retry: null,
    halt: null,
  };
}

export function programIsFinished(state: RunState): boolean {
  return state.phase === 'executing' && state.current >= state.program.length;
}

export function currentInstruction({ phase, program, current }: RunState): Instruction | null {
  return (phase === 'executing' && program[current]) || null;
}

/** An instruction has been begun, and so the files may be half done. */
export const isUnderway = (state: RunState): boolean => Boolean(currentInstruction(state)?.before);

/** The model that is at work now. */
export function modelOf(state: RunState): ModelChoice {
  const { model, acceptance } = state.settings;
  return (currentInstruction(state)?.role === EXAMINER && acceptance?.model) || model;
}

/** An instruction's place in the program, from 1. */
export function numberOf({ program }: RunState, id: number): number {
  return program.findIndex((instruction) => instruction.id === id) + 1;
}

export function awaitsCheck(state: RunState): boolean {
  return !state.checkIsCurrent && state.isChecked;
}

/** For the answers to the planner's questions, or for the approval of its plan. */
export const awaitsUser = (state: RunState): boolean => state.phase === 'approval' || openQuestions(state).length > 0;
