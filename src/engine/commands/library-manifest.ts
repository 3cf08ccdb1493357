// From a library experiment's manifest to the experiment.
import type { ExperimentDocument } from '../../experiments/experiment.ts';
import type { LibraryManifest as Manifest } from '../../experiments/libraries/manifest.ts';
import { forecast } from '../../experiments/libraries/forecast.ts';
import { LIBRARY_USE_BENCH, type Condition } from '../../experiments/libraries/plan.ts';
import { prepare, type Choices } from '../../experiments/libraries/prepare.ts';
import { PROMPTS } from '../../experiments/libraries/prompts.ts';
import { BUILT_IN_TASKS } from '../../experiments/tasks/built-in.ts';
import { lostPackage } from '../../experiments/tasks/installing.ts';
import { readLibrary } from '../../experiments/tasks/library-folder.ts';
import { readTasks, type TaskSource } from '../../experiments/tasks/task-folder.ts';
import type { Task } from '../../experiments/tasks/task.ts';
import type { StagingEnvironment } from '../../experiments/tasks/admission.ts';
import { folderOf, type Folder } from '../../experiments/tree.ts';
import { plural } from '../../util/plural.ts';
import { listZip, readListed } from '../../sharing/chosen-files.ts';
import type { BenchRequest } from './api.ts';
import { limitsOf, type ManifestContext, type Stated } from './stated.ts';
import { agentMaker } from './manifest-agents.ts';
import { decodeFiles } from './transport.ts';

const builtIn = (task: string): TaskSource | undefined =>
  BUILT_IN_TASKS.find(({ name }) => name === task.toLowerCase());

/** The folders and zips that the command must read. */
export function libraryInputs({ tasks, library }: Manifest): string[] {
  return [...tasks.flatMap(({ task }) => (builtIn(task) ? [] : task)), ...(library === undefined ? [] : [library])];
}

async function open({ inputs }: BenchRequest, path: string): Promise<[Folder, string]> {
  const { name = '', files = [], isFile = false } = inputs.find((input) => input.path === path) ?? {};
  const decoded = decodeFiles(files);
  if (!isFile) return [folderOf(decoded), name];
  const listing = await listZip(new Blob([...decoded.values()] as BlobPart[]), name);
  return [folderOf(await readListed(listing.files, () => true)), listing.name];
}

async function tasksOf(
  { task, problems }: Manifest['tasks'][number],
  { request, report }: ManifestContext,
): Promise<TaskSource[]> {
  const known = builtIn(task);
  const { tasks, refused } = known ? { tasks: [known], refused: [] } : readTasks(...(await open(request, task)));
  const lines = refused.map(({ name, reason }) => `${name} cannot run in a page: ${reason}.`);
  if (tasks.length === 0) throw new Error(lines.join(' '));
  report({ lines });
  if (!problems) return tasks;
  const unknown = problems.find(
    (name) => !tasks.some((each) => each.problems.some((problem) => problem.name === name)),
  );
  if (unknown !== undefined)
    throw new Error(`${request.name}, tasks: ${task} has no problem ${unknown} that can run here.`);
  return tasks
    .map((each) => ({ ...each, leftOut: [], problems: each.problems.filter(({ name }) => problems.includes(name)) }))
    .filter((each) => each.problems.length > 0);
}

async function choicesOf(manifest: Manifest, tasks: TaskSource[], context: ManifestContext): Promise<Choices> {
  const { request, keys } = context;
  const { designers, implementers, auditor, library, attempts, prompts } = manifest;
  const preset = manifest.preset && LIBRARY_USE_BENCH;
  const possible: Record<Condition, boolean> = {
    designed: designers.length > 0,
    production: tasks.every(({ production }) => production.length > 0),
    'no-library': true,
    mine: library !== undefined || tasks.every(({ mine }) => mine),
  };
  const agentFor = agentMaker([...designers, ...implementers, auditor], request, keys);
  return {
    tasks,
    library: library === undefined ? null : readLibrary(...(await open(request, library))),
    conditions:
      manifest.conditions ??
      preset?.conditions ??
      (Object.keys(possible) as Condition[]).filter((each) => possible[each]),
    designers: await Promise.all(designers.map(agentFor)),
    implementers: await Promise.all(implementers.map(agentFor)),
    auditor: auditor ? await agentFor(auditor) : null,
    attempts,
    prompts: {
      withLibrary: prompts.with_library ?? PROMPTS[manifest.prompt ?? preset?.prompt ?? 'pressing'],
      withoutLibrary: prompts.without_library ?? PROMPTS.none,
    },
    trialReplies: manifest.trial_replies,
    revises: manifest.revise,
  };
}

const namesIn = (tasks: readonly Pick<TaskSource | Task, 'name' | 'problems'>[]): string[] =>
  tasks.flatMap((task) => task.problems.map(({ name }) => `${task.name}/${name}`));

/** `begun` is the experiment that the folder holds already. */
export async function stateLibraryExperiment(
  manifest: Manifest,
  context: ManifestContext,
  staging: StagingEnvironment,
  begun: ExperimentDocument | null,
): Promise<Stated> {
  const sources = await Promise.all(manifest.tasks.map((task) => tasksOf(task, context)));
  const choices = await choicesOf(manifest, sources.flat(), context);
  const { document, leftOut } = await prepare(choices, limitsOf(manifest), staging, (line) =>
    context.report({ lines: [line] }),
  );
  const requireAll = (names: string[], why: string): void => {
    const lost = leftOut.find(({ name }) => names.includes(name));
    if (lost) throw new Error(`${lost.name} cannot be used, and ${why}: ${lost.reason}`);
  };
  // By listing problems, shards are sure to agree on what the experiment is, whatever befalls one of them.
  requireAll(namesIn(sources.filter((_, index) => manifest.tasks[index]?.problems).flat()), 'the manifest lists it');
  // A package index that is down for a moment must not take finished trials out of the result.
  const { plan, notes } = document;
  if (begun?.kind === 'libraries') {
    requireAll(namesIn(begun.plan.tasks), 'the experiment in the folder has it');
    const lost = lostPackage(choices.tasks, begun.plan.tasks, plan.tasks);
    if (lost)
      throw new Error(`${lost} cannot be installed now, and the experiment in the folder has it. Try again later.`);
  }
  const { trials, cost, unpriced } = forecast(
    plan,
    plan.tasks.map(({ problems }) => problems.length),
  );
  return { document, notes, size: plural(trials, 'trial'), cost: unpriced.length > 0 ? null : cost };
}
