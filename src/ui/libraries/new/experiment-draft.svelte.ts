import { z } from 'zod';
import { agent } from '../../../experiments/job.ts';
import { CONDITIONS, DEFAULT_REPLIES, LIBRARY_USE_BENCH } from '../../../experiments/libraries/plan.ts';
import { PROMPTS } from '../../../experiments/libraries/prompts.ts';
import { readTasks, type Refusal, type TaskSource } from '../../../experiments/tasks/task-folder.ts';
import type { Folder } from '../../../experiments/tree.ts';
import { firstWithSecret, secretIn } from '../../../secrets/index.ts';
import { typedNumber } from '../../app/stored.ts';
import { KeptDraft } from '../../experiments/kept-draft.svelte.ts';
import { usualAgents } from '../../experiments/usual-agents.ts';
import { storedLimits } from '../../experiments/limits.ts';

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
  attempts: typedNumber.catch(3),
  trialReplies: typedNumber.catch(DEFAULT_REPLIES),
  prompt: z.enum(['pressing', 'minimal']).catch('pressing'),
  /** Only those that were edited. */
  prompts: z.partialRecord(z.enum(['pressing', 'minimal', 'none']), z.string()).catch({}),
  limits: storedLimits,
});

const folder = z.object({ name: z.string(), files: z.array(z.tuple([z.string(), z.string()])) });
type OpenedFolder = z.infer<typeof folder>;

const tasksIn = ({ name, files }: OpenedFolder): ReturnType<typeof readTasks> => readTasks(new Map(files), name);

/** A checkout may have an `.env` of its own. No task reads it, so it is not kept. */
const isOfUse = ([path, content]: [string, string]): boolean =>
  /(^|\/)(evaluation|design)\//i.test(path) || !secretIn(path, content)?.isWhole;

/** A newer release may refuse what an older one took. */
function isReadable(opened: OpenedFolder): boolean {
  try {
    return Boolean(tasksIn(opened));
  } catch {
    return false;
  }
}

const opened = z.object({ folders: z.array(folder.refine(isReadable)).catch([]) });

/** The form for a new experiment. Its folders are kept apart, so that large ones do not cost what was typed. */
class ExperimentDraft {
  readonly typed = new KeptDraft('tabwright.experiment-draft', form);
  readonly form = this.typed.value;
  readonly files = new KeptDraft('tabwright-files.experiment', opened, ({ folders }) =>
    firstWithSecret(folders.flatMap(({ files }) => files)),
  );

  readonly #read = $derived(this.files.value.folders.map(tasksIn));
  /** A later one takes the place of an earlier one of the same name. */
  readonly tasks: TaskSource[] = $derived(this.#read.flatMap(({ tasks }) => tasks));
  readonly refused: Refusal[] = $derived(this.#read.at(-1)?.refused ?? []);

  /** Throws for a folder that cannot be read. */
  open(name: string, files: Folder): void {
    const names = readTasks(files, name).tasks.map((task) => task.name);
    const isNeeded = (_: unknown, index: number): boolean =>
      this.#read[index]?.tasks.some((task) => !names.includes(task.name)) ?? false;
    this.files.value.folders = [
      ...this.files.value.folders.filter(isNeeded),
      { name, files: [...files].filter(isOfUse) },
    ];
    if (names.length === 1) this.form.tasks = names;
  }

  closeFolders(): void {
    this.files.value.folders = [];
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
