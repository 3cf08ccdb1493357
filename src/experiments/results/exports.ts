import { toCsv } from '../csv.ts';
import { contenderOf, libraryIn } from './leaderboard.ts';
import { attemptIn, passRateIn, RESULT_FILE, type LdbResult, type TrialRow } from './ldb-result.ts';
import { STRICT_FILE, strictResult } from './strict-result.ts';

export const CSV_FILE = 'trials.csv';

function trialsAsCsv(result: LdbResult): string {
  const rowOf = (trial: TrialRow, revised: boolean): object => {
    const { audit, ...plain } = trial;
    const library = libraryIn(result, trial);
    return {
      ...plain,
      // As on the screen. The result file keeps the public benchmark's meanings.
      attempt: attemptIn(trial, library),
      pass_rate: passRateIn(trial),
      simplicity: trial.capped_simplicity,
      condition: contenderOf(library).condition,
      designer: library.designer ?? library.author?.model,
      revised,
      model_labelled_cause_of_failed_tests: audit?.failed_tests?.cause,
      model_labelled_cause_of_excess_code: audit?.excess_code?.cause,
      uncapped_simplicity: trial.simplicity,
    };
  };
  const rows = [
    ...result.trials.map((trial) => rowOf(trial, false)),
    ...result.revised_trials.map((trial) => rowOf(trial, true)),
  ];
  return toCsv(rows);
}

/** The files for other tools, by name. */
export const EXPORTS: Record<typeof RESULT_FILE | typeof STRICT_FILE | typeof CSV_FILE, (result: LdbResult) => string> =
  {
    [RESULT_FILE]: (result) => `${JSON.stringify(result, null, 1)}\n`,
    [STRICT_FILE]: strictResult,
    [CSV_FILE]: trialsAsCsv,
  };
