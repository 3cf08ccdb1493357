// The `t` that a test is given.
import { nodeError } from '../../../modules/errors.ts';
import { assert } from '../builtins/assert.ts';
import { process } from '../builtins/process-object.ts';
import { clearTimeout, setTimeout } from '../builtins/timers.ts';
import { needInteger, type Callback } from '../errors.ts';
import { missing, refuse } from '../missing.ts';
import { MockTracker } from './mocks.ts';
import type { Limits, Member } from './tree.ts';

const ASSERTIONS =
  `deepEqual deepStrictEqual doesNotMatch doesNotReject doesNotThrow equal fail ifError match notDeepEqual
  notDeepStrictEqual notEqual notStrictEqual ok partialDeepStrictEqual rejects strictEqual throws`.split(/\s+/);

interface Test extends Member {
  readonly plan: { expected: number | undefined; made: number };
  addSubtest(args: unknown[]): Promise<undefined>;
}

export class TestContext {
  readonly #test: Test;
  readonly #mock = new MockTracker();
  #assert: object | undefined;

  constructor(test: Test) {
    this.#test = test;
  }

  get name(): string {
    return this.#test.name;
  }

  get fullName(): string {
    return this.#test.names.join(' > ');
  }

  get filePath(): string | undefined {
    return process.argv[1];
  }

  get signal(): AbortSignal {
    return this.#test.signal;
  }

  get passed(): boolean {
    return this.#test.hasFinished && !this.#test.hasFailed;
  }

  get error(): unknown {
    return this.#test.failure ? this.#test.failure.cause : null;
  }

  get mock(): MockTracker {
    return this.#mock;
  }

  get assert(): object {
    const counted = (name: string): Callback => {
      return (...args) => {
        this.#test.plan.made++;
        return (Reflect.get(assert, name) as Callback)(...args);
      };
    };
    return (this.#assert ??= {
      ...Object.fromEntries(ASSERTIONS.map((name) => [name, counted(name)])),
      snapshot: missing('t.assert.snapshot'),
      fileSnapshot: missing('t.assert.fileSnapshot'),
    });
  }

  plan(count: unknown, options?: { wait?: unknown }): void {
    if (this.#test.plan.expected !== undefined) throw nodeError('ERR_TEST_FAILURE', 'cannot set plan more than once');
    if (options?.wait) refuse('t.plan with wait');
    needInteger('count', count, 0);
    this.#test.plan.expected = count;
  }

  test(...args: unknown[]): Promise<undefined> {
    this.#test.plan.made++;
    return this.#test.addSubtest(args);
  }

  skip(reason?: string): void {
    this.#test.skip = reason || true;
  }

  todo(reason?: string): void {
    this.#test.todo = reason || true;
  }

  diagnostic(message: unknown): void {
    process.stdout.write(`# ${String(message)}\n`);
  }

  runOnly(): void {
    // It has an effect only under --test-only.
  }

  before(body: Callback, limits?: Limits): void {
    this.#test.addHook('before', body, limits);
  }

  after(body: Callback, limits?: Limits): void {
    this.#test.addHook('after', body, limits);
  }

  beforeEach(body: Callback, limits?: Limits): void {
    this.#test.addHook('beforeEach', body, limits);
  }

  afterEach(body: Callback, limits?: Limits): void {
    this.#test.addHook('afterEach', body, limits);
  }

  waitFor(condition: Callback, { interval = 50, timeout = 1000 } = {}): Promise<unknown> {
    const { promise, resolve, reject } = Promise.withResolvers<unknown>();
    let cause: unknown;
    let next: unknown;
    const deadline = setTimeout(() => reject(new Error('waitFor() timed out', { cause })), timeout);
    const poll = async (): Promise<void> => {
      try {
        resolve(await condition());
      } catch (error) {
        cause = error;
        if (!deadline._destroyed) next = setTimeout(poll, interval);
      }
    };
    void poll();
    return promise.finally(() => [deadline, next].forEach(clearTimeout));
  }
}
