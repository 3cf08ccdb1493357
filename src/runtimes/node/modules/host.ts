import type { Disk } from './disk.ts';

/** The project is at /project on this disk. */
export interface ModuleHost extends Disk {
  /** The CommonJS exports of a built-in module, named without `node:`. Throws if it is not supported. */
  builtin(name: string): object;
  /** The process must not exit before `work` settles. */
  keepAlive<T>(work: Promise<T>): Promise<T>;
}
