// The file that describes a benchmark to `tabwright bench`. See docs/command-line.md.
import { z } from 'zod';
import { DEFAULT_KIND } from '../../kinds/index.ts';
import { COMMON_KEYS, model, name, word } from '../manifest-parts.ts';
import { METHOD_NAMES } from './methods.ts';
import { DEFAULT_SEEDS, MAX_SEEDS, TASK_KINDS } from './plan.ts';

const task = z.preprocess(
  (given) => (typeof given === 'string' ? { task: given } : given),
  z.strictObject({ task: name, domain: word(TASK_KINDS).default(DEFAULT_KIND.name), hidden_tests: name.optional() }),
);

const humaneval = z.preprocess(
  (given) => (typeof given === 'string' ? { file: given } : given),
  z.strictObject({ file: name, first: z.int().positive().optional() }),
);

export const benchmarkManifest = z.strictObject({
  ...COMMON_KEYS,
  tasks: z.array(task).default([]),
  humaneval: humaneval.optional(),
  methods: z.array(word(METHOD_NAMES)).min(1).default(['l2mac']),
  models: z.array(model).min(1),
  judge: model.optional(),
  seeds: z.int().min(1).max(MAX_SEEDS).default(DEFAULT_SEEDS),
});
export type BenchmarkManifest = z.infer<typeof benchmarkManifest>;
