// An experiment's folder, as the command reads and writes it.
import { base64 } from '@scure/base';
import { BENCHMARK_EXPORTS, describeMeans } from '../../bench/benchmarks/exports.ts';
import { cellsOf } from '../../bench/benchmarks/grid.ts';
import { runRowOf } from '../../bench/benchmarks/table.ts';
import { listJobs, type ExperimentDocument } from '../../bench/experiment.ts';
import { gridOf } from '../../bench/libraries/grid.ts';
import type { Results } from '../../bench/outcomes.ts';
import { EXPORTS } from '../../bench/results/exports.ts';
import { leaderboard } from '../../bench/results/leaderboard.ts';
import { tabulate } from '../../bench/results/tabulate.ts';
import { ExperimentReader } from '../../sharing/experiment-file.ts';
import { describeEstimate } from '../libraries/results/figures.ts';
import type { EncodedFiles } from './api.ts';
import { report } from './transport.ts';

export const idsOf = (document: ExperimentDocument): string[] => listJobs(document).map(({ id }) => id);

/** Writes the files for other tools, and gives the leaderboard as lines. */
export function conclude({ kind, plan }: ExperimentDocument, results: Results, createdAt: number): string[] {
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
