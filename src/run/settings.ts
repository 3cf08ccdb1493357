import { z } from 'zod';
import { confinement } from './confinement.ts';

export const MIN_WINDOW = 4096;
const MAX_WINDOW = 10_000_000;
export const MAX_SECONDS = 3600;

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
});
export type ModelChoice = z.infer<typeof modelChoice>;

/** A short job in place of a build: the model gets this prompt and these tools, and nothing is linted or tested. */
const errand = z.object({
  prompt: z.string(),
  tools: z.array(z.string()),
  /** The run ends here with what it has, so that one errand cannot spend a whole cap. */
  maxReplies: z.int().positive(),
  /** An instruction is skipped after this many replies, or when it is stuck, and the next one goes on. */
  repliesEach: z.int().positive().optional(),
  /** The prompt for planning, if it is given no program. */
  planner: z.string().optional(),
  /** Files are shown with their line numbers. */
  numbersLines: z.boolean().optional(),
});
export type Errand = z.infer<typeof errand>;

export const MAX_PROMPT_LENGTH = 20_000;

/** The user's own prompts, tools and program. The domain still gives the checker. */
export const custom = z.object({
  planner: z.string().max(MAX_PROMPT_LENGTH),
  builder: z.string().max(MAX_PROMPT_LENGTH),
  tools: z.array(z.string()),
  /** If it is empty, the model plans. */
  program: z.array(z.string()),
});
export type Custom = z.infer<typeof custom>;

/** What L2MAC is compared with. Each is a strategy in machine/strategies/. */
export const STRATEGIES = ['no-summaries', 'one-shot', 'self-refine', 'reflexion', 'replanner'] as const;
export type StrategyName = (typeof STRATEGIES)[number];

/** The kinds of project whose code runs. */
export const CODE_DOMAINS = ['python', 'node'] as const;
export type CodeDomain = (typeof CODE_DOMAINS)[number];
export const isCode = (domain: string): domain is CodeDomain => CODE_DOMAINS.some((each) => each === domain);

/** Everything that shapes a run. It is stored and shared with the run, so it never holds a key. */
export const runSettings = z.object({
  /** Nothing checks `text`. */
  domain: z.enum([...CODE_DOMAINS, 'book', 'text']),
  custom: custom.optional(),
  strategy: z.enum(STRATEGIES).optional(),
  /** Keeps a Node project out of WebContainers, and so off the network. */
  embeddedOnly: z.boolean().optional(),
  confinement: confinement.optional(),
  errand: errand.optional(),
  model: modelChoice,
  maxInstructions: z.int().positive().nullable(),
  reviewPlan: z.boolean(),
  maxCost: dollars.nullable(),
  /** Limits the calls whose cost is unknown, which `maxCost` cannot see. */
  maxCalls: z.int().nonnegative().nullable(),
  checkSeconds: z.number().positive().max(MAX_SECONDS),
  /** How long a stream may bring no content. */
  stallSeconds: z.number().positive().max(MAX_SECONDS),
});
export type RunSettings = z.infer<typeof runSettings>;

export const isJudge = ({ errand }: RunSettings): boolean => errand?.tools.includes('submit_verdict') ?? false;

/** What decides where a run's code runs. */
export type RuntimeChoice = Pick<RunSettings, 'domain' | 'embeddedOnly' | 'confinement'>;

export const DEFAULT_SETTINGS: Omit<RunSettings, 'model'> = {
  domain: 'python',
  maxInstructions: 10,
  reviewPlan: false,
  maxCost: 5,
  maxCalls: 500,
  checkSeconds: 60,
  stallSeconds: 300,
};
