// How a project that a bundler reads is type-checked: as its own tsconfig.json says, and with the types that it declares.
import type TypeScript from 'typescript';
import type { LintError } from '../../../../run/check.ts';
import type { Disk } from '../../modules/disk.ts';
import { folderOf } from '../../modules/paths.ts';
import { packageNameIn } from '../../modules/resolver.ts';
import { BASE_NOT_FOUND, configHost, TSCONFIG, type Compiler, type Configuration } from './compiler-options.ts';

const MAX_CONFIGS = 8;
const TYPES_NOT_FOUND = 2688;
const UNKNOWN_OPTION = [5023, 5024, 5025];
/** An option that is deprecated, removed, or at odds with another. */
const REFUSED_BY_6 = [5090, 5095, 5101, 5102, 5107, 5108, 5109, 5110, 6046];
const JAVASCRIPT = /\.([cm]?js|jsx)$/;
/** These see names that no import brings. */
const NOT_THE_APP = /\.(test|spec|config)\.\w+$|\/(tests?|__\w+__|public|static|journeys)\/|setup/i;

function usualOptions(ts: Compiler): TypeScript.CompilerOptions {
  return {
    target: ts.ScriptTarget.ES2024,
    module: ts.ModuleKind.Preserve,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    jsx: ts.JsxEmit.ReactJSX,
    allowImportingTsExtensions: true,
    noUncheckedSideEffectImports: false,
    types: ['vite/client', 'node'],
    skipLibCheck: true,
    noEmit: true,
  };
}

/** tsconfig.json, and each that it refers to. */
function ownConfigurations(ts: Compiler, disk: Disk, paths: readonly string[], isVersion6: boolean): Configuration[] {
  const found: Configuration[] = [];
  const files = new Set(disk.kind(TSCONFIG) === 'file' ? [TSCONFIG] : []);
  for (const file of files) {
    const read = ts.parseConfigFileTextToJson(file, disk.read(file));
    const parsed = ts.parseJsonConfigFileContent(
      read.config ?? {},
      configHost(ts, disk, paths),
      folderOf(file),
      {},
      file,
    );
    for (const reference of parsed.projectReferences ?? []) {
      const other = ts.resolveProjectReferencePath(reference);
      if (disk.kind(other) === 'file' && files.size < MAX_CONFIGS) files.add(other);
    }
    const earlier = isVersion6 ? {} : { strict: false, noUncheckedSideEffectImports: false, types: ['*'] };
    const base = parsed.errors.some(({ code }) => code === BASE_NOT_FOUND) ? { ...usualOptions(ts), strict: true } : {};
    const options = { ...earlier, ...base, ...parsed.options, skipLibCheck: true, noEmit: true };
    const own = { path: file, errors: parsed.errors };
    found.push({ options, roots: parsed.fileNames, errors: read.error ? [read.error] : [], own });
  }
  return found;
}

/** Whether the project's own `tsc` would complain of an option too. Ours is version 6, and lacks some packages. */
export function isSureOfOption(
  code: number,
  message: string,
  isVersion6: boolean,
  { unavailable }: { unavailable: readonly string[] },
): boolean {
  if (code !== TYPES_NOT_FOUND) return UNKNOWN_OPTION.includes(code) || (isVersion6 && REFUSED_BY_6.includes(code));
  const name = packageNameIn(/'(.*?)'/.exec(message)?.[1] ?? '');
  return !unavailable.includes(name) && !unavailable.includes(`@types/${name}`);
}

/** Our compiler's advice, to silence the warning, does not work in version 7. */
export const asRemoved = (error: LintError): LintError => ({
  ...error,
  message: error.message.replace(/ is deprecated and .*/s, ' has been removed in TypeScript 7.'),
});

/** `paths` is all of the project's code. */
export function bundlerConfigurations(
  ts: Compiler,
  disk: Disk,
  paths: readonly string[],
  isVersion6: boolean,
): Configuration[] {
  const own = ownConfigurations(ts, disk, paths, isVersion6);
  const typed = paths.filter((path) => !JAVASCRIPT.test(path) && !NOT_THE_APP.test(path));
  const scripts = paths.filter((path) => JAVASCRIPT.test(path) && !NOT_THE_APP.test(path));
  const loose = { ...usualOptions(ts), strict: false, allowJs: true, checkJs: true };
  return [
    ...(own.length > 0 ? own : [{ options: usualOptions(ts), roots: typed, errors: [] }]),
    { options: loose, roots: scripts, errors: [], onlyNames: true },
  ].filter(({ roots, errors }) => roots.length + errors.length > 0);
}
