// From a benchmark's manifest to the benchmark.
import { BUILT_IN_SPECS } from '../../experiments/benchmarks/built-in.ts';
import { forecastBenchmark } from '../../experiments/benchmarks/forecast.ts';
import { readHiddenTests, requireParsable, type HiddenTests } from '../../experiments/benchmarks/hidden-folder.ts';
import type { BenchmarkManifest } from '../../experiments/benchmarks/manifest.ts';
import { newBenchmark, type SpecTask } from '../../experiments/benchmarks/plan.ts';
import { taskNamesOf } from '../../experiments/benchmarks/task-names.ts';
import { folderOf } from '../../experiments/tree.ts';
import type { Syntax } from '../../run/syntax.ts';
import { readSpec } from '../../sharing/spec-file.ts';
import { plural } from '../../util/plural.ts';
import { readProblemFile } from '../experiments/problem-file.ts';
import type { BenchRequest } from './api.ts';
import { agentMaker } from './manifest-agents.ts';
import { limitsOf, type ManifestContext, type Stated } from './stated.ts';
import { decodeFiles } from './transport.ts';

const builtIn = (task: string): SpecTask | undefined => BUILT_IN_SPECS.find(({ name }) => name === task.toLowerCase());

/** The files that the command must read. */
export function benchmarkInputs({ tasks, humaneval }: BenchmarkManifest): string[] {
  const paths = tasks.flatMap(({ task }) => (builtIn(task) ? [] : task));
  const unknown = paths.find((path) => !/[./\\]/.test(path));
  if (unknown !== undefined)
    throw new Error(
      `There is no task ${unknown}. Give a spec’s path, or one of ${BUILT_IN_SPECS.map(({ name }) => name).join(', ')}.`,
    );
  const folders = tasks.flatMap(({ hidden_tests: folder }) => folder ?? []);
  return [...paths, ...folders, ...(humaneval ? [humaneval.file] : [])];
}

function fileAt(path: string, { inputs }: BenchRequest): File {
  const input = inputs.find((each) => each.path === path);
  if (!input?.isFile) throw new Error(`${path} is a folder. Give a file.`);
  return new File([...decodeFiles(input.files).values()] as BlobPart[], input.name);
}

async function hiddenTestsAt(path: string, { inputs }: BenchRequest, syntax: Syntax): Promise<HiddenTests> {
  const input = inputs.find((each) => each.path === path);
  if (!input || input.isFile) throw new Error(`${path} is a file. Give the folder that holds the hidden tests.`);
  const tests = readHiddenTests(folderOf(decodeFiles(input.files)), input.name);
  await requireParsable(tests, syntax);
  return tests;
}

function tasksOf({ tasks }: BenchmarkManifest, request: BenchRequest, syntax: Syntax): Promise<SpecTask[]> {
  const paths = tasks.flatMap(({ task }) => (builtIn(task) ? [] : task));
  const names = taskNamesOf(
    paths,
    tasks.flatMap(({ task }) => builtIn(task)?.name ?? []),
  );
  return Promise.all(
    tasks.map(async ({ task, domain, hidden_tests: folder }) => ({
      ...(builtIn(task) ?? {
        name: names[paths.indexOf(task)] ?? task,
        spec: await readSpec(fileAt(task, request)),
        domain,
      }),
      ...(folder !== undefined && { hiddenTests: await hiddenTestsAt(folder, request, syntax) }),
    })),
  );
}

export async function stateBenchmark(
  manifest: BenchmarkManifest,
  { request, keys }: ManifestContext,
  syntax: Syntax,
): Promise<Stated> {
  const { humaneval, methods, seeds, models, judge } = manifest;
  const tasks = await tasksOf(manifest, request, syntax);
  const problems = humaneval ? (await readProblemFile(fileAt(humaneval.file, request))).slice(0, humaneval.first) : [];
  const agentFor = agentMaker([...models, judge], request, keys);
  const agents = { models: await Promise.all(models.map(agentFor)), judge: judge ? await agentFor(judge) : null };
  const document = newBenchmark({ tasks, problems, methods, seeds, ...agents }, limitsOf(manifest));
  const { runs, cost, unpriced } = forecastBenchmark(document.plan);
  const notes =
    tasks.length > 0 && !judge ? ['There is no judge, so there will be no Features %. One can be added later.'] : [];
  return { document, notes, size: plural(runs, 'run'), cost: unpriced.length > 0 ? null : cost };
}
