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
});
export type Errand = z.infer<typeof errand>;

/** Everything that shapes a run. It is stored and shared with the run, so it never holds a key. */
export const runSettings = z.object({
  domain: z.enum(['python', 'node']),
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
