import type { Manifest } from '../manifest.ts';
import type { Supplies } from '../modules/supplies.ts';

export interface TypeSupplies {
  /** The source of TypeScript. */
  compiler: Blob;
  /** Archives of declarations by name, each a JSON object of texts by absolute path. Later ones win. */
  declarations: [name: string, archive: Blob][];
  /** What a tsconfig.json means by not naming `strict`. It is on from TypeScript 6. */
  isStrictByDefault: boolean;
}

export interface LintInput {
  /** By path in the project. A file that lint does not read is empty. */
  files: Map<string, string>;
  /** The code to report on. By default, all. */
  only?: readonly string[];
  manifest: Manifest | null;
  supplies: Supplies;
  /** Null if the project has no TypeScript. */
  types: TypeSupplies | null;
}
