// SQLite's own WebAssembly build, with its files on this process's disk.
import { resolve } from 'node:path';
import type { Sqlite3Static } from '@sqlite.org/sqlite-wasm';
import { evaluate } from '../../../../modules/evaluate.ts';
import type { Supplies } from '../../../../modules/supplies.ts';
import { native } from '../../natives.ts';
import { fs } from '../fs.ts';

export const VFS = 'process-disk';
const [SHARED, RESERVED, EXCLUSIVE] = [1, 2, 4];
const UNIX_EPOCH_MS = 210_866_760_000_000n;

// Out of reach of a test that mocks `fs`.
const { closeSync, existsSync, fstatSync, ftruncateSync, openSync, readSync, rmSync, writeSync } = fs;

interface OpenFile {
  path: string;
  fd: number;
  lock: number;
  isTemporary: boolean;
}

function addDisk({ capi, wasm, vfs }: Sqlite3Static): void {
  const open = new Map<number, OpenFile>();
  const fileAt = (pointer: number): OpenFile => open.get(pointer) as OpenFile;
  const bytesAt = (pointer: number, length: number): Uint8Array => wasm.heap8u().subarray(pointer, pointer + length);
  const textAt = (pointer: number): string => wasm.cstrToJs(pointer) ?? '';
  const othersLock = (file: OpenFile): number =>
    Math.max(0, ...[...open.values()].map((other) => (other !== file && other.path === file.path ? other.lock : 0)));
  const ok = (_: unknown): number => capi.SQLITE_OK;
  let temporaries = 0;

  const io = new capi.sqlite3_io_methods();
  const disk = new capi.sqlite3_vfs();
  Object.assign(io, { $iVersion: 1 });
  Object.assign(disk, { $iVersion: 2, $szOsFile: 8, $mxPathname: 1024, $zName: wasm.allocCString(VFS, false) });
  const ioMethods = {
    xClose(pointer: number) {
      const { fd, path, isTemporary } = fileAt(pointer);
      closeSync(fd);
      if (isTemporary) rmSync(path, { force: true });
      return ok(open.delete(pointer));
    },
    xRead(pointer: number, target: number, length: number, offset: bigint) {
      const { fd } = fileAt(pointer);
      const bytes = bytesAt(target, length).fill(0);
      const read = Number(offset) < fstatSync(fd).size ? readSync(fd, bytes, 0, length, Number(offset)) : 0;
      return read < length ? capi.SQLITE_IOERR_SHORT_READ : capi.SQLITE_OK;
    },
    xWrite: (pointer: number, source: number, length: number, offset: bigint) =>
      ok(writeSync(fileAt(pointer).fd, bytesAt(source, length).slice(), 0, length, Number(offset))),
    xTruncate(pointer: number, size: bigint) {
      ftruncateSync(fileAt(pointer).fd, Number(size));
      return capi.SQLITE_OK;
    },
    xSync: ok,
    xFileSize: (pointer: number, out: number) => ok(wasm.poke64(out, fstatSync(fileAt(pointer).fd).size)),
    xLock(pointer: number, wanted: number) {
      const file = fileAt(pointer);
      const barredBy = wanted === SHARED ? EXCLUSIVE : wanted === RESERVED ? RESERVED : SHARED;
      return othersLock(file) >= barredBy ? capi.SQLITE_BUSY : ok((file.lock = wanted));
    },
    xUnlock: (pointer: number, level: number) => ok((fileAt(pointer).lock = level)),
    xCheckReservedLock: (pointer: number, out: number) =>
      ok(wasm.poke32(out, Number(othersLock(fileAt(pointer)) >= RESERVED))),
    xFileControl: () => capi.SQLITE_NOTFOUND,
    xSectorSize: () => 4096,
    xDeviceCharacteristics: () => 0,
  };
  const diskMethods = {
    xOpen(_: number, name: number, pointer: number, flags: number, outFlags: number) {
      const path = name ? textAt(name) : `/tmp/sqlite-${++temporaries}`;
      try {
        const mode = flags & capi.SQLITE_OPEN_READONLY ? 'r' : 'r+';
        const fd = openSync(path, flags & capi.SQLITE_OPEN_CREATE && !existsSync(path) ? 'w+' : mode);
        open.set(pointer, { path, fd, lock: 0, isTemporary: (flags & capi.SQLITE_OPEN_DELETEONCLOSE) !== 0 });
      } catch {
        return capi.SQLITE_CANTOPEN;
      }
      if (outFlags) wasm.poke32(outFlags, flags);
      return ok(wasm.pokePtr(pointer, io.pointer));
    },
    xDelete(_: number, name: number) {
      rmSync(textAt(name), { force: true });
      return capi.SQLITE_OK;
    },
    xAccess: (_: number, name: number, __: number, out: number) =>
      ok(wasm.poke32(out, Number(existsSync(textAt(name))))),
    xFullPathname(_: number, name: number, room: number, out: number) {
      const { read, written } = new TextEncoder().encodeInto(`${resolve(textAt(name))}\0`, bytesAt(out, room));
      return read > 0 && written < room ? capi.SQLITE_OK : capi.SQLITE_CANTOPEN;
    },
    xRandomness: (_: number, length: number, out: number) =>
      native.getRandomValues(bytesAt(out, length) as Uint8Array<ArrayBuffer>).length,
    xSleep: () => 0,
    xCurrentTimeInt64: (_: number, out: number) => ok(wasm.poke64(out, UNIX_EPOCH_MS + BigInt(native.Date.now()))),
    xGetLastError: () => 0,
  };
  vfs.installVfs({ io: { struct: io, methods: ioMethods }, vfs: { struct: disk, methods: diskMethods } } as never);
}

export async function startSqlite({ script, wasm }: NonNullable<Supplies['sqlite']>): Promise<Sqlite3Static> {
  const module = await WebAssembly.compile(await wasm.arrayBuffer());
  // It would report each kind of browser storage that it cannot find.
  Object.assign(globalThis, { sqlite3ApiConfig: { warn: () => undefined, error: () => undefined } });
  const start = evaluate(await script.text(), 'sqlite') as (options: object) => Promise<Sqlite3Static>;
  const sqlite = await start({
    instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): void {
      void WebAssembly.instantiate(module, imports).then(receive);
    },
  });
  addDisk(sqlite);
  return sqlite;
}
