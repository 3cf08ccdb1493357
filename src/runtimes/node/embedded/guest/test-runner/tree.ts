// What tests, suites and the file share: children that take turns, hooks, a time limit and one verdict.
import { positionOf, type Position } from '../../../modules/evaluate.ts';
import { unsupportedUses } from '../../../modules/unsupported.ts';
import { clearTimeout, setTimeout } from '../builtins/timers.ts';
import type { Callback } from '../errors.ts';
import { loop } from '../event-loop.ts';
import { within } from './scope.ts';

export type HookKind = 'before' | 'after' | 'beforeEach' | 'afterEach';
export type Excuse = string | boolean | undefined;

export interface Limits {
  timeout?: number;
  signal?: AbortSignal;
}

export interface Options extends Limits {
  skip?: Excuse;
  todo?: Excuse;
  plan?: number;
  concurrency?: number | boolean;
}

export interface Observer {
  /** Whether the test or suite of these names is to run. */
  wants(names: string[]): boolean;
  started(member: Member): void;
  ended(member: Member): void;
}

export const CANCELLED = 'test did not finish before its parent and was cancelled';

/** Calls `stop` when time is up or the signal fires. The timer alone keeps no process alive. */
function limit({ timeout = Infinity, signal }: Limits, stop: (cause: unknown) => void): () => void {
  const timer = timeout < 2 ** 31 && setTimeout(() => stop(`test timed out after ${timeout}ms`), timeout).unref();
  const abort = (): void => stop(signal?.reason);
  if (signal?.aborted) abort();
  signal?.addEventListener('abort', abort);
  return () => {
    clearTimeout(timer);
    signal?.removeEventListener('abort', abort);
  };
}

/** Calls a test's or a hook's function, which ends by returning, or else by calling its second argument. */
export function call(body: Callback, context: object, fail: (cause: unknown) => void): unknown {
  if (body.length !== 2) return body.call(context, context);
  let calls = 0;
  const { promise, resolve, reject } = Promise.withResolvers<undefined>();
  const result = body.call(context, context, (error: unknown) => {
    if (++calls > 1) fail('callback invoked multiple times');
    else if (error) reject(error);
    else resolve(undefined);
  });
  if (!(result instanceof Promise)) return promise;
  fail('passed a callback but also returned a Promise');
  return result;
}

export abstract class Member {
  skip: Excuse;
  todo: Excuse;
  failure: { cause: unknown } | null = null;
  failedChildren = 0;
  /** Its verdict is fixed, though hooks may still be running. */
  hasFinished = false;
  hasEnded = false;
  readonly position: Position | null = positionOf(new Error());
  readonly observer: Observer;
  protected readonly aborter = new AbortController();
  protected readonly hooks: Record<HookKind, ((context: object) => Promise<void>)[]> = {
    before: [],
    after: [],
    beforeEach: [],
    afterEach: [],
  };
  protected readonly waiting: Member[] = [];
  protected readonly running = new Set<Member>();
  protected isOpen = false;
  readonly #timeout: number;
  readonly #concurrency: number;
  readonly #ending = Promise.withResolvers<undefined>();
  /** Each ends one wait of this member's early. */
  readonly #interrupts = new Set<(cause: unknown) => void>();
  #whenIdle: (() => void) | null = null;

  abstract readonly context: object;

  constructor(
    readonly name: string,
    readonly parent: Member | null,
    protected readonly options: Options,
    observer: Observer,
  ) {
    const { skip, todo, timeout, concurrency } = options;
    this.observer = observer;
    this.skip = skip;
    this.todo = todo ?? (parent?.todo ? true : undefined);
    this.#timeout = timeout ?? (parent ? parent.#timeout : Infinity);
    const inherited = parent ? parent.#concurrency : 1;
    this.#concurrency = concurrency === true ? Infinity : concurrency === false ? 1 : (concurrency ?? inherited);
  }

  get names(): string[] {
    return this.parent ? [...this.parent.names, this.name] : [];
  }

  get root(): Member {
    return this.parent?.root ?? this;
  }

  get signal(): AbortSignal {
    return this.aborter.signal;
  }

  get hasFailed(): boolean {
    return this.failure !== null || this.failedChildren > 0;
  }

  get isExcused(): boolean {
    return Boolean(this.skip) || Boolean(this.todo);
  }

