import { z } from 'zod';
import { confinement } from './confinement.ts';

export const MIN_WINDOW = 4096;
const MAX_WINDOW = 10_000_000;
export const MAX_SECONDS = 3600;
/** Of a custom project's prompts. */
export const MAX_PROMPT_LENGTH = 20_000;

/** The window to use under a provider's limit on one request. It counts before it tokenises, so a tenth is left free. */
export const windowWithin = (limit: number): number => Math.floor(limit * 0.9);

const dollars = z.number().nonnegative();

/** Dollars for a million tokens. */
export const price = z.object({ input: dollars, cacheRead: dollars, cacheWrite: dollars, output: dollars });
export type Price = z.infer<typeof price>;

export const modelChoice = z.object({
  provider: z.string(),
  baseUrl: z.string(),
  model: z.string(),
  window: z.int().min(MIN_WINDOW).max(MAX_WINDOW),
  effort: z.string().nullable(),
  price: price.nullable(),
  /** The price is the price list's, which is then asked for each request: it may depend on its size and its hour. */
  isListPrice: z.literal(true).optional(),
});
export type ModelChoice = z.infer<typeof modelChoice>;

/** In place of a role's own prompt, and the only ones of its tools that it gets. */
const roleOverride = z.object({ prompt: z.string().optional(), tools: z.array(z.string()).optional() });

/** The roles of an ordinary build. */
export const PLANNER = 'planner';
export const BUILDER = 'builder';
export const EXAMINER = 'examiner';
export const REPAIRER = 'repairer';

export const MAX_REPAIRS = 10;
export const MAX_NOT_OWN = 1000;
const acceptance = z.object({
  /** Rounds of repair. */
  repairs: z.int().min(0).max(MAX_REPAIRS),
  /** The examiner's, if it is not the builder's. */
  model: modelChoice.optional(),
  /** What the builder had put in the examiner's folder before there was one. */
  notOwn: z.array(z.string()).max(MAX_NOT_OWN).optional(),
});
export type Acceptance = z.infer<typeof acceptance>;
export const DEFAULT_ACCEPTANCE: Acceptance = { repairs: 2 };

/** What L2MAC is compared with. Each is a strategy in machine/strategies/. */
export const STRATEGIES = ['no-summaries', 'one-shot', 'self-refine', 'reflexion', 'replanner', 'agent'] as const;
export type StrategyName = (typeof STRATEGIES)[number];

/** Everything that shapes a run. It is stored and shared with the run, so it never holds a key. */
export const runSettings = z.object({
  /** The kind of project, by its name in kinds/. */
  kind: z.string(),
  /** The role of each instruction that is given no other. */
  role: z.string(),
  /** By the role's name. */
  overrides: z
    .record(z.string(), roleOverride)
    .refine(
      (all) => [PLANNER, BUILDER].every((role) => (all[role]?.prompt?.length ?? 0) <= MAX_PROMPT_LENGTH),
      `a prompt has more than ${MAX_PROMPT_LENGTH} characters`,
    )
    .optional(),
  /** The program that the user wrote, as a link to the spec carries it. */
  program: z.array(z.string()).optional(),
  /** Without it no requirement is examined, and the verdict rests on the gates alone. */
  acceptance: acceptance.optional(),
  strategy: z.enum(STRATEGIES).optional(),
  /** Keeps the project out of WebContainers, and so off the network. */
  embeddedOnly: z.boolean().optional(),
  confinement: confinement.optional(),
  model: modelChoice,
  maxInstructions: z.int().positive().nullable(),
  /** The model's plan waits for the user. */
  needsApproval: z.boolean(),
  maxCost: dollars.nullable(),
  /** Limits the calls whose cost is unknown, which `maxCost` cannot see. */
  maxCalls: z.int().nonnegative().nullable(),
  /** The run ends here with what it has, so that one job cannot spend a whole experiment's cap. */
  maxReplies: z.int().positive().optional(),
  checkSeconds: z.number().positive().max(MAX_SECONDS),
  /** How long a stream may bring no content. */
  stallSeconds: z.number().positive().max(MAX_SECONDS),
});
export type RunSettings = z.infer<typeof runSettings>;

/** What decides where a run's code runs. */
export type RuntimeChoice = Pick<RunSettings, 'kind' | 'embeddedOnly' | 'confinement'>;

export const DEFAULT_SETTINGS: Omit<RunSettings, 'kind' | 'model'> = {
  role: BUILDER,
  maxInstructions: 10,
  needsApproval: false,
  maxCost: 5,
  maxCalls: 500,
  checkSeconds: 60,
  stallSeconds: 300,
};
