// An experiment as a folder, or as a zip of one: see docs/sharing.md for its layout.
import { z } from 'zod';
import { hashOf, type Contents } from '../run/contents.ts';
import type { RunEvent } from '../run/events.ts';
import { RUN_FORMAT } from '../run/format.ts';
import { fieldsOf, parseJson } from '../run/json.ts';
import { textOf } from '../run/text-of.ts';
import { validateRun } from './validate.ts';

export const HEAD_FILE = 'experiment.json';
export const RESULTS_FILE = 'results.jsonl';
const RUN = /^runs\/([\da-f]{16})\.jsonl$/;
const CONTENT = /^contents\/([\da-f]{64})$/;

const head = z.object({
  title: z.string().max(200),
  createdAt: z.int().min(0).max(1e15),
  runFormat: z.int().positive(),
  document: z.unknown(),
});
export type ExperimentHead = Omit<z.infer<typeof head>, 'runFormat'>;

export interface ExperimentBundle extends ExperimentHead {
  results: unknown[];
  /** By job. */
  runs: Map<string, RunEvent[]>;
  contents: Contents;
}

type File = [path: string, text: string];

const asLines = (values: readonly unknown[]): string => values.map((value) => `${JSON.stringify(value)}\n`).join('');

export function headFile({ title, createdAt, document }: ExperimentHead): File {
  return [HEAD_FILE, asLines([{ title, createdAt, runFormat: RUN_FORMAT, document }])];
}

// More results, or more of a run's events, are appended to these.
export const resultsFile = (results: readonly unknown[]): File => [RESULTS_FILE, asLines(results)];
export const runFile = (job: string, events: readonly RunEvent[]): File => [`runs/${job}.jsonl`, asLines(events)];

export const contentFiles = (contents: Contents): File[] =>
  [...contents].map(([hash, text]) => [`contents/${hash}`, text]);

export function experimentFiles(bundle: ExperimentBundle): File[] {
  const runs = [...bundle.runs].map(([job, events]) => runFile(job, events));
  return [headFile(bundle), resultsFile(bundle.results), ...runs, ...contentFiles(bundle.contents)];
}

export function readExperiment(files: ReadonlyMap<string, Uint8Array>): ExperimentBundle {
  const headBytes = files.get(HEAD_FILE);
  if (!headBytes) throw new Error(`There is no ${HEAD_FILE}, so this is not an experiment.`);
  const { runFormat, ...rest } = fieldsOf(head, parseJson(textOf(headBytes), HEAD_FILE), HEAD_FILE);
  const lines = textOf(files.get(RESULTS_FILE) ?? '').match(/\S[^\n]*/g) ?? [];
  const results = lines.map((line, index) => parseJson(line, `Line ${index + 1} of ${RESULTS_FILE}`));

  const contents = new Map<string, string>();
  const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
  for (const [path, bytes] of files) {
    const hash = CONTENT.exec(path)?.[1];
    if (hash === undefined) continue;
    const text = decoder.decode(bytes);
    if (hashOf(text) !== hash) throw new Error(`${path} does not match its hash, so it was changed or damaged.`);
    contents.set(hash, text);
  }
  const runs = new Map<string, RunEvent[]>();
  for (const [path, bytes] of files) {
    const job = RUN.exec(path)?.[1];
    try {
      if (job) runs.set(job, validateRun({ format: runFormat, title: '', log: textOf(bytes), contents }).events);
    } catch (error) {
      throw new Error(`${path}: ${(error as Error).message}`, { cause: error });
    }
  }
  return { ...rest, results, runs, contents };
}
