import { withoutByteOrderMark, type Disk } from './disk.ts';
import { nodeError } from './errors.ts';
import { ancestorsOf, folderOf, resolvePath } from './paths.ts';

/** A package.json and its folder. The fields are as the file has them, so of any type. */
export interface PackageScope {
  folder: string;
  file: string;
  fields: Partial<Record<'name' | 'main' | 'type' | 'exports' | 'imports' | 'sideEffects', unknown>>;
}

/** Reads each package.json once, as Node does. */
export class PackageScopes {
  readonly #byFolder = new Map<string, PackageScope | null>();

  constructor(private readonly disk: Disk) {}

  at(folder: string): PackageScope | null {
    if (!this.#byFolder.has(folder)) this.#byFolder.set(folder, this.#read(folder));
    return this.#byFolder.get(folder) ?? null;
  }

  /** The nearest one above a file. */
  around(path: string): PackageScope | null {
    for (const folder of ancestorsOf(folderOf(path))) {
      if (folder.endsWith('/node_modules')) break;
      const scope = this.at(folder);
      if (scope) return scope;
    }
    return null;
  }

  #read(folder: string): PackageScope | null {
    const file = resolvePath(folder, 'package.json');
    if (this.disk.kind(file) !== 'file') return null;
    try {
      const fields: unknown = JSON.parse(withoutByteOrderMark(this.disk.read(file)));
      if (typeof fields !== 'object' || !fields || Array.isArray(fields)) throw new Error('It must hold an object');
      return { folder, file, fields };
    } catch (error) {
      throw nodeError('ERR_INVALID_PACKAGE_CONFIG', `Invalid package config ${file}. ${(error as Error).message}`);
    }
  }
}
