// `node:test`, and how it ties a file's tests to the life of the process.
import { process } from '../builtins/process-object.ts';
import { setTimeout } from '../builtins/timers.ts';
import { needFunction } from '../errors.ts';
import { loop } from '../event-loop.ts';
import { die, hasMainFinished, printError } from '../life.ts';
import { readDeclaration } from './declaration.ts';
import { Root, Suite, Test } from './members.ts';
import { MockTracker } from './mocks.ts';
import { currentScope } from './scope.ts';
import { Member, type HookKind, type Limits, type Observer, type Options } from './tree.ts';

const NEVER_SETTLED = 'Promise resolution is still pending but the event loop has already resolved';
/** Node waits for ever for a process that something keeps alive. */
const LINGER_SECONDS = 5;

function endIfLingering(root: Root): void {
  if (root.isBusy || !hasMainFinished()) return;
  const interval = loop.timers.all.some(({ repeats, keepsAlive }) => repeats && keepsAlive);
  const cause = [...loop.holds.values(), ...(interval ? ['a setInterval timer'] : [])][0];
  if (cause) die(`Error: The tests have ended, and ${cause} keeps the process alive, so Node would never exit.`);
}

function startRoot(observer: Observer): Root {
  const root: Root = new Root(observer, () => {
    if (root.failure) printError(root.failure.cause);
    if (root.hasFailed) process.exitCode = 1;
    root.failure = null;
    setTimeout(() => endIfLingering(root), LINGER_SECONDS * 1000).unref();
  });
  const blame = (error: unknown): void => {
    const { owner } = loop;
    if (owner instanceof Member && owner !== root && !owner.hasEnded) {
      owner.interrupt(error);
      return;
    }
    if (owner instanceof Member && owner !== root)
      printError(`Error: "${owner.name}" raised an error after it had ended.`);
    printError(error);
    process.exitCode = 1;
  };
  process.on('uncaughtException', blame).on('unhandledRejection', blame);
  process.on('beforeExit', () => root.isBusy && root.cancel(NEVER_SETTLED));
  process.on('exit', (code) => {
    if (root.isBusy && code === 0) printError('Error: The process exited before its tests had ended.');
    if ((root.isBusy || root.hasFailed) && code === 0) process.exitCode = 1;
  });
  return root;
}

export function nodeTest(observer: Observer): object {
  let root: Root | undefined;
  const parent = (): Member => (currentScope() as Member | null) ?? (root ??= startRoot(observer));

  function withVariants(declare: (args: unknown[], implied?: Options) => Promise<undefined>): object {
    return Object.assign((...args: unknown[]) => declare(args), {
      skip: (...args: unknown[]) => declare(args, { skip: true }),
      todo: (...args: unknown[]) => declare(args, { todo: true }),
      only: (...args: unknown[]) => declare(args),
    });
  }
  /** A suite's tests start only when its function has ended, so awaiting one there must not wait. */
  const awaitable = (owner: Member, ended: Promise<undefined>): Promise<undefined> =>
    owner instanceof Suite ? Promise.resolve(undefined) : ended;

  const test = withVariants((args, implied) => {
    const owner = parent();
    return awaitable(owner, Test.declare(owner, readDeclaration(args, implied)));
  });
  const suite = withVariants((args, implied) => {
    const owner = parent();
    const { name, options, body } = readDeclaration(args, implied);
    return awaitable(owner, owner.add(new Suite(name, owner, options, body)));
  });
  const hook = (kind: HookKind) => (body: unknown, limits?: Limits) => {
    needFunction('fn', body);
    parent().addHook(kind, body, limits);
  };
  return Object.assign(test, {
    test,
    it: test,
    suite,
    describe: suite,
    before: hook('before'),
    after: hook('after'),
    beforeEach: hook('beforeEach'),
    afterEach: hook('afterEach'),
    mock: new MockTracker(),
  });
}
