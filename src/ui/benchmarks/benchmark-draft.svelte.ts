import { z } from 'zod';
import type { Problem } from '../../experiments/benchmarks/humaneval.ts';
import { METHOD_NAMES } from '../../experiments/benchmarks/methods.ts';
import { DEFAULT_SEEDS, type SpecTask } from '../../experiments/benchmarks/plan.ts';
import { agent } from '../../experiments/job.ts';
import { readStored, writeStored } from '../app/stored.ts';
import { storedLimits } from '../experiments/limits.ts';
import { usualAgents } from '../experiments/usual-agents.ts';

const STORAGE_NAME = 'tabwright.benchmark-draft';

// Each part falls back alone, so that one bad value does not cost the others.
const form = z.object({
  title: z.string().catch(''),
  tasks: z.array(z.string()).catch(['url-shortener']),
  methods: z.array(z.enum(METHOD_NAMES)).catch(['l2mac', 'one-shot']),
  models: z.array(agent).catch(usualAgents),
  judges: z.array(agent).catch(usualAgents),
  seeds: z.number().nullable().catch(DEFAULT_SEEDS),
  limits: storedLimits,
});

/** The form for a new benchmark. All but the opened files outlasts a reload. */
class BenchmarkDraft {
  form = $state(readStored(STORAGE_NAME, form));
  specs = $state<SpecTask[]>([]);
  humaneval = $state.raw<{ name: string; problems: Problem[] } | null>(null);
  /** How many of its problems to use. Null is all. */
  first = $state<number | null>(null);

  save(): void {
    writeStored(STORAGE_NAME, this.form);
  }
}

export const benchmarkDraft = new BenchmarkDraft();
