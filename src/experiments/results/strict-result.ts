// A result as the public benchmark's own schema wants it, which refuses every key that it does not know.
import { rollup } from 'd3-array';
import { scoreIn, type LdbResult, type LibraryRow, type TrialRow } from './ldb-result.ts';

export const STRICT_FILE = 'strict-ldb-result.json';

const UNKNOWN = 'unknown';
const OUTCOMES = ['finished', 'reanalyze', 'reverify', 'rerun'];
const TYPES = ['design', 'evaluation', 'replay', 'experiment'];

const outcomeIn = ({ outcome }: TrialRow): string => (OUTCOMES.includes(outcome) ? outcome : 'rerun');

function strictAgent({ agent, model, reasoning }: LdbResult['implementors'][string]): object {
  return { agent: agent ?? UNKNOWN, model: model ?? UNKNOWN, reasoning };
}

function strictLibrary({ type, task, attempt, cost, author, incomplete_reason }: LibraryRow): object {
  return { type, task, attempt, cost, author: author && strictAgent(author), incomplete_reason };
}

function strictTrial(trial: TrialRow): object {
  const { capped_simplicity: _capped, audit: _audit, ...shared } = trial;
  // The benchmark has no missing trials: one without a result scores 0, and has a reason.
  return { ...shared, outcome: outcomeIn(trial), score: scoreIn(trial) ?? 0 };
}

const each = <Row>(rows: Record<string, Row>, convert: (row: Row) => object): object =>
  Object.fromEntries(Object.entries(rows).map(([key, row]) => [key, convert(row)]));

export function strictResult({ schema_version, id, meta, implementors, libraries, trials }: LdbResult): string {
  const strict = {
    schema_version,
    id,
    meta: {
      ...meta,
      type: TYPES.find((type) => type === meta.type) ?? 'evaluation',
      started_at: meta.started_at ?? new Date(0).toISOString(),
      repo_commit: meta.repo_commit ?? UNKNOWN,
      tasks_hash: meta.tasks_hash ?? UNKNOWN,
      outcome_counts: Object.fromEntries(rollup(trials, ({ length }) => length, outcomeIn)),
    },
    implementors: each(implementors, strictAgent),
    libraries: each(libraries, strictLibrary),
    trials: trials.map(strictTrial),
  };
  return `${JSON.stringify(strict, (_key, value: unknown) => value ?? undefined, 1)}\n`;
}
