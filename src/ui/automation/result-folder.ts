// An experiment's folder, as the command reads and writes it.
import { base64 } from '@scure/base';
import { gridOf, jobsIn } from '../../bench/libraries/grid.ts';
import type { Results } from '../../bench/libraries/outcomes.ts';
import type { ExperimentDocument } from '../../bench/libraries/plan.ts';
import { EXPORTS } from '../../bench/results/exports.ts';
import { leaderboard } from '../../bench/results/leaderboard.ts';
import { tabulate } from '../../bench/results/tabulate.ts';
import { ExperimentReader } from '../../sharing/experiment-file.ts';
import { describeEstimate } from '../libraries/results/figures.ts';
import type { EncodedFiles } from './api.ts';
import { report } from './transport.ts';

export const idsOf = ({ plan }: ExperimentDocument): string[] => jobsIn(gridOf(plan)).map(({ id }) => id);

/** Writes the files for other tools, and gives the leaderboard as lines. */
export function conclude({ plan }: ExperimentDocument, results: Results, createdAt: number): string[] {
  const result = tabulate(plan, gridOf(plan), results, createdAt);
  report({ files: Object.entries(EXPORTS).map(([name, write]) => [name, write(result)]) });
  return leaderboard(result, result.trials, false).map(({ name, score }) => `${name}: ${describeEstimate(score)}`);
}

export function readerOf(files: EncodedFiles): Promise<ExperimentReader> {
  return ExperimentReader.open(
    new Map(files.map(([path, content]) => [path, () => Promise.resolve(base64.decode(content))])),
  );
}
