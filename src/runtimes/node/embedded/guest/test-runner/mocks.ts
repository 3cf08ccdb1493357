import { nodeError } from '../../../modules/errors.ts';
import { needFunction, needInteger, wrongType, type Callback } from '../errors.ts';
import { missing } from '../missing.ts';
import { MockTimers } from './mock-timers.ts';

interface Call {
  arguments: unknown[];
  error: unknown;
  result: unknown;
  stack: Error;
  target: unknown;
  this: unknown;
}

interface MockOptions {
  times?: number;
  getter?: boolean;
  setter?: boolean;
}

class MockFunctionContext {
  #calls: Call[] = [];
  #implementation: Callback;
  readonly #once = new Map<number, Callback>();
  readonly #original: Callback;
  readonly #times: number;
  readonly #putBack: (() => void) | undefined;

  constructor(original: Callback, implementation: Callback, times: number, putBack?: () => void) {
    this.#original = original;
    this.#implementation = implementation;
    this.#times = times;
    this.#putBack = putBack;
  }

  /** Stands in for the original, and records each call. */
  static spy(this: void, context: MockFunctionContext): Callback {
    function record(args: unknown[], target: unknown, self: unknown, invoke: (body: Callback) => unknown): unknown {
      const index = context.#calls.length;
      const body = context.#once.get(index) ?? context.#implementation;
      context.#once.delete(index);
      if (index + 1 === context.#times) context.restore();
      const entry: Call = {
        arguments: args,
        error: undefined,
        result: undefined,
        stack: new Error(),
        target,
        this: self,
      };
      try {
        return (entry.result = invoke(body));
      } catch (error) {
        entry.error = error;
        throw error;
      } finally {
        if (target) entry.this = entry.result;
        context.#calls.push(entry);
      }
    }
    return new Proxy(context.#original, {
      apply: (_, self: unknown, args: unknown[]) => record(args, undefined, self, (body) => body.apply(self, args)),
      construct: (target, args: unknown[], newTarget) =>
        record(args, target, undefined, (body) => Reflect.construct(body, args, newTarget)) as object,
      get: (target, key, receiver) => (key === 'mock' ? context : (Reflect.get(target, key, receiver) as unknown)),
    });
  }

  get calls(): Call[] {
    return [...this.#calls];
  }

  callCount(): number {
    return this.#calls.length;
  }

  mockImplementation(implementation: unknown): void {
    needFunction('implementation', implementation);
    this.#implementation = implementation;
  }

  mockImplementationOnce(implementation: unknown, onCall = this.#calls.length): void {
    needFunction('implementation', implementation);
    needInteger('onCall', onCall, this.#calls.length);
    this.#once.set(onCall, implementation);
  }

  resetCalls(): void {
    this.#calls = [];
  }

  restore(): void {
    if (this.#putBack) this.#putBack();
    else this.#implementation = this.#original;
  }
}

function descriptorOf(object: object | null, name: PropertyKey): PropertyDescriptor | undefined {
  if (!object) return undefined;
  return Object.getOwnPropertyDescriptor(object, name) ?? descriptorOf(Reflect.getPrototypeOf(object), name);
}

/** Splits `(...functions, options?)`. */
function readArguments(args: unknown[]): [(Callback | undefined)[], MockOptions] {
  const options = args.find((arg) => typeof arg === 'object' && arg !== null) as MockOptions | undefined;
  const functions = args.filter((arg) => arg !== options || arg === undefined);
  for (const each of functions) if (each !== undefined) needFunction('implementation', each);
  if (options?.times !== undefined && options.times !== Infinity) needInteger('options.times', options.times, 1);
  return [functions as Callback[], options ?? {}];
}

export class MockTracker {
  readonly timers = new MockTimers();
  #mocks: MockFunctionContext[] = [];

  get property(): unknown {
    return missing('mock.property');
  }

  #track(context: MockFunctionContext): Callback {
    this.#mocks.push(context);
    return MockFunctionContext.spy(context);
  }

  fn(...args: unknown[]): Callback {
    const [[given, implementation], { times = Infinity }] = readArguments(args);
    const original = given ?? function (): void {};
    return this.#track(new MockFunctionContext(original, implementation ?? original, times));
  }

  method(object: unknown, name: PropertyKey, ...args: unknown[]): Callback {
    if (Object(object) !== object) throw wrongType('object', 'of type object', object);
    const [[implementation], { times = Infinity, getter, setter }] = readArguments(args);
    const descriptor = descriptorOf(object as object, name) ?? {};
    const slot = getter ? 'get' : setter ? 'set' : 'value';
    const original = Reflect.get(descriptor, slot) as Callback | undefined;
    if (typeof original !== 'function') {
      const message = `The argument 'methodName' must be a method. Received ${String(original)}`;
      throw nodeError('ERR_INVALID_ARG_VALUE', message, TypeError);
    }
    const putBack = (): void => void Object.defineProperty(object, name, descriptor);
    const spy = this.#track(new MockFunctionContext(original, implementation ?? original, times, putBack));
    Object.defineProperty(object, name, { ...descriptor, [slot]: spy });
    return spy;
  }

  getter(object: unknown, name: PropertyKey, ...args: unknown[]): Callback {
    const [[implementation], options] = readArguments(args);
    return this.method(object, name, implementation, { ...options, getter: true });
  }

  setter(object: unknown, name: PropertyKey, ...args: unknown[]): Callback {
    const [[implementation], options] = readArguments(args);
    return this.method(object, name, implementation, { ...options, setter: true });
  }

  restoreAll(): void {
    for (const context of this.#mocks) context.restore();
  }

  reset(): void {
    this.restoreAll();
    this.timers.reset();
    this.#mocks = [];
  }
}
