// An experiment's folder, as the command reads and writes it.
import { base64 } from '@scure/base';
import { BENCHMARK_EXPORTS, describeMeans } from '../../experiments/benchmarks/exports.ts';
import { cellsOf } from '../../experiments/benchmarks/grid.ts';
import { runRowOf } from '../../experiments/benchmarks/table.ts';
import { listJobs, type ExperimentDocument } from '../../experiments/experiment.ts';
import { gridOf } from '../../experiments/libraries/grid.ts';
import type { Results } from '../../experiments/outcomes.ts';
import { EXPORTS } from '../../experiments/results/exports.ts';
import { leaderboard } from '../../experiments/results/leaderboard.ts';
import { tabulate } from '../../experiments/results/tabulate.ts';
import { ExperimentReader } from '../../sharing/experiment-file.ts';
import { describeEstimate } from '../../experiments/results/figures.ts';
import type { EncodedFiles, Report } from './api.ts';

export const idsOf = (document: ExperimentDocument): string[] => listJobs(document).map(({ id }) => id);

/** Writes the files for other tools, and gives the leaderboard as lines. */
export function conclude(
  { kind, plan }: ExperimentDocument,
  results: Results,
  createdAt: number,
  report: Report,
): string[] {
  if (kind === 'benchmarks') {
    const runs = cellsOf(plan).map((cell) => runRowOf(cell, results));
    report({ files: Object.entries(BENCHMARK_EXPORTS).map(([name, write]) => [name, write(runs)]) });
    return describeMeans(runs);
  }
  const result = tabulate(plan, gridOf(plan), results, createdAt);
  report({ files: Object.entries(EXPORTS).map(([name, write]) => [name, write(result)]) });
  return leaderboard(result, result.trials, false).map(({ name, score }) => `${name}: ${describeEstimate(score)}`);
}

export function readerOf(files: EncodedFiles): Promise<ExperimentReader> {
  return ExperimentReader.open(
    new Map(files.map(([path, content]) => [path, () => Promise.resolve(base64.decode(content))])),
  );
}
