// Vitest's own worker runs the test file. This is the other end of its wire.
import type { Notify } from '../../../../sandbox/serve-jobs.ts';
import type { ModuleLoader } from '../../../modules/loader.ts';
import { folderOf, PROJECT } from '../../../modules/paths.ts';
import type { Supplies } from '../../../modules/supplies.ts';
import { unsupportedUses } from '../../../modules/unsupported.ts';
import { idsIn, resultOf, unhandledResult, type Task, type TaskError } from '../../../vitest/results.ts';
import type { VitestJob } from '../../jobs.ts';
import { process } from '../builtins/process-object.ts';
import { loop } from '../event-loop.ts';
import { ModuleServer } from './modules.ts';

interface Message {
  /** Of a call: its kind, id, method and arguments. */
  t?: string;
  i?: string;
  m?: string;
  a?: never[];
  __vitest_worker_response__?: true;
  error?: TaskError;
}

interface WorkerState {
  current?: Task;
}

interface VitestWorker {
  init(wire: object): void;
  runBaseTests(method: 'run', state: WorkerState, traces: unknown): Promise<void>;
  setupEnvironment: unknown;
}

export const VITEST_ENV = { TEST: 'true', VITEST: 'true', NODE_ENV: 'test', VITEST_MODE: 'RUN', NO_COLOR: '1' };

/** Loads what needs nothing of the project, so that it can be done ahead of time. */
export async function loadVitest(loader: ModuleLoader, environment: string): Promise<void> {
  await loader.import('vitest/worker');
  // A missing one is Vitest's to report.
  if (environment === 'jsdom') await loader.import('jsdom').catch(() => null);
}

/** Our Vitest only warns of it, from a hook of the test. */
function failWhatIsNotAwaited(): void {
  const warn = console.warn.bind(console);
  console.warn = (...values: unknown[]): void => {
    const [words] =
      /^Promise returned by .*? was not awaited\./.exec(typeof values[0] === 'string' ? values[0] : '') ?? [];
    if (words) throw new Error(words);
    warn(...values);
  };
}

/** Resolves to the number of snapshots that had nothing stored to be compared with. */
export async function runVitest(
  loader: ModuleLoader,
  declared: Supplies['declared'],
  job: VitestJob,
  notify: Notify,
): Promise<number> {
  const path = job.file.slice(PROJECT.length + 1);
  const modules = new ModuleServer(loader, job, declared);
  const unhandled: TaskError[] = [];
  let ids = new Map<Task, string>();
  let unstored = 0;
  const report = (task: Task): void => {
    const result = resultOf(task, ids.get(task) ?? path, path, PROJECT);
    if (result) notify({ result });
  };
  const calls: Partial<Record<string, (...args: never[]) => unknown>> = {
    fetch: (...args: Parameters<ModuleServer['fetch']>) => modules.fetch(...args),
    resolve: (...args: Parameters<ModuleServer['resolve']>) => modules.resolve(...args),
    resolveSnapshotPath: (file: string) => `${folderOf(file)}/__snapshots__${file.slice(folderOf(file).length)}.snap`,
    snapshotSaved: ({ added }: { added: number }) => (unstored += added),
    onCollected: ([file]: [Task]) => (ids = idsIn(file, path)),
    onUnhandledError: (error: unknown) =>
      unhandled.push(typeof error === 'object' && error ? error : { message: String(error) }),
    getCountOfFailedTests: () => 0,
  };

  const listeners = new Set<(message: object) => void>();
  const send = (message: object): void => listeners.forEach((listener) => listener(message));
  let onAnswer = (_: Message): void => undefined;
  async function receive(message: Message): Promise<void> {
    const { t, i, m = '', a = [] } = message;
    if (message.__vitest_worker_response__) onAnswer(message);
    if (t !== 'q') return;
    const answer = await (async () => ({ r: await calls[m]?.(...a) }))().catch((e: unknown) => ({ e }));
    // As a message from another process would, it comes in a later turn of the event loop.
    if (i) loop.io(() => send({ t: 's', i, ...answer }));
  }
  async function ask(request: object): Promise<void> {
    const answered = new Promise<Message>((resolve) => (onAnswer = resolve));
    send({ __vitest_worker_request__: true, ...request });
    const { error } = await answered;
    if (error) unhandled.push(error);
  }

  /** Vitest sends its news in batches, and would never send that of a test that spins. */
  function watchCurrent(state: WorkerState): WorkerState {
    let current: Task | undefined;
    return Object.defineProperty(state, 'current', {
      get: () => current,
      set(task?: Task) {
        // A failure is final only once another task has taken over, since the test may be retried.
        const state = current?.type === 'test' ? current.result?.state : undefined;
        if (current && (state === 'pass' || (state === 'fail' && task !== current))) report(current);
        current = task;
        notify({ running: { id: (task && ids.get(task)) ?? path, path, line: task?.location?.line ?? null } });
      },
    });
  }

  Object.assign(process.env, job.env);
  if (job.needsAwait) failWhatIsNotAwaited();
  const vitest = (await loader.import('vitest/worker')) as VitestWorker;
  vitest.init({
    post: receive,
    on: (listener: (message: object) => void) => listeners.add(listener),
    setup: vitest.setupEnvironment,
    runTests: (state: WorkerState, traces: unknown) => vitest.runBaseTests('run', watchCurrent(state), traces),
  });
  const [environment, ofWorker] = [job.environment, { workerId: 0, poolId: 1 }];
  const context = { environment, config: job.options, pool: 'forks' };
  await ask({ type: 'start', ...ofWorker, options: {}, traces: { enabled: false }, context });
  const files = [{ filepath: job.file, fileTags: [] }];
  if (unhandled.length === 0)
    await ask({ type: 'run', context: { ...ofWorker, environment, files, providedContext: {} } });
  await loop.settled();

  for (const task of ids.keys()) report(task);
  // Catching such an error must not pass for success.
  const [error = ids.size === 0 ? { message: 'Vitest collected nothing.' } : unsupportedUses[0]] = unhandled;
  if (error) notify({ result: unhandledResult(error, path, PROJECT) });
  return unstored;
}
