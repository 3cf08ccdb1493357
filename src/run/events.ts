import { z } from 'zod';
import { claim, dispute, proof, requirementList, retired, ruling } from './acceptance/shapes.ts';
import { checkReport, testResult } from './check.ts';
import type { Contents } from './contents.ts';
import { clarification } from './dialogue.ts';
import { evaluation, features } from './evaluation.ts';
import { importFacts, leftOut } from './left-out.ts';
import { review } from './review.ts';
import { finding } from './findings.ts';
import { brief, count, reply, totals, usage } from './messages.ts';
import { faultKind } from './model.ts';
import { pathProblem } from './paths.ts';
import { plannedInstruction } from './program.ts';
import { MIN_WINDOW, runSettings } from './settings.ts';

/** Raise this when stored events change, and teach upgrade/ the step. */
export const RUN_FORMAT = 5;

const text = z.string();
const findings = z.array(finding);
/** What an instruction's role gives beside its summary. The role knows its shape. */
const result = z.json().optional();
const author = z.enum(['model', 'user']);
const cost = z.number().nonnegative().nullable();
/** What the cap counts where the cost is unknown. */
const guessed = z.number().nonnegative().optional();
export const storePath = z.string().refine((value) => pathProblem(value) === null, {
  error: ({ input }) => `${JSON.stringify(String(input).slice(0, 80))}: ${pathProblem(String(input)) ?? ''}`,
});

function event<Type extends string, Shape extends z.ZodRawShape>(
  type: Type,
  shape: Shape,
): z.ZodObject<Shape & { type: z.ZodLiteral<Type> }> {
  return z.object({ ...shape, type: z.literal(type) });
}

const halt = z.object({
  reason: z.enum(['stuck', 'budget', 'error']),
  /** Set when the model's provider is the cause. */
  fault: faultKind.optional(),
  message: text,
});
export type Halt = z.infer<typeof halt>;

