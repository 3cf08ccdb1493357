// What a project's tsconfig.json may decide, and what running on Node decides for it.
import type TypeScript from 'typescript';
import type { Disk } from '../../modules/disk.ts';
import { folderOf, PROJECT } from '../../modules/paths.ts';

export type Compiler = typeof TypeScript;

export const TSCONFIG = `${PROJECT}/tsconfig.json`;

/** The options that only make the checks stricter or looser. */
const HONOURED =
  /^(strict.*|noImplicit.*|noUnused.*|noUncheckedIndexedAccess|noFallthroughCasesInSwitch|noPropertyAccessFromIndexSignature|exactOptionalPropertyTypes|useUnknownInCatchVariables|allowUn.*|lib)$/;

export const BASE_NOT_FOUND = 6053;

/** What Node 22 has. As with tsc, the DOM is there unless `lib` leaves it out. */
const LIBRARIES = ['es2024', 'esnext.array', 'esnext.collection', 'esnext.iterator', 'dom'];

/** The compiler's own matching of `include` and `exclude`, which its declarations leave out. */
type MatchFiles = (
  root: string,
  extensions: readonly string[],
  excludes: readonly string[] | undefined,
  includes: readonly string[],
  caseSensitive: boolean,
  currentFolder: string,
  depth: number | undefined,
  entriesOf: (folder: string) => { files: string[]; directories: string[] },
  realPath: (path: string) => string,
) => string[];

export interface Configuration {
  options: TypeScript.CompilerOptions;
  roots: string[];
  errors: TypeScript.Diagnostic[];
  /** The file that it comes from, if `tsc` would read the same options, and what is wrong with them. */
  own?: { path: string; errors: readonly TypeScript.Diagnostic[] };
  /** It is for JavaScript, in which only a name that is not there is sure to be a fault. */
  onlyNames?: boolean;
}

export function configHost(ts: Compiler, disk: Disk, paths: readonly string[]): TypeScript.ParseConfigHost {
  const entriesOf = (folder: string): { files: string[]; directories: string[] } => {
    const inside = paths.filter((path) => path.startsWith(`${folder}/`));
    const nameOf = (path: string): string => path.slice(folder.length + 1).replace(/\/.*/, '');
    return {
      files: inside.filter((path) => folderOf(path) === folder).map(nameOf),
      directories: [...new Set(inside.filter((path) => folderOf(path) !== folder).map(nameOf))],
    };
  };
  const { matchFiles } = ts as Compiler & { matchFiles: MatchFiles };
  return {
    useCaseSensitiveFileNames: true,
    fileExists: (path) => disk.kind(path) === 'file',
    readFile: (path) => (disk.kind(path) === 'file' ? disk.read(path) : undefined),
    readDirectory: (root, extensions, excludes, includes, depth) =>
      matchFiles(root, extensions, excludes, includes, true, PROJECT, depth, entriesOf, (path) => path),
  };
}

function readConfiguration(
  ts: Compiler,
  disk: Disk,
  paths: readonly string[],
  isStrictByDefault: boolean,
): Configuration {
  const read = ts.parseConfigFileTextToJson(TSCONFIG, disk.read(TSCONFIG));
  // Its other complaints are about options that differ between versions, or packages that are not installed.
  const { options, fileNames, errors } = ts.parseJsonConfigFileContent(
    read.config ?? {},
    configHost(ts, disk, paths),
    PROJECT,
  );
  const honoured = Object.entries(options).filter(([name, value]) => HONOURED.test(name) && value !== undefined);
  // The shared configurations that projects extend, such as @tsconfig/node22, are strict.
  const strict = isStrictByDefault || errors.some(({ code }) => code === BASE_NOT_FOUND);
  return {
    options: { strict, ...(Object.fromEntries(honoured) as TypeScript.CompilerOptions) },
    roots: fileNames.filter((path) => paths.includes(path)),
    errors: read.error ? [read.error] : [],
  };
}

/** `paths` are the TypeScript files that may be checked. */
export function configure(
  ts: Compiler,
  disk: Disk,
  paths: readonly string[],
  isStrictByDefault: boolean,
): Configuration {
  const own = disk.kind(TSCONFIG) === 'file' ? readConfiguration(ts, disk, paths, isStrictByDefault) : null;
  return {
    roots: own?.roots.length ? own.roots : [...paths],
    errors: own?.errors ?? [],
    options: {
      strict: true,
      lib: LIBRARIES.map((name) => `lib.${name}.d.ts`),
      ...own?.options,
      target: ts.ScriptTarget.ES2024,
      // Imports are checked by Node's own rules elsewhere, so the compiler gets its most lenient ones.
      module: ts.ModuleKind.Preserve,
      moduleResolution: ts.ModuleResolutionKind.Bundler,
      moduleDetection: ts.ModuleDetectionKind.Force,
      customConditions: ['node'],
      allowImportingTsExtensions: true,
      resolveJsonModule: true,
      noUncheckedSideEffectImports: false,
      // Node keeps an import that is not marked as a type, and then fails to find it.
      verbatimModuleSyntax: true,
      types: ['node'],
      skipLibCheck: true,
      noEmit: true,
    },
  };
}
