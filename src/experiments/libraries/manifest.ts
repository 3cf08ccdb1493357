// The file that describes a library experiment to `tabwright bench`. See docs/command-line.md.
import { z } from 'zod';
import { COMMON_KEYS, model, name, word } from '../manifest-parts.ts';
import { CONDITIONS, DEFAULT_REPLIES, MAX_ATTEMPTS, MAX_REPLIES } from './plan.ts';

const task = z.preprocess(
  (given) => (typeof given === 'string' ? { task: given } : given),
  z.strictObject({ task: name, problems: z.array(name).min(1).optional() }),
);

export const libraryManifest = z.strictObject({
  ...COMMON_KEYS,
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
});
export type LibraryManifest = z.infer<typeof libraryManifest>;
