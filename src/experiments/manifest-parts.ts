// What the manifests of both kinds of experiment share.
import { z } from 'zod';
import { DEFAULT_LIMITS, experimentLimits } from './job.ts';

export const name = z.string().trim().min(1);
const dollars = z.number().nonnegative();
export const word = <const Words extends readonly string[]>(
  words: Words,
): z.ZodPipe<z.ZodString, z.ZodEnum<{ [Word in Words[number]]: Word }>> =>
  z
    .string()
    .toLowerCase()
    .pipe(z.enum(words) as never);

export const model = z.strictObject({
  model: name.optional(),
  provider: name.optional(),
  base_url: name.optional(),
  window: z.int().positive().optional(),
  effort: name.optional(),
  label: name.max(80).optional(),
  price: z.strictObject({ input: dollars, cached_input: dollars.optional(), output: dollars }).optional(),
  // Any other name would let a manifest send any secret in the environment to an endpoint of its choosing.
  key_env: z
    .string()
    .regex(/^TABWRIGHT_API_KEY\w*$/, 'it must start with TABWRIGHT_API_KEY')
    .optional(),
});
export type StatedModel = z.infer<typeof model>;

export const COMMON_KEYS = {
  title: name.max(200).optional(),
  max_cost: experimentLimits.shape.maxCost.default(DEFAULT_LIMITS.maxCost),
  max_calls: experimentLimits.shape.maxCalls.default(DEFAULT_LIMITS.maxCalls),
  concurrency: experimentLimits.shape.concurrency.default(DEFAULT_LIMITS.concurrency),
};
