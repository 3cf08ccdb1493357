import { z } from 'zod';
import { agent } from '../../../experiments/job.ts';
import { CONDITIONS, DEFAULT_REPLIES, LIBRARY_USE_BENCH } from '../../../experiments/libraries/plan.ts';
import { PROMPTS } from '../../../experiments/libraries/prompts.ts';
import type { Refusal, TaskSource } from '../../../experiments/tasks/task-folder.ts';
import { readStored, writeStored } from '../../app/stored.ts';
import { usualAgents } from '../../experiments/usual-agents.ts';
import { storedLimits } from '../../experiments/limits.ts';

const STORAGE_NAME = 'tabwright.experiment-draft';

// Each part falls back alone, so that one bad value does not cost the others.
const form = z.object({
  title: z.string().catch(''),
  /** A built-in or opened task's name, or the id of one of the user's libraries. */
  tasks: z.array(z.string()).catch(['validation']),
  conditions: z.array(z.enum(CONDITIONS)).catch(['designed', 'production', 'no-library']),
  library: z.string().nullable().catch(null),
  designers: z.array(agent).catch(usualAgents),
  implementers: z.array(agent).catch(usualAgents),
  auditors: z.array(agent).catch([]),
  revises: z.boolean().catch(false),
  attempts: z.number().nullable().catch(3),
  trialReplies: z.number().nullable().catch(DEFAULT_REPLIES),
  prompt: z.enum(['pressing', 'minimal']).catch('pressing'),
  /** Only those that were edited. */
  prompts: z.partialRecord(z.enum(['pressing', 'minimal', 'none']), z.string()).catch({}),
  limits: storedLimits,
});

/** The form for a new experiment. All but the opened folders outlasts a reload. */
class ExperimentDraft {
  form = $state(readStored(STORAGE_NAME, form));
  opened = $state.raw<{ tasks: TaskSource[]; refused: Refusal[] }>({ tasks: [], refused: [] });

  save(): void {
    writeStored(STORAGE_NAME, this.form);
  }

  promptText(name: keyof typeof PROMPTS): string {
    return this.form.prompts[name] ?? PROMPTS[name];
  }

  useLibraryUseBench(): void {
    Object.assign(this.form, { conditions: [...LIBRARY_USE_BENCH.conditions], prompt: LIBRARY_USE_BENCH.prompt });
  }

  useDesignBench(): void {
    Object.assign(this.form, { conditions: ['designed', 'production', 'no-library'], prompt: 'pressing' });
  }

  /** On its own problems if it has any, against no library. */
  useLibrary(id: string, hasProblems: boolean): void {
    const conditions = hasProblems ? ['mine', 'no-library'] : ['mine', 'production', 'no-library'];
    Object.assign(this.form, { library: id, conditions, prompt: 'pressing', tasks: hasProblems ? [id] : [] });
  }
}

export const experimentDraft = new ExperimentDraft();
