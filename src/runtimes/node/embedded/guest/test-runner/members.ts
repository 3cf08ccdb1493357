import type { Callback } from '../errors.ts';
import { loop } from '../event-loop.ts';
import { TestContext } from './context.ts';
import { readDeclaration, type Declaration } from './declaration.ts';
import { within } from './scope.ts';
import { call, CANCELLED, Member, type Observer, type Options } from './tree.ts';

export class Test extends Member {
  readonly context: TestContext = new TestContext(this);
  /** How many assertions and subtests `t.plan` expects, and how many there have been. */
  readonly plan = { expected: this.options.plan, made: 0 };

  constructor(
    name: string,
    parent: Member,
    options: Options,
    private readonly body: Callback,
  ) {
    super(name, parent, options, parent.observer);
  }

  static declare(parent: Member, { name, options, body }: Declaration): Promise<undefined> {
    if (!parent.hasFinished) return parent.add(new Test(name, parent, options, body));
    const late = new Test(name, parent.root, options, body);
    late.cancel('test could not be started because its parent finished');
    return Promise.resolve(undefined);
  }

  addSubtest(args: unknown[]): Promise<undefined> {
    return Test.declare(this, readDeclaration(args));
  }

  protected async run(): Promise<void> {
    if (this.skip) return;
    try {
      for (const hook of this.parentHooks('before', 'beforeEach')) await hook(this.context);
      if (this.hasEnded) return;
      this.isOpen = true;
      loop.owner = this;
      await this.perform((stop) => within(this, () => call(this.body, this.context, stop)));
      const { expected, made } = this.plan;
      if (expected !== undefined && made !== expected)
        this.fail(`plan expected ${expected} assertions but received ${made}`);
    } catch (cause) {
      this.fail(cause);
    }
    this.hasFinished = true;
    for (const hook of [...this.parentHooks('afterEach'), ...this.hooks.after])
      await this.attempt(() => hook(this.context));
    this.context.mock.reset();
  }
}

export class Suite extends Member {
  readonly context = { name: this.name, fullName: this.names.join(' > '), signal: this.signal };
  readonly #declared: Promise<void>;

  constructor(name: string, parent: Member, options: Options, body: Callback) {
    super(name, parent, options, parent.observer);
    this.#declared = this.attempt(() => !this.skip && within(this, () => body.call(this.context, this.context)));
  }

  protected async run(): Promise<void> {
    if (this.skip) return;
    await this.#declared;
    if (this.failure) return;
    await this.attempt(async () => {
      for (const hook of [...this.parentHooks('before'), ...this.hooks.before]) await hook(this.context);
      this.isOpen = true;
      await this.perform(() => this.childrenEnded());
    });
    this.hasFinished = true;
    this.cancelChildren(CANCELLED);
    for (const hook of this.hooks.after) await this.attempt(() => hook(this.context));
  }
}

/** The test file. Its first test waits until the module has been evaluated. */
export class Root extends Member {
  readonly context = { name: this.name, signal: this.signal };
  #isWinding = false;
  #hasBegun = false;

  constructor(
    observer: Observer,
    private readonly onIdle: () => void,
  ) {
    super('<root>', null, {}, observer);
    this.isOpen = true;
    void loop.settled().then(() => {
      this.#hasBegun = true;
      this.startChildren();
    });
  }

  get isBusy(): boolean {
    return this.#isWinding || this.running.size + this.waiting.length > 0;
  }

  protected override startChildren(): void {
    if (!this.#hasBegun) return;
    super.startChildren();
    if (!this.isBusy) void this.run();
  }

  protected async run(): Promise<void> {
    this.#isWinding = true;
    for (const hook of this.hooks.after.splice(0)) await this.attempt(() => hook(this.context));
    this.#isWinding = false;
    this.onIdle();
  }
}
