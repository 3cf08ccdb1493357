// All that decides what a benchmark finds.
import { z } from 'zod';
import { plural } from '../../util/plural.ts';
import { CODE_KINDS } from '../../kinds/index.ts';
import { MAX_SPEC_LENGTH } from '../../run/spec.ts';
import { agent, experimentLimits, repeatedIn, type ExperimentLimits } from '../job.ts';
import { hiddenTests, whyUnusable } from './hidden-folder.ts';
import { problem } from './humaneval.ts';
import { METHOD_NAMES, METHODS } from './methods.ts';

export const MAX_SEEDS = 100;
export const DEFAULT_SEEDS = 3;
const MAX_RUNS = 20_000;

export const TASK_KINDS = CODE_KINDS.map(({ name }) => name);

/** `domain` names the kind of project, as in a manifest. Job ids are hashed from these keys, so they stay. */
export const specTask = z.object({
  name: z.string(),
  spec: z.string().max(MAX_SPEC_LENGTH),
  domain: z.enum(TASK_KINDS),
  hiddenTests: hiddenTests.optional(),
});
export type SpecTask = z.infer<typeof specTask>;

const plan = z.object({
  tasks: z.array(specTask),
  /** HumanEval's, which count as one more task. */
  problems: z.array(problem),
  methods: z.array(z.enum(METHOD_NAMES)),
  models: z.array(agent),
  /** Repeats of each run. */
  seeds: z.int().min(1).max(MAX_SEEDS),
  judge: agent.nullable(),
  /** The latest first. Their verdicts stand until the judge has given its own. */
  earlierJudges: z.array(agent).optional(),
});
export type BenchmarkPlan = z.infer<typeof plan>;

export const benchmarkDocument = z.object({
  format: z.literal(2),
  kind: z.literal('benchmarks'),
  plan,
  limits: experimentLimits,
});
export type BenchmarkDocument = z.infer<typeof benchmarkDocument>;

/** Without the judge's. */
export function countRuns({ tasks, problems, methods, models, seeds }: BenchmarkPlan): number {
  const samples = methods.reduce((sum, method) => sum + METHODS[method].samples, 0);
  return (tasks.length + problems.length) * samples * models.length * seeds;
}

/** Why this cannot be run, or null. */
export function whyNotRunnable(stated: BenchmarkPlan): string | null {
  const { tasks, problems, methods, models, seeds } = stated;
  if (tasks.length + problems.length === 0) return 'Choose at least one task.';
  if (methods.length === 0) return 'Choose at least one method.';
  if (models.length === 0) return 'Add at least one model.';
  if (!plan.shape.seeds.safeParse(seeds).success) return `Seeds must be a whole number from 1 to ${MAX_SEEDS}.`;
  const lists = [
    tasks.map(({ name }) => name),
    problems.map(({ id }) => id),
    methods,
    models.map(({ label }) => label),
  ];
  const repeated = lists.map(repeatedIn).find(Boolean);
  if (repeated) return `${repeated} is listed twice.`;
  const unusable = tasks.map((task) => task.hiddenTests && whyUnusable(task.hiddenTests, task.name, task.domain));
  const [refusal] = unusable.filter(Boolean);
  if (refusal) return refusal;
  const runs = countRuns(stated);
  return runs > MAX_RUNS ? `That is ${plural(runs, 'run')}, and the limit is ${MAX_RUNS.toLocaleString('en')}.` : null;
}

/** Throws why it cannot be run, before anything is paid for. */
export function newBenchmark(stated: BenchmarkPlan, limits: ExperimentLimits): BenchmarkDocument {
  const refusal = whyNotRunnable(stated);
  if (refusal) throw new Error(refusal);
  return { format: 2, kind: 'benchmarks', plan: stated, limits };
}
