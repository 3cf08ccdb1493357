// A reporter for `node --test --test-concurrency=1`, which yields one line of JSON for each notice.
// Node loads it as it is, so it imports only built-in modules and types.
import { relative, resolve, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { inspect, stripVTControlCharacters } from 'node:util';
import type { TestResult } from '../../../../run/check.ts';

const MAX_OUTPUT = 4000;
const MAX_MESSAGE = 300;

interface Failure extends Error {
  failureType?: string;
  exitCode?: number | null;
  signal?: string | null;
}

interface EventData {
  name: string;
  nesting: number;
  file?: string;
  line?: number;
  column?: number;
  message?: string;
  skip?: string | boolean;
  todo?: string | boolean;
  details?: { type?: string; error?: Failure };
}

type Place = Pick<TestResult, 'id' | 'path' | 'line'>;
type Notice = { running: Place | null } | { result: TestResult };

const ROOT = process.cwd();
const ROOT_URL = pathToFileURL(ROOT).href;

function projectPath(file: string): string {
  return relative(ROOT, file).replaceAll(sep, '/');
}

/** Drops Node's own stack frames, and the folder that the project happens to be in. */
function tidy(text: string): string {
  return stripVTControlCharacters(text)
    .replaceAll(`${ROOT_URL}/`, '')
    .replaceAll(`${ROOT}${sep}`, '')
    .replaceAll(/^\s+at .*(?:\bnode:|<anonymous>\)).*?( \{)?$\n?/gm, (_, brace?: string) => (brace ? '{\n' : ''))
    .trim();
}

function oneLine(text: string): string {
  return tidy(text).replaceAll(/\s+/g, ' ').slice(0, MAX_MESSAGE);
}

function describeFailure(failure: Failure): Partial<TestResult> {
  const cause = failure.cause ?? failure.message;
  if (typeof cause === 'string') return { message: oneLine(cause) };
  const isError = cause instanceof Error;
  const message = oneLine(isError ? `${cause.name}: ${cause.message}` : inspect(cause));
  const detail = tidy(isError && cause.stack ? cause.stack : inspect(cause)).slice(0, MAX_OUTPUT);
  const [, path, line] = /^\s+at (?:.*\(|async )?(?!node_modules\/)([^/:()][^:()]*):(\d+):\d+\)?$/m.exec(detail) ?? [];
  return { message, detail, ...(path && { path, line: Number(line) }) };
}

/** The events of one test file's process. */
class FileReport {
  readonly #path: string;
  readonly #idCounts = new Map<string, number>();
  /** Names by depth. Tests are reported in the order of definition, and may start in another. */
  readonly #reported: string[] = [];
  readonly #started: string[] = [];
  #output = '';
  #hasFailedTest = false;
  #exit: Failure | undefined;

  constructor(path: string) {
    this.#path = path;
  }

  get place(): Place {
    return { id: this.#path, path: this.#path, line: null };
  }

  *read(type: string, data: EventData): Generator<Notice> {
    if (type === 'test:stdout' || type === 'test:stderr') this.#print(data.message ?? '');
    // Such as the report of an error thrown after its test had ended.
    if (type === 'test:diagnostic' && data.message?.startsWith('Error:')) this.#print(`${data.message}\n`);
    if (type === 'test:dequeue') yield { running: this.#placeOf(this.#idAt(this.#started, data), data) };
    if (type === 'test:start') this.#idAt(this.#reported, data);
    if (type === 'test:pass' || type === 'test:fail') yield* this.#results(type === 'test:fail', data);
  }

  exited(failure: Failure | undefined): void {
    this.#exit = failure;
  }

  *close(): Generator<Notice> {
    if (!this.#exit || this.#hasFailedTest) return;
    const detail = tidy(this.#output);
    const ending = `The process ended with ${this.#exit.signal ?? `exit code ${String(this.#exit.exitCode)}`}`;
    const message = oneLine(/^\w*Error\b.*/m.exec(detail)?.[0] ?? ending);
    yield { result: { ...this.place, outcome: 'failed', message, detail } };
  }

  #print(text: string): void {
    this.#output = (this.#output + text).slice(-MAX_OUTPUT);
  }

  #idAt(names: string[], { name, nesting }: EventData): string {
    names.splice(nesting, Infinity, name);
    return [this.#path, ...names].join('::');
  }

  #placeOf(id: string, { file, line }: EventData): Place {
    return { id, path: file ? projectPath(file) : this.#path, line: line ?? null };
  }

  *#results(failed: boolean, data: EventData): Generator<Notice> {
    const id = this.#idAt(this.#reported, data);
    const error = data.details?.error;
    const excuse = data.skip ?? data.todo ?? false;
    const isSuite = data.details?.type === 'suite';
    yield { running: this.place };
    if (isSuite && data.skip === undefined && (!failed || error?.failureType === 'subtestsFailed')) return;

    const count = (this.#idCounts.get(id) ?? 0) + 1;
    this.#idCounts.set(id, count);
    const place = this.#placeOf(count > 1 ? `${id} (${count})` : id, data);
    if (excuse !== false) {
      yield { result: { ...place, outcome: 'skipped', ...(excuse !== true && { message: oneLine(excuse) }) } };
    } else if (failed) {
      this.#hasFailedTest = true;
      yield { result: { ...place, outcome: 'failed', ...(error && describeFailure(error)) } };
    } else yield { result: { ...place, outcome: 'passed' } };
  }
}

/** Node reports each file's process as a test of its own, named by its path. */
function standsForFile({ name, nesting, file, line, column }: EventData): boolean {
  return nesting === 0 && line === 1 && column === 1 && typeof name === 'string' && resolve(name) === file;
}

async function* noticesFrom(events: AsyncIterable<{ type: string; data: EventData }>): AsyncGenerator<Notice> {
  let report: FileReport | undefined;
  for await (const { type, data } of events) {
    if (!standsForFile(data)) yield* report?.read(type, data) ?? [];
    else if (type === 'test:complete') report?.exited(data.details?.error);
    else if (type === 'test:dequeue') {
      yield* report?.close() ?? [];
      report = new FileReport(projectPath(resolve(data.name)));
      yield { running: report.place };
    }
  }
  yield* report?.close() ?? [];
  yield { running: null };
}

export default async function* report(events: Parameters<typeof noticesFrom>[0]): AsyncGenerator<string> {
  for await (const notice of noticesFrom(events)) yield `${JSON.stringify(notice)}\n`;
}
