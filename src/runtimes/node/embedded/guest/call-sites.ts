// Only V8 hands `Error.prepareStackTrace` its frames, and Express does not load without some. Elsewhere they are blank.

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

export function provideCallSites(): void {
  if (givesFrames()) return;
  Reflect.set(Error, 'captureStackTrace', (target: object): void => {
    const prepare = Reflect.get(Error, 'prepareStackTrace') as Prepare | undefined;
    const value = prepare ? prepare(target, Array<object>(FRAMES).fill(blankFrame)) : new Error().stack;
    Object.defineProperty(target, 'stack', { value, writable: true, configurable: true });
  });
}
