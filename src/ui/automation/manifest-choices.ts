// What a manifest's names stand for: models, tasks and the user's library.
import type { Manifest, StatedModel } from '../../bench/libraries/manifest.ts';
import { LIBRARY_USE_BENCH, type Agent, type Condition } from '../../bench/libraries/plan.ts';
import type { Choices } from '../../bench/libraries/prepare.ts';
import { PROMPTS } from '../../bench/libraries/prompts.ts';
import { BUILT_IN_TASKS } from '../../bench/tasks/built-in.ts';
import { readLibrary } from '../../bench/tasks/library-folder.ts';
import { readTasks, type TaskSource } from '../../bench/tasks/task-folder.ts';
import { folderOf, type Folder } from '../../bench/tree.ts';
import { listZip, readListed } from '../../sharing/chosen-files.ts';
import type { BenchRequest } from './api.ts';
import { chooseModel, endpointOf } from './choose-model.ts';
import { decodeFiles, report } from './transport.ts';

const DEFAULT_KEY = 'TABWRIGHT_API_KEY';

const builtIn = (task: string): TaskSource | undefined =>
  BUILT_IN_TASKS.find(({ name }) => name === task.toLowerCase());

/** The folders and zips that the command must read. */
export function pathsIn({ tasks, library }: Manifest): string[] {
  return [...tasks.flatMap(({ task }) => (builtIn(task) ? [] : task)), ...(library === undefined ? [] : [library])];
}

async function open({ inputs }: BenchRequest, path: string): Promise<[Folder, string]> {
  const { name = '', files = [], isZip = false } = inputs.find((input) => input.path === path) ?? {};
  const decoded = decodeFiles(files);
  if (!isZip) return [folderOf(decoded), name];
  const listing = await listZip(new Blob([...decoded.values()] as BlobPart[]), name);
  return [folderOf(await readListed(listing.files, () => true)), listing.name];
}

async function tasksOf({ task, problems }: Manifest['tasks'][number], request: BenchRequest): Promise<TaskSource[]> {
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

function agentMaker(
  { designers, implementers, auditor }: Manifest,
  { keys }: BenchRequest,
): (stated: StatedModel) => Promise<Agent> {
  const terms = { provider: 'provider', baseUrl: 'base_url', model: 'model', key: DEFAULT_KEY };
  const hostOf = ({ provider, base_url }: StatedModel): string =>
    new URL(endpointOf({ provider, baseUrl: base_url }, terms).baseUrl).hostname;
  const hosts = new Set(
    [...designers, ...implementers, ...(auditor ? [auditor] : [])].filter(({ key_env }) => !key_env).map(hostOf),
  );
  if (keys[DEFAULT_KEY] && hosts.size > 1)
    throw new Error(
      `${DEFAULT_KEY} would go to ${[...hosts].join(' and ')}. Give each its own variable, with key_env.`,
    );

  return async ({ base_url: baseUrl, key_env: key = DEFAULT_KEY, label, price, ...rest }) => {
    const choice = await chooseModel({ ...rest, baseUrl, key: keys[key] ?? '' }, { ...terms, key });
    if (price)
      choice.price = {
        input: price.input,
        cacheRead: price.cached_input ?? price.input,
        cacheWrite: price.input,
        output: price.output,
      };
    return { label: label ?? choice.model, choice };
  };
}

export async function choicesOf(manifest: Manifest, request: BenchRequest): Promise<Choices> {
  const { designers, implementers, auditor, library, attempts, prompts } = manifest;
  const preset = manifest.preset && LIBRARY_USE_BENCH;
  const tasks = (await Promise.all(manifest.tasks.map((task) => tasksOf(task, request)))).flat();
  const possible: Record<Condition, boolean> = {
    designed: designers.length > 0,
    production: tasks.every(({ production }) => production.length > 0),
    'no-library': true,
    mine: library !== undefined || tasks.every(({ mine }) => mine),
  };
  const agentFor = agentMaker(manifest, request);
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
