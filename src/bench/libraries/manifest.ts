// The file that describes an experiment to `tabwright bench`. See docs/command-line.md.
import { z } from 'zod';
import { DEFAULT_LIMITS, experimentLimits } from '../job.ts';
import { readSettings } from '../tasks/settings-files.ts';
import { CONDITIONS, DEFAULT_REPLIES, MAX_ATTEMPTS, MAX_REPLIES } from './plan.ts';

const name = z.string().trim().min(1);
const dollars = z.number().nonnegative();
const word = <const Words extends readonly string[]>(
  words: Words,
): z.ZodPipe<z.ZodString, z.ZodEnum<{ [Word in Words[number]]: Word }>> =>
  z
    .string()
    .toLowerCase()
    .pipe(z.enum(words) as never);

const model = z.strictObject({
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

const task = z.preprocess(
  (given) => (typeof given === 'string' ? { task: given } : given),
  z.strictObject({ task: name, problems: z.array(name).min(1).optional() }),
);

const manifest = z.strictObject({
  title: name.max(200).optional(),
  preset: word(['library-use-bench']).optional(),
  tasks: z.array(task).min(1),
  conditions: z.array(word(CONDITIONS)).min(1).optional(),
  designers: z.array(model).default([]),
  implementers: z.array(model).min(1),
  attempts: z.int().min(1).max(MAX_ATTEMPTS).default(3),
  library: name.optional(),
  prompt: word(['pressing', 'minimal']).optional(),
  prompts: z.strictObject({ with_library: name.optional(), without_library: name.optional() }).default({}),
  trial_replies: z.int().min(1).max(MAX_REPLIES).default(DEFAULT_REPLIES),
  auditor: model.optional(),
  revise: z.boolean().default(false),
  max_cost: experimentLimits.shape.maxCost.default(DEFAULT_LIMITS.maxCost),
  max_calls: experimentLimits.shape.maxCalls.default(DEFAULT_LIMITS.maxCalls),
  concurrency: experimentLimits.shape.concurrency.default(DEFAULT_LIMITS.concurrency),
});
export type Manifest = z.infer<typeof manifest>;

export function readManifest(text: string, file: string): Manifest {
  return readSettings(manifest, text, file);
}
