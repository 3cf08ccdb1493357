import type { PromiseFsClient } from 'isomorphic-git';

export interface MemoryFile {
  bytes: Uint8Array;
  isExecutable: boolean;
}

const missing = (): Promise<never> =>
  Promise.reject(Object.assign(new Error('There is no such file.'), { code: 'ENOENT' }));
const done = (): Promise<void> => Promise.resolve();

/** As much of a file system as isomorphic-git needs to make a repository and check it out once, at the root. */
export function memoryFs(files: Map<string, MemoryFile>): PromiseFsClient {
  const keyOf = (path = ''): string => path.replace(/^(\/|\.(\/|$))+/, '');
  function stat(path: string): Promise<object> {
    const file = files.get(keyOf(path));
    if (!file && !['', '.git'].includes(keyOf(path))) return missing();
    return Promise.resolve({
      ...{ dev: 0, ino: 0, uid: 0, gid: 0, mtimeMs: 0, ctimeMs: 0, size: file?.bytes.length ?? 0 },
      mode: file ? (file.isExecutable ? 0o100755 : 0o100644) : 0o40755,
      isFile: () => file !== undefined,
      isDirectory: () => file === undefined,
      isSymbolicLink: () => false,
    });
  }
  return {
    promises: {
      readFile(path: string, options?: string | { encoding?: string }) {
        const { bytes } = files.get(keyOf(path)) ?? {};
        const isText = typeof options === 'string' || options?.encoding !== undefined;
        return bytes ? Promise.resolve(isText ? new TextDecoder().decode(bytes) : bytes) : missing();
      },
      writeFile(path: string, content: string | Uint8Array, options?: { mode?: number }) {
        const bytes = typeof content === 'string' ? new TextEncoder().encode(content) : content;
        files.set(keyOf(path), { bytes, isExecutable: ((options?.mode ?? 0) & 0o100) !== 0 });
        return done();
      },
      readdir: () => Promise.resolve([]),
      ...{ stat, lstat: stat, mkdir: done, rmdir: done, unlink: done, readlink: missing, symlink: missing },
    },
  };
}
