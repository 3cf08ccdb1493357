import { z } from 'zod';
import { BUILT_IN_SPECS } from '../../experiments/benchmarks/built-in.ts';
import { problem } from '../../experiments/benchmarks/humaneval.ts';
import { METHOD_NAMES } from '../../experiments/benchmarks/methods.ts';
import { DEFAULT_SEEDS, specTask } from '../../experiments/benchmarks/plan.ts';
import { taskNameOf, taskNamesOf } from '../../experiments/benchmarks/task-names.ts';
import { agent } from '../../experiments/job.ts';
import { DEFAULT_KIND } from '../../kinds/index.ts';
import { firstWithSecret } from '../../secrets/index.ts';
import { typedNumber } from '../app/stored.ts';
import { KeptDraft } from '../experiments/kept-draft.svelte.ts';
import { storedLimits } from '../experiments/limits.ts';
import { usualAgents } from '../experiments/usual-agents.ts';

// Each part falls back alone, so that one bad value does not cost the others.
const form = z.object({
  title: z.string().catch(''),
  tasks: z.array(z.string()).catch(['url-shortener']),
  /** How many of HumanEval's problems to use. Null is all. */
  first: typedNumber.catch(null),
  methods: z.array(z.enum(METHOD_NAMES)).catch(['l2mac', 'one-shot']),
  models: z.array(agent).catch(usualAgents),
  judges: z.array(agent).catch(usualAgents),
  seeds: typedNumber.catch(DEFAULT_SEEDS),
  limits: storedLimits,
});

const opened = z.object({
  specs: z.array(specTask).catch([]),
  humaneval: z
    .object({ name: z.string(), problems: z.array(problem) })
    .nullable()
    .catch(null),
});

/** The form for a new benchmark. Its files are kept apart, so that large ones do not cost what was typed. */
class BenchmarkDraft {
  readonly typed = new KeptDraft('tabwright.benchmark-draft', form);
  readonly form = this.typed.value;
  readonly files = new KeptDraft('tabwright-files.benchmark', opened, ({ specs }) =>
    firstWithSecret(specs.flatMap(({ hiddenTests }) => hiddenTests?.files ?? [])),
  );

  /** Each becomes a task, and is chosen. One that is there already is only chosen. */
  addSpecs(given: { file: string; spec: string }[]): void {
    const { specs } = this.files.value;
    const known = given.map(({ file, spec }) =>
      specs.find((task) => task.spec === spec && task.name.includes(taskNameOf(file))),
    );
    const fresh = given.filter((_, index) => !known[index]);
    const names = taskNamesOf(
      fresh.map(({ file }) => file),
      [...BUILT_IN_SPECS, ...specs].map(({ name }) => name),
    );
    specs.push(
      ...fresh.map(({ file, spec }, index) => ({ name: names[index] ?? file, spec, domain: DEFAULT_KIND.name })),
    );
    const chosen = [...known.flatMap((task) => task?.name ?? []), ...names];
    this.form.tasks = [...this.form.tasks.filter((name) => !chosen.includes(name)), ...chosen];
  }

  removeSpec(name: string): void {
    this.files.value.specs = this.files.value.specs.filter((task) => task.name !== name);
  }
}

export const benchmarkDraft = new BenchmarkDraft();