  /** Resolves when the child has ended, however it did. */
  add(child: Member): Promise<undefined> {
    if (!this.observer.wants(child.names)) return Promise.resolve(undefined);
    this.waiting.push(child);
    this.startChildren();
    return child.#ending.promise;
  }

  addHook(kind: HookKind, body: Callback, limits: Limits = {}): void {
    const run = (context: object): Promise<void> =>
      this.#wait(limits, (stop) => within(this, () => call(body, context, stop)));
    if (kind !== 'before') return void this.hooks[kind].push(run);
    // It runs once, and at once if this has begun. Whoever awaits it gets its error.
    let once: Promise<void> | undefined;
    const hook = (): Promise<void> => (once ??= run(this.context));
    this.hooks.before.push(hook);
    if (this.isOpen) hook().catch(() => undefined);
  }

  /** Fails it, and stops waiting for whatever it is doing. */
  interrupt(cause: unknown): void {
    this.fail(cause);
    for (const stop of this.#interrupts) stop(cause);
  }

  /** Fails all that has not finished, from the innermost on. */
  cancel(cause: string): void {
    this.cancelChildren(cause);
    if (!this.hasFinished) this.fail(cause);
    if (this.#interrupts.size > 0) this.interrupt(cause);
    this.end();
  }

  protected abstract run(): Promise<void>;

  protected fail(cause: unknown): void {
    this.failure ??= { cause };
  }

  protected async attempt(work: () => unknown): Promise<void> {
    try {
      await work();
    } catch (cause) {
      this.fail(cause);
    }
  }

  /** Waits for the member's own work, within its time limit. */
  protected perform(work: (stop: (cause: unknown) => void) => Promise<unknown>): Promise<void> {
    return this.#wait({ ...this.options, timeout: this.#timeout }, work);
  }

  #wait(limits: Limits, work: (stop: (cause: unknown) => void) => Promise<unknown>): Promise<void> {
    const { promise, resolve, reject } = Promise.withResolvers<unknown>();
    const release = limit(limits, reject);
    this.#interrupts.add(reject);
    if (!limits.signal?.aborted) work(reject).then(resolve, reject);
    return promise
      .then(() => undefined)
      .finally(() => {
        release();
        this.#interrupts.delete(reject);
      });
  }

  protected hooksFor(kind: HookKind): ((context: object) => Promise<void>)[] {
    const inherited = kind.endsWith('Each') ? (this.parent?.hooksFor(kind) ?? []) : [];
    return kind === 'afterEach' ? [...this.hooks[kind], ...inherited] : [...inherited, ...this.hooks[kind]];
  }

  protected parentHooks(...kinds: HookKind[]): ((context: object) => Promise<void>)[] {
    return kinds.flatMap((kind) => this.parent?.hooksFor(kind) ?? []);
  }

  protected startChildren(): void {
    while (this.isOpen && this.running.size < this.#concurrency) {
      const child = this.waiting.shift();
      if (!child) break;
      this.running.add(child);
      void child.#live();
    }
    if (this.running.size + this.waiting.length === 0) this.#whenIdle?.();
  }

  protected childrenEnded(): Promise<void> {
    return new Promise((resolve) => {
      this.#whenIdle = resolve;
      this.startChildren();
    });
  }

  protected cancelChildren(cause: string): void {
    for (const child of [...this.running, ...this.waiting.splice(0)]) child.cancel(cause);
  }

  async #live(): Promise<void> {
    const earlierUses = unsupportedUses.length;
    loop.owner = this;
    this.observer.started(this);
    await this.run();
    // Catching the error must not turn something that never ran into a pass.
    const [unsupported] = unsupportedUses.splice(earlierUses);
    if (unsupported) this.failure = { cause: unsupported };
    this.end();
  }

  protected end(): void {
    const { parent } = this;
    if (this.hasEnded || !parent) return;
    this.hasFinished = this.hasEnded = true;
    this.isOpen = false;
    this.cancelChildren(CANCELLED);
    if (this.hasFailed && !this.isExcused) parent.failedChildren++;
    this.observer.ended(this);
    this.aborter.abort();
    // What it left behind is laid at its door before the next one starts.
    void loop.settled().then(() => {
      loop.owner = parent;
      parent.running.delete(this);
      this.#ending.resolve(undefined);
      parent.startChildren();
    });
  }
}
