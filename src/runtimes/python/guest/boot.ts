import type { loadPyodide, PyodideAPI } from 'pyodide';
import { info } from 'pyodide/pyodide-lock.json';
import type { BootInput } from '../jobs.ts';
import { sharpenClocks } from './host.ts';

export const MEMORY_LIMIT_MB = 1024;
const DISK_LIMIT_BYTES = 1e9;
const PAGE_BYTES = 65_536;
const NOWHERE = 'https://sandbox.invalid/';

type PyodideOptions = NonNullable<Parameters<typeof loadPyodide>[0]>;

interface Disk {
  FS: {
    write: (
      stream: { node: { mode: number } },
      buffer: unknown,
      offset: number,
      length: number,
      ...rest: unknown[]
    ) => number;
    isFile(mode: number): boolean;
    ErrnoError: new (code: number) => Error;
  };
  ERRNO_CODES: { ENOSPC: number };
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

/** Files live outside WebAssembly's memory, so they need a limit of their own: past it the disk is full. */
function limitDisk(pyodide: PyodideAPI): void {
  const { FS, ERRNO_CODES } = pyodide as unknown as Disk;
  const { write } = FS;
  let written = 0;
  FS.write = (stream, buffer, offset, length, ...rest) => {
    written += FS.isFile(stream.node.mode) ? length : 0;
    if (written > DISK_LIMIT_BYTES) throw new FS.ErrnoError(ERRNO_CODES.ENOSPC);
    return write.call(FS, stream, buffer, offset, length, ...rest);
  };
}

function importBlob<Module>(source: Blob): Promise<Module> {
  return import(
    /* @vite-ignore */ URL.createObjectURL(new Blob([source], { type: 'text/javascript' }))
  ) as Promise<Module>;
}

export async function bootPyodide({ loader, glue, wasm, stdlib }: BootInput): Promise<PyodideAPI> {
  limitMemory();
  sharpenClocks();
  const [{ loadPyodide: load }, { default: createPyodideModule }] = await Promise.all([
    importBlob<{ loadPyodide: typeof loadPyodide }>(loader),
    importBlob<{ default: PyodideOptions['createPyodideModule'] }>(glue),
  ]);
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
      createPyodideModule,
      env: { HOME: '/home/user', PATH: '/usr/bin', PYTHONINSPECT: '' },
      _sysExecutable: '/usr/bin/python',
      stdout: () => undefined,
      stderr: () => undefined,
    });
    limitDisk(pyodide);
    return pyodide;
  } finally {
    globalThis.fetch = blockedFetch;
  }
}
