// From what the user chose, in the form or in a manifest, to an experiment that is ready to run.
import { listed } from '../../util/listed.ts';
import { plural } from '../../util/plural.ts';
import { SCORER_VERSION } from '../../scoring/metrics.ts';
import { repeatedIn, type Agent, type ExperimentLimits } from '../job.ts';
import { kindForLanguage } from '../../kinds/index.ts';
import { admit, stageLibrary, whyNotImportable, type StagingEnvironment } from '../tasks/admission.ts';
import { BUILT_IN_TASKS } from '../tasks/built-in.ts';
import type { BroughtLibrary } from '../tasks/library-folder.ts';
import type { Refusal, TaskSource } from '../tasks/task-folder.ts';
import { countTrials, MAX_TRIALS, readLibraryDocument, type LibraryDocument, type Plan } from './plan.ts';

export interface Choices extends Omit<Plan, 'tasks'> {
  tasks: TaskSource[];
  /** For the tasks that bring no library of their own. */
  library: BroughtLibrary | null;
}

export const countProblems = (tasks: readonly TaskSource[]): number =>
  tasks.reduce((sum, { problems }) => sum + problems.length, 0);

/** Rows of a leaderboard can be compared only if each covers every task. */
function whyNotUsable(task: TaskSource, { conditions, library }: Choices): string | null {
  const mine = task.mine ?? library;
  if (conditions.includes('designed') && task.brief === null) return 'has no brief to design from';
  if (conditions.includes('production') && task.problems.some(({ production }) => production === null))
    return 'has no production library';
  if (conditions.includes('mine') && !mine) return 'needs a library of yours';
  if (conditions.includes('mine') && mine && kindForLanguage(mine.language) !== kindForLanguage(task.language))
    return `is not in the language of ${mine.name}`;
  return null;
}

/** Why this cannot be run, or null. */
export function whyNotRunnable(choices: Choices): string | null {
  const { tasks, conditions, designers, implementers, auditor, revises } = choices;
  const labelsOf = (agents: Agent[]): string[] => agents.map(({ label }) => label);
  if (tasks.length === 0) return 'Choose at least one task.';
  if (conditions.length === 0) return 'Choose at least one condition.';
  if (conditions.includes('designed') && designers.length === 0) return 'A designed library needs a designer.';
  if (implementers.length === 0) return 'Add at least one implementer.';
  if (revises && !(auditor && conditions.includes('designed')))
    return 'Revision needs an auditor and designed libraries.';
  const repeated = [tasks.map(({ name }) => name), conditions, labelsOf(designers), labelsOf(implementers)]
    .map(repeatedIn)
    .find(Boolean);
  if (repeated) return `${repeated} is listed twice.`;
  for (const task of tasks) {
    const lack = whyNotUsable(task, choices);
    if (lack) return `The task ${task.name} ${lack}. Change the tasks or the conditions.`;
  }
  const trials = countTrials(choices, countProblems(tasks));
  return trials > MAX_TRIALS ? `That is ${plural(trials, 'trial')}, and the limit is ${MAX_TRIALS}.` : null;
}

export interface Prepared {
  document: LibraryDocument;
  /** The problems whose libraries or references do not run here, each named as TASK/PROBLEM. */
  leftOut: Refusal[];
}

/** Calls no model. What the experiment needs is left staged. */
export async function prepare(
  choices: Choices,
  limits: ExperimentLimits,
  staging: StagingEnvironment,
  onStep: (text: string) => void,
): Promise<Prepared> {
  const refusal = whyNotRunnable(choices);
  if (refusal) throw new Error(refusal);
  const { tasks: sources, library, ...rest } = choices;
  const plan: Plan = { ...rest, tasks: [] };
  const [notes, leftOut]: [string[], Refusal[]] = [[], []];
  for (const source of sources) {
    onStep(`Preparing ${source.name}`);
    const isTrusted = BUILT_IN_TASKS.some(({ problems }) => source.problems.every((each) => problems.includes(each)));
    const admitted = await admit(source, isTrusted, staging, (name) => onStep(`Checking the reference of ${name}`));
    const { task } = admitted;
    const inTask = ({ name, reason }: Refusal): Refusal => ({ name: `${source.name}/${name}`, reason });
    leftOut.push(...admitted.leftOut.map(inTask));
    const absent = [...source.leftOut, ...admitted.leftOut].map(inTask);
    notes.push(...admitted.notes, ...absent.map(({ name, reason }) => `${name} is left out: ${reason}`));
    if (task.problems.length === 0) continue;
    if (choices.conditions.includes('mine')) task.mine ??= library && stageLibrary(library, staging.staged);
    const failure = task.mine && (await whyNotImportable(task, task.mine, staging));
    if (failure) throw new Error(failure);
    plan.tasks.push(task);
  }
  if (plan.tasks.length === 0)
    throw new Error(`No problem of ${listed(sources.map(({ name }) => name))} can be used. ${notes.at(-1) ?? ''}`);
  const document = { format: 1, kind: 'libraries', scorer: SCORER_VERSION, plan, limits, notes };
  return { document: readLibraryDocument(document), leftOut };
}
