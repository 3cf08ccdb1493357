import { compile, type Compiled, type CompiledScript } from './compile.ts';
import { withoutByteOrderMark, type Disk } from './disk.ts';
import { nodeError } from './errors.ts';
import type { PackageScopes } from './package-scopes.ts';
import { parseFile } from './parse.ts';
import { isTypeScript } from './paths.ts';
import type { Strip } from './stripper.ts';
import type { Archive } from './supplies.ts';

/** The text between the braces of the module wrapper. */
export function bodyOf({ code }: CompiledScript): string {
  return code.slice(code.indexOf('{') + 1, -1);
}

/** Gives the code and data of files. A file is compiled again only if its text has changed. */
export class Sources {
  readonly #compiled = new Map<string, { text: string; compiled: Compiled }>();

  constructor(
    private readonly disk: Disk,
    private readonly archive: Archive,
    private readonly scopes: PackageScopes,
    private readonly strip: Strip,
  ) {}

  code(path: string): Compiled {
    const packed = this.archive[path];
    if (typeof packed === 'object') return packed;
    if (isTypeScript(path) && path.includes('/node_modules/')) {
      const message = `Stripping types is currently unsupported for files under node_modules, for "${path}"`;
      throw nodeError('ERR_UNSUPPORTED_NODE_MODULES_TYPE_STRIPPING', message);
    }
    const text = this.disk.read(path);
    const known = this.#compiled.get(path);
    if (known?.text === text) return known.compiled;
    const compiled = compile(parseFile(path, text, this.scopes, this.strip));
    this.#compiled.set(path, { text, compiled });
    return compiled;
  }

  json(path: string): unknown {
    const text = withoutByteOrderMark(this.disk.read(path));
    try {
      return JSON.parse(text);
    } catch (error) {
      throw new SyntaxError(`${path}: ${(error as Error).message}`, { cause: error });
    }
  }
}
