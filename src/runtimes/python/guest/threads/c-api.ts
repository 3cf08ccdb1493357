// The C side of the interpreter, as threads and stacks use it. Addresses are plain numbers.
import { globalName, originalName, type Hook } from '../../hooks.ts';

type CFunction = (...args: (number | bigint)[]) => number;

export interface Linker {
  HEAPU32: Uint32Array;
  wasmTable: WebAssembly.Table;
  addFunction(callable: object, signature: string): number;
  resolveGlobalSymbol(name: string): { sym?: unknown };
  stringToNewUTF8(text: string): number;
}

interface StackSwitching {
  Suspending: new (callable: object) => object;
  promising: (callable: CFunction) => (...args: number[]) => Promise<number>;
}

/** Null where the browser cannot switch stacks. */
export const jspi = 'Suspending' in WebAssembly ? (WebAssembly as unknown as StackSwitching) : null;

const FUNCTIONS = [
  'malloc',
  'free',
  '__errno_location',
  'emscripten_stack_get_base',
  'Py_DecRef',
  'PyErr_SetString',
  'PyEval_SaveThread',
  'PyFloat_AsDouble',
  'PyGILState_GetThisThreadState',
  'PyImport_AddModule',
  'PyObject_CallNoArgs',
  'PyObject_GetAttrString',
  'PyThreadState_GetUnchecked',
  'PyUnstable_ThreadState_SetStackProtection',
] as const;

export class CApi {
  readonly c: Record<(typeof FUNCTIONS)[number], CFunction>;
  readonly stackPointer: WebAssembly.Global<'i32'>;

  constructor(private readonly module: Linker) {
    this.c = Object.fromEntries(FUNCTIONS.map((name) => [name, this.#symbol(name)])) as typeof this.c;
    this.stackPointer = this.#symbol('__stack_pointer') as WebAssembly.Global<'i32'>;
  }

  original(hooked: Hook | number): CFunction {
    return this.#symbol(originalName(hooked)) as CFunction;
  }

  global(name: Parameters<typeof globalName>[0]): WebAssembly.Global<'i32'> {
    return this.#symbol(globalName(name)) as WebAssembly.Global<'i32'>;
  }

  /** `signature` has a letter for the result and for each parameter, as in Emscripten. */
  pointerTo(callable: object, signature: string): number {
    return this.module.addFunction(callable, signature);
  }

  functionAt(pointer: number): CFunction {
    return this.module.wasmTable.get(pointer) as CFunction;
  }

  read(address: number): number {
    return this.module.HEAPU32[address / 4] ?? 0;
  }

  write(address: number, word: number): void {
    this.module.HEAPU32[address / 4] = word;
  }

  withText<Result>(text: string, use: (address: number) => Result): Result {
    const address = this.module.stringToNewUTF8(text);
    try {
      return use(address);
    } finally {
      this.c.free(address);
    }
  }

  /** A borrowed reference to something in a module that has been imported. */
  attribute(moduleName: string, name: string): number {
    const module = this.withText(moduleName, this.c.PyImport_AddModule);
    const value = this.withText(name, (text) => this.c.PyObject_GetAttrString(module, text));
    this.c.Py_DecRef(value);
    return value;
  }

  #symbol(name: string): unknown {
    const { sym } = this.module.resolveGlobalSymbol(name);
    if (!sym) throw new Error(`The interpreter does not export ${name}. Run \`npm run assets\`.`);
    return sym;
  }
}
