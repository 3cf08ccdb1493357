import type { loadPyodide, PyodideAPI } from 'pyodide';
import { info } from 'pyodide/pyodide-lock.json';
import { PROCESS } from '../images.ts';
import type { BootInput } from '../jobs.ts';
import { sharpenClocks } from './clocks.ts';
import { limitDisk } from './disk.ts';
import { emscriptenOf, type Emscripten } from './emscripten.ts';
import { followTimeZone } from './local-time.ts';
import { gunzip, makeRoom } from './snapshot.ts';
import { watchImports } from './taint.ts';

export const MEMORY_LIMIT_MB = 1024;
const PAGE_BYTES = 65_536;
const NOWHERE = 'https://sandbox.invalid/';

type PyodideOptions = NonNullable<Parameters<typeof loadPyodide>[0]>;

/** Emscripten makes its module out of this same object. */
interface Settings extends Emscripten {
  instantiateWasm: (imports: { env: Record<string, unknown> }, done: unknown) => unknown;
}

export const memory = { bytes: 0, ranOut: false };

/** Makes Python raise MemoryError at our limit, long before the browser would end the process. */
function limitMemory(): void {
  // eslint-disable-next-line @typescript-eslint/unbound-method -- it is called with its receiver below
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages: number): number {
    const bytes = this.buffer.byteLength + pages * PAGE_BYTES;
    memory.ranOut = bytes > MEMORY_LIMIT_MB * 2 ** 20;
    if (memory.ranOut) throw new RangeError('Out of memory');
    memory.bytes = bytes;
    return grow.call(this, pages);
  };
}

function importBlob<Module>(source: Blob): Promise<Module> {
  return import(
    /* @vite-ignore */ URL.createObjectURL(new Blob([source], { type: 'text/javascript' }))
  ) as Promise<Module>;
}

export async function bootPyodide({ loader, glue, wasm, stdlib, snapshot }: BootInput): Promise<PyodideAPI> {
  limitMemory();
  sharpenClocks();
  const [{ loadPyodide: load }, { default: create }, saved] = await Promise.all([
    importBlob<{ loadPyodide: typeof loadPyodide }>(loader),
    importBlob<{ default: (settings: Settings) => Promise<Emscripten> }>(glue),
    snapshot ? gunzip(snapshot.memory) : undefined,
  ]);
  let settleIn: (() => void) | undefined;
  const createModule = async (settings: Settings): Promise<Emscripten> => {
    const { instantiateWasm } = settings;
    settings.instantiateWasm = (imports, done) => {
      followTimeZone(imports.env, settings);
      watchImports(imports.env);
      return instantiateWasm(imports, done);
    };
    const module = await create(settings);
    settleIn = saved && makeRoom(module, saved.byteLength);
    return module;
  };
  // There is no network here, so the two files that Pyodide fetches are answered from what the page sent.
  const blockedFetch = globalThis.fetch;
  globalThis.fetch = (url) => {
    const isWasm = new Request(url).url.endsWith('.wasm');
    return Promise.resolve(new Response(isWasm ? wasm : stdlib, { headers: { 'content-type': 'application/wasm' } }));
  };
  try {
    const pyodide = await load({
      indexURL: NOWHERE,
      packageBaseUrl: NOWHERE,
      lockFileContents: JSON.stringify({ info, packages: {} }),
      createPyodideModule: createModule as unknown as PyodideOptions['createPyodideModule'],
      ...PROCESS,
      _loadSnapshot: saved,
      stdout: () => undefined,
      stderr: () => undefined,
    });
    settleIn?.();
    // Pyodide keeps its options, so this frees the snapshot.
    saved?.transfer(0);
    limitDisk(emscriptenOf(pyodide));
    return pyodide;
  } finally {
    globalThis.fetch = blockedFetch;
  }
}
