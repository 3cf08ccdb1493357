import type { Manifest } from '../manifest.ts';
import type { Supplies } from '../modules/supplies.ts';

export interface TypeSupplies {
  /** The source of TypeScript. */
  compiler: Blob;
  /** Archives of declarations by name, each a JSON object of texts by absolute path. Later ones win. */
  declarations: [name: string, archive: Blob][];
  /** The project's TypeScript may be 6 or later, whose defaults are stricter. */
  isVersion6: boolean;
  /** It is 7 or later, which has removed what 6 deprecates. */
  isVersion7: boolean;
  /** Set if a bundler reads the project, and not Node. */
  bundler: {
    /** It has a tsconfig.json, so tsc will see only the types that it declares. */
    isExact: boolean;
    lacksNodeTypes: boolean;
    /** Packages that are here and have no types. */
    untyped: string[];
    /** Packages of which nothing is known. */
    unavailable: string[];
  } | null;
}

export interface LintInput {
  /** By path in the project. A file that lint does not read is empty. */
  files: Map<string, string>;
  /** The code to report on. By default, all. */
  only?: readonly string[];
  manifest: Manifest | null;
  supplies: Supplies;
  /** Where a bundler reads the project, the scripts that Node runs all the same. */
  nodeEntries: string[] | null;
  /** Null if the compiler has nothing to read. */
  types: TypeSupplies | null;
}
