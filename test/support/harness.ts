import 'fake-indexeddb/auto';
import { randomUUID } from 'node:crypto';
import type { ModelScript } from './script.ts';
import type { Environment } from '../../src/machine/environment.ts';
import { readFiles } from '../../src/run/contents.ts';
import { hashOf } from '../../src/run/hash.ts';
import type { LeftOut } from '../../src/run/left-out.ts';
import type { Runtime } from '../../src/run/runtime.ts';
import type { Model, ModelRequest } from '../../src/run/model.ts';
import type { InstructionDraft } from '../../src/run/program.ts';
import { findingsOf } from '../../src/run/verdict.ts';
import { summarise } from '../../src/run/report.ts';
import { DEFAULT_SETTINGS, type ModelChoice, type RunSettings } from '../../src/run/settings.ts';
import { openDatabase } from '../../src/storage/database.ts';
import { IndexedDbStore } from '../../src/storage/indexed-db-store.ts';
import { drive } from '../../src/engine/drive.ts';
import { Journal } from '../../src/engine/journal.ts';
import { rememberChecks } from '../../src/engine/remember-checks.ts';
import type { Steering } from '../../src/engine/steering.ts';
import { syntax } from './syntax.ts';
import { toyRuntime } from './toy-runtime.ts';

export const MODEL: ModelChoice = {
  provider: 'custom',
  baseUrl: 'http://127.0.0.1/v1',
  model: 'scripted',
  window: 8192,
  effort: null,
  price: null,
};
export const SETTINGS: RunSettings = { ...DEFAULT_SETTINGS, kind: 'python', model: MODEL };

export async function newStore() {
  return new IndexedDbStore(await openDatabase(randomUUID()));
}

export function scriptedModel(script: ModelScript, requests: ModelRequest[] = []): Model {
  return {
    ask(request) {
      requests.push(request);
      const tools = request.mayCall ? request.tools.map(({ name }) => name) : [];
      const {
        text = '',
        calls = [],
        cutOff = false,
      } = script({ system: request.system, tools, turns: [...request.messages] });
      const reply = {
        text,
        cutOff,
        author: { baseUrl: MODEL.baseUrl, model: MODEL.model },
        calls: calls.map(({ tool, arguments: given }, index) => ({
          id: `call_${request.messages.length}_${index}`,
          name: tool,
          arguments: typeof given === 'string' ? given : JSON.stringify(given),
        })),
      };
      return Promise.resolve({ reply, usage: { input: 1000, cacheRead: 400, cacheWrite: 0, output: 100 }, cost: null });
    },
  };
}

export function environmentFor(journal: Journal, model: Model, changes: Partial<Environment> = {}) {
  return {
    model: () => Promise.resolve(model),
    runtime: toyRuntime(),
    syntax,
    read: journal.read,
    sleep: () => Promise.resolve(),
    onDraft: () => undefined,
    signal: new AbortController().signal,
    ...changes,
  };
}

export async function filesOf(journal: Journal) {
  return Object.fromEntries(await readFiles(journal.state.files, journal.read));
}

export function storedFiles(texts: Record<string, string>) {
  return {
    files: Object.entries(texts).map(([path, text]): [string, string] => [path, hashOf(text)]),
    contents: new Map(Object.values(texts).map((text) => [hashOf(text), text])),
  };
}

interface RunOptions extends Partial<Omit<RunSettings, 'program'>> {
  spec?: string;
  program?: InstructionDraft[];
  /** An existing project. */
  from?: Record<string, string>;
  leftOut?: LeftOut[];
  /** In place of the toy. */
  runtime?: Runtime;
}

/** A stored run that has not been driven yet. */
export async function newRun(
  script: ModelScript,
  { spec = 'Build it.', program, from, leftOut = [], runtime: given, ...settings }: RunOptions = {},
) {
  const store = await newStore();
  const imported = from && { ...storedFiles(from), leftOut };
  const journal = await Journal.start(store, { spec, program, ...imported, settings: { ...SETTINGS, ...settings } });
  const requests: ModelRequest[] = [];
  const runtime = toyRuntime();
  const environment = environmentFor(journal, scriptedModel(script, requests), {
    runtime: rememberChecks(given ?? runtime),
  });
  return {
    store,
    journal,
    requests,
    runtime,
    drive: (until?: () => boolean) => drive(journal, environment, { beforeStep: () => !until?.() }),
    files: () => filesOf(journal),
    summary: () => summarise(journal.state),
    findings: () => findingsOf(journal.state),
    steer: ({ prepare }: Steering) => journal.commit(prepare),
    /** The subjects, or else the messages, of its findings of one kind. */
    found: (kind: string) =>
      findingsOf(journal.state).flatMap((each) => (each.kind === kind ? (each.subject ?? each.message) : [])),
    /** The last message of each request: what the model was told after its reply before. */
    heard: () => requests.map((request) => request.messages.at(-1)?.text ?? ''),
    count: (type: string) => journal.events.filter((event) => event.type === type).length,
  };
}

export async function finishedRun(...parameters: Parameters<typeof newRun>) {
  const run = await newRun(...parameters);
  await run.drive();
  return run;
}
