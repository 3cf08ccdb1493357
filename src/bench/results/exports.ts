import Papa from 'papaparse';
import { contenderOf, libraryIn } from './leaderboard.ts';
import { RESULT_FILE, type LdbResult, type TrialRow } from './ldb-result.ts';

export const CSV_FILE = 'trials.csv';

function toCsv(result: LdbResult): string {
  const rowOf = (trial: TrialRow, revised: boolean): object => {
    const { audit, ...plain } = trial;
    const library = libraryIn(result, trial);
    return {
      ...plain,
      condition: contenderOf(library).condition,
      designer: library.designer ?? library.author?.model,
      revised,
      model_labelled_cause_of_failed_tests: audit?.failed_tests?.cause,
      model_labelled_cause_of_excess_code: audit?.excess_code?.cause,
    };
  };
  const rows = [
    ...result.trials.map((trial) => rowOf(trial, false)),
    ...result.revised_trials.map((trial) => rowOf(trial, true)),
  ];
  // Without the mark, Excel takes UTF-8 for its local code page.
  return `\uFEFF${Papa.unparse(rows, { escapeFormulae: /^[=+\-@\t\r]/ })}\r\n`;
}

/** The files for other tools, by name. */
export const EXPORTS: Record<typeof RESULT_FILE | typeof CSV_FILE, (result: LdbResult) => string> = {
  [RESULT_FILE]: (result) => `${JSON.stringify(result, null, 1)}\n`,
  [CSV_FILE]: toCsv,
};