export const runEvent = z.discriminatedUnion('type', [
  /** A log names its own format, since an experiment's folder may hold logs of several. Gates judge a run that `isChecked`. */
  event('started', { format: z.literal(RUN_FORMAT), spec: text, settings: runSettings, isChecked: z.boolean() }),
  /** Replaces every instruction that is not finished. From the user, it also approves the plan. */
  event('planned', {
    instructions: z.array(plannedInstruction),
    by: z.enum([...author.options, 'strategy', 'machine']),
    /** The planner's name for a run whose spec has none. */
    title: text.max(200).optional(),
  }),
  /** The planner waits for the user's answers, and then begins again. */
  event('questioned', { questions: clarification.shape.questions.min(1) }),
  event('clarified', { answers: clarification.shape.answers.unwrap() }),
  /** Replaces the list of requirements. */
  event('required', { requirements: requirementList, by: z.enum([...author.options, 'spec']) }),

  event('briefed', { brief }),
  /** Starts a fresh context with this message. */
  /** `viewed` are the files that it shows whole. If it has excerpts, they were fitted to the window `fittedTo`. */
  event('opened', { text, viewed: z.array(text).optional(), fittedTo: count.optional() }),
  /** A request is about to leave. This is what it is charged if nothing more is heard of it. */
  event('sent', { usage, cost, guessed }),
  /** `estimate` is our own count of the request's tokens. */
  event('replied', { reply, usage: usage.nullable(), cost, guessed, estimate: count }),
  /** A request gave no reply. One that broke off has an estimated `usage`. `waitMs` is set if it is tried again. */
  event('faulted', {
    kind: faultKind,
    message: text,
    usage: usage.optional(),
    cost,
    guessed,
    waitMs: count.nullable(),
    /** When that wait ends, in milliseconds since the epoch. */
    retryAt: count.optional(),
    /** The account's plan takes no request that is larger, so the run goes on in this window. */
    window: z.int().min(MIN_WINDOW).optional(),
  }),
  /** The result of the next unanswered call. */
  event('answered', {
    text,
    outcome: z.enum(['ok', 'failed', 'invalid']),
    viewed: z.array(text).optional(),
    /** Those of them that were shown in part. A null `to` is the file's end. */
    parts: z.array(z.object({ path: text, from: count, to: count.nullable() })).optional(),
    /** Stands for each loss that a write was refused for, and that it may now cause. */
    warned: z.array(text).optional(),
    showsCheck: z.literal(true).optional(),
  }),
  /** The control unit's words to the model. */
  event('told', { text }),

  /** A null hash deletes the file. Files that are `given` are there before the work begins. */
  event('changed', {
    files: z.array(z.object({ path: storePath, hash: z.hash('sha256').nullable() })),
    by: z.enum([...author.options, 'given']),
  }),
  /** The files so far are an existing project. `leftOut` may name only the first of what it had besides. */
  event('imported', { leftOut: z.array(leftOut), leftOutCount: count, ...importFacts.shape }),
  /** How the imported project's own tests did: all of them if `paths` is empty, and else those files. */
  event('baselined', {
    tests: z.array(testResult),
    paths: z.array(text),
    aborted: text.nullable(),
    lacksPackages: z.literal(true).optional(),
  }),
  /** A model was asked about a passage of a text. `key` stands for all that it was asked about. */
  event('reviewed', {
    key: text,
    path: text,
    request: text,
    reply,
    usage: usage.nullable(),
    cost,
    guessed,
    /** Null if its answer could not be read. */
    review: review.nullable(),
  }),
  /** `cleared` has the keys of findings that were accepted earlier, and no longer hold. */
  event('checked', { report: checkReport, findings, cleared: z.array(text).optional() }),
  /** The latest check no longer stands, though the files are the same. */
  event('outdated', {}),
  /** Holds until the files or the spec change. */
  event('evaluated', evaluation.shape),
  /** The examiner's claims replace any earlier ones for the same requirements. */
  event('examined', { claims: z.array(claim), rulings: z.array(z.object({ test: text, ruling })).optional() }),
  event('disputed', dispute.pick({ test: true, reason: true }).shape),
  event('struck', { tests: z.array(text) }),
  /** Holds until the files or the claims change. */
  event('proved', { proof }),

  /** Asks for a summary of the first `keep` messages, the most that fit. */
  event('summarising', { text, keep: count }),
  /** The context was full, unless it `isStalled`: then the summary is our list of what was tried in vain. */
  event('restarted', { summary: text, isStalled: z.literal(true).optional() }),
  event('repeated', { what: z.enum(['call', 'failure']) }),
  /** A completion was held up. `warned` has the keys of the caveats that it may now be accepted with. */
  event('refused', { kind: text, warned: z.array(text) }),
  event('completed', {
    by: z.enum(['model', 'strategy']),
    summary: text,
    result,
    /** These three are absent if no gate was asked. This is what they found in the files, as at a check. */
    findings: findings.optional(),
    /** What they found about the instruction itself. */
    accepted: findings.optional(),
    /** The keys of findings that were accepted earlier, and no longer hold. */
    cleared: z.array(text).optional(),
  }),

  event('halted', halt.shape),
  event('resumed', {}),

  event('configured', { settings: runSettings }),
  event('hinted', { text }),
  event('locked', { path: storePath, locked: z.boolean() }),
  /** If it `undoes`, the instruction leaves nothing behind but what the user did meanwhile. */
  event('skipped', { by: z.enum(['user', 'machine']), undoes: z.literal(true).optional() }),
  /** Returns to the files and results from before the instruction with this id began. */
  event('rolledBack', {
    instruction: count,
    /** A follow-up was being planned, and is planned once the program has run again. */
    plansAfter: z.literal(true).optional(),
  }),
  /** Asks for more work on a finished run. */
  event('requested', { text }),
  /** The user's question about the run, and what it cost. The answer is empty if none came. */
  event('inquired', {
    question: text,
    answer: text,
    totals,
    /** A request for the answer is about to leave. This is the question's whole bill if nothing more is heard of it. */
    pending: totals.optional(),
    /** The `pending` of the last event on the same question, which no longer counts. */
    replaces: totals.optional(),
  }),

  /** A new run goes on from here, with a bill of its own. One forked from a received run trusts nothing before this. */
  event('forked', { settings: runSettings, fromReceived: z.boolean() }),
  /** Stands for a history that was left out of a link, and keeps what the report must own up to. */
  event('condensed', {
    followUps: z.array(text),
    clarifications: z.array(clarification).default([]),
    phase: z.enum(['planning', 'approval', 'executing']),
    program: z.array(
      plannedInstruction.extend({ outcome: z.enum(['done', 'skipped']).nullable(), summary: text, result }),
    ),
    check: checkReport.nullable(),
    findings,
    acceptedFindings: findings,
    requirements: requirementList.default([]),
    retired: z.array(retired).default([]),
    claims: z.array(claim).default([]),
    disputes: z.array(dispute).default([]),
    proof: proof.nullable().default(null),
    lastJudged: features.nullable().default(null),
    totals,
    halt: halt.nullable(),
  }),
]);
export type RunEvent = z.infer<typeof runEvent>;
export type EventOf<Type extends RunEvent['type']> = Extract<RunEvent, { type: Type }>;

/** The events of one step and the file contents that they name. It is stored whole or not at all. */
export interface Commit {
  events: RunEvent[];
  contents?: Contents;
}
