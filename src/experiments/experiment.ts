// The two kinds of experiment, as the engine sees them.
import { z } from 'zod';
import { fieldsOf } from '../util/json.ts';
import { cellsOf, jobsOfCell } from './benchmarks/grid.ts';
import { readBenchmarkOutcome } from './benchmarks/outcomes.ts';
import { benchmarkDocument, whyNotRunnable, type BenchmarkDocument } from './benchmarks/plan.ts';
import type { JobResult } from './job.ts';
import { gridOf, jobsIn } from './libraries/grid.ts';
import { readOutcome } from './libraries/outcomes.ts';
import { readLibraryDocument, type LibraryDocument } from './libraries/plan.ts';

/** A library experiment's document has not changed since format 1, and a benchmark's is format 2. */
const EXPERIMENT_FORMAT = 2;

export type ExperimentDocument = LibraryDocument | BenchmarkDocument;

/** The one way in for an experiment, from the database or from a file. */
export function readDocument(stored: unknown, file = 'This experiment'): ExperimentDocument {
  const { format } = fieldsOf(z.object({ format: z.int() }), stored, file);
  if (format > EXPERIMENT_FORMAT)
    throw new Error(`This experiment is in format ${format}, from a newer Tabwright. Update Tabwright to open it.`);
  if (kindOf(stored) === 'libraries') return readLibraryDocument(stored, file);
  const document = fieldsOf(benchmarkDocument, stored, file);
  const refusal = whyNotRunnable(document.plan);
  if (refusal) throw new Error(`${file} cannot be used. ${refusal}`);
  return document;
}

export function kindOf(stored: unknown): ExperimentDocument['kind'] {
  return z.object({ kind: z.literal('benchmarks') }).safeParse(stored).success ? 'benchmarks' : 'libraries';
}

/** In the order that they run. */
export function listJobs(document: ExperimentDocument): { id: string; share: number }[] {
  if (document.kind === 'libraries') return jobsIn(gridOf(document.plan));
  return cellsOf(document.plan).flatMap((cell) => jobsOfCell(cell).map((id) => ({ id, share: cell.share })));
}

export function outcomeReader({ kind }: ExperimentDocument): (result: JobResult) => JobResult {
  return kind === 'libraries' ? readOutcome : readBenchmarkOutcome;
}
