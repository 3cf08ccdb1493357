// An experiment as a folder, or as a zip of one: see docs/sharing.md for its layout.
import { z } from 'zod';
import type { Contents } from '../run/contents.ts';
import type { RunEvent } from '../run/events.ts';
import { RUN_FORMAT } from '../run/events.ts';
import { formatOf, requireKnownFormat } from '../run/format.ts';
import { fieldsOf, parseJson } from '../util/json.ts';
import { wholeLinesOf } from '../util/json-lines.ts';
import { textOf } from '../util/text-of.ts';
import type { ZipFiles } from './read-zip.ts';
import { asLines, verifiedContent } from './stored-parts.ts';
import { validateLog } from './validate.ts';

export const HEAD_FILE = 'experiment.json';
export const RESULTS_FILE = 'results.jsonl';
const RUN = /^runs\/([\da-f]{16,64})\.jsonl$/;
const CONTENT = /^contents\/([\da-f]{64})$/;

const runPath = (job: string): string => `runs/${job}.jsonl`;
const contentPath = (hash: string): string => `contents/${hash}`;

const headFields = z.object({
  title: z.string().max(200),
  createdAt: z.int().min(0).max(1e15),
  runFormat: z.int().positive(),
  document: z.unknown(),
});
export type ExperimentHead = Omit<z.infer<typeof headFields>, 'runFormat'>;

export interface ExperimentBundle extends ExperimentHead {
  results: unknown[];
  /** By job. */
  runs: Map<string, RunEvent[]>;
  contents: Contents;
}

type File = [path: string, text: string];

export function headFile({ title, createdAt, document }: ExperimentHead): File {
  return [HEAD_FILE, asLines([{ title, createdAt, runFormat: RUN_FORMAT, document }])];
}

// More results, or more of a run's events, are appended to these.
export const resultsFile = (results: readonly unknown[]): File => [RESULTS_FILE, asLines(results)];
export const runFile = (job: string, events: readonly RunEvent[]): File => [runPath(job), asLines(events)];

export const contentFiles = (contents: Contents): File[] =>
  [...contents].map(([hash, text]) => [contentPath(hash), text]);

export function experimentFiles(bundle: ExperimentBundle): File[] {
  const runs = [...bundle.runs].map(([job, events]) => runFile(job, events));
  return [headFile(bundle), resultsFile(bundle.results), ...runs, ...contentFiles(bundle.contents)];
}

/** Reads only what is asked for, so thousands of runs cost nothing until one is opened. Each part is checked as it is read. */
export class ExperimentReader {
  private constructor(
    private readonly files: ZipFiles,
    readonly head: z.infer<typeof headFields>,
  ) {}

  static async open(files: ZipFiles): Promise<ExperimentReader> {
    const bytes = await files.get(HEAD_FILE)?.();
    if (!bytes)
      throw new Error(
        `There is no ${HEAD_FILE}, so this is not an experiment. Open the zip from “Save with all its runs”, or the folder that the command wrote.`,
      );
    const head = fieldsOf(headFields, parseJson(textOf(bytes), HEAD_FILE), HEAD_FILE);
    requireKnownFormat(head.runFormat);
    return new ExperimentReader(files, head);
  }

  async results(): Promise<unknown[]> {
    const lines = wholeLinesOf(textOf((await this.files.get(RESULTS_FILE)?.()) ?? '')).match(/\S[^\n]*/g) ?? [];
    return lines.map((line, index) => parseJson(line, `Line ${index + 1} of ${RESULTS_FILE}`));
  }

  /** Those that have a run. */
  jobs(): Promise<string[]> {
    return Promise.resolve(this.#names(RUN));
  }

  hashes(): string[] {
    return this.#names(CONTENT);
  }

  async events(job: string): Promise<RunEvent[]> {
    const path = runPath(job);
    const log = wholeLinesOf(textOf(await this.#read(path)));
    try {
      return validateLog(log);
    } catch (error) {
      throw new Error(`${path}: ${(error as Error).message}`, { cause: error });
    }
  }

  /** Whether a job's log is stored in an older format than the one that it is read in. */
  async isOutdated(job: string): Promise<boolean> {
    const [first = ''] = /\S[^\n]*/.exec(textOf(await this.#read(runPath(job)))) ?? [];
    return formatOf(parseJson(first, runPath(job))) < RUN_FORMAT;
  }

  readonly content = async (hash: string): Promise<string> => {
    const path = contentPath(hash);
    return verifiedContent(await this.#read(path), hash, path);
  };

  async contents(): Promise<Contents> {
    const contents = new Map<string, string>();
    for (const hash of this.hashes()) contents.set(hash, await this.content(hash));
    return contents;
  }

  #names(pattern: RegExp): string[] {
    return [...this.files.keys()].flatMap((path) => pattern.exec(path)?.[1] ?? []);
  }

  #read(path: string): Promise<Uint8Array> {
    return this.files.get(path)?.() ?? Promise.reject(new Error(`This experiment has no ${path}.`));
  }
}
