// V8's stack traces, in Firefox. Express does not load unless `Error.prepareStackTrace` gets frames, if only blank ones.

type Prepare = (error: object, frames: object[]) => unknown;

const FRAMES = 10;

const blankFrame = new Proxy(
  {},
  {
    get: (_, name) => (): unknown =>
      name === 'toString' ? '<anonymous>' : String(name).startsWith('is') ? false : null,
  },
);

function givesFrames(): boolean {
  Reflect.set(Error, 'prepareStackTrace', () => true);
  const stack: unknown = new Error().stack;
  Reflect.deleteProperty(Error, 'prepareStackTrace');
  return stack === true;
}

/** Firefox writes `name@place` for each frame, and leaves the message out. */
function rewriteStacks(): void {
  const own = Object.getOwnPropertyDescriptor(Error.prototype, 'stack');
  if (!own?.get) return;
  Object.defineProperty(Error.prototype, 'stack', {
    ...own,
    get(this: Error): string {
      const frames = String(own.get?.call(this)).replaceAll(
        /^([^@\n]*)@(.*)/gm,
        (_, name: string, place: string) => `    at ${name ? `${name} (${place})` : place}`,
      );
      return `${Error.prototype.toString.call(this)}\n${frames.trimEnd()}`;
    },
  });
}

export function provideCallSites(): void {
  if (givesFrames()) return;
  rewriteStacks();
  Reflect.set(Error, 'captureStackTrace', (target: object): void => {
    const prepare = Reflect.get(Error, 'prepareStackTrace') as Prepare | undefined;
    const value = prepare ? prepare(target, Array<object>(FRAMES).fill(blankFrame)) : new Error().stack;
    Object.defineProperty(target, 'stack', { value, writable: true, configurable: true });
  });
}
