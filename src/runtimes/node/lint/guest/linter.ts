import type { LintError } from '../../../../run/check.ts';
import { diskOf } from '../../modules/disk.ts';
import { placeOf } from '../../modules/errors.ts';
import { parseFile, parseText } from '../../modules/parse.ts';
import { extensionOf, isTypeScript, PROJECT } from '../../modules/paths.ts';
import { Resolver } from '../../modules/resolver.ts';
import { stripperFrom, type Strip } from '../../modules/stripper.ts';
import { readArchives, withPackages } from '../../modules/supplies.ts';
import type { LintInput } from '../jobs.ts';
import { browserScriptTest } from './browser-scripts.ts';
import { finding } from './findings.ts';
import { filesLoadedBy, ImportChecker } from './imports.ts';
import { jsonErrors } from './json-files.ts';
import { analyse, type SourceFile } from './source-file.ts';
import { TypeChecker } from './type-checker.ts';
import { undefinedNames } from './undefined-names.ts';

const MAX_ERRORS = 1000;
const MANIFEST = `${PROJECT}/package.json`;
const CODE = /\.[cm]?[jt]s$/;
const TSCONFIG = /\/tsconfig[\w.]*\.json$/;
const BUNDLED_CODE = /\.([cm]?[jt]s|[jt]sx)$/;
const NODE_SHEBANG = /^#!.*\bnode\b/;
const DECLARATIONS = /\.d\.[cm]?ts$/;
/** Not written by hand, or perhaps broken on purpose. */
const NOT_LINTED = /\/(node_modules|_*fixtures?_*)\/|^\/project\/(dist|coverage)\/|\.min\.js$/;

function syntaxErrorsFrom(path: string, error: unknown): LintError[] {
  if (!(error instanceof Error)) throw error;
  const code = 'code' in error ? error.code : null;
  // The package.json above the file gets its own report.
  if (code === 'ERR_INVALID_PACKAGE_CONFIG') return [];
  const start = placeOf(error);
  if (!start) throw error;
  const kind = code === 'ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX' ? 'unsupported-typescript' : 'syntax-error';
  return [finding(path, { start }, kind, error.message)];
}

function isCode(path: string, text: string): boolean {
  return extensionOf(path) === '' ? NODE_SHEBANG.test(text) : CODE.test(path) && !DECLARATIONS.test(path);
}

function inOrder(errors: LintError[]): LintError[] {
  return errors.toSorted((a, b) => a.path.localeCompare(b.path) || a.line - b.line || a.column - b.column);
}

/** Finds what Node or the compiler would refuse, without running any of the project. */
export class Linter {
  #strip: Strip | undefined;
  #typeChecker: TypeChecker | undefined;

  async lint({ files: texts, only, manifest, supplies, types, nodeEntries }: LintInput): Promise<LintError[]> {
    const files = new Map([...texts].map(([path, text]) => [`${PROJECT}/${path}`, text]));
    const jsonErrorsIn = (path: string): LintError[] => jsonErrors(path, files.get(path) ?? '{}');
    // Without it, neither the kind of a file nor the packages are known.
    if (files.has(MANIFEST) && !manifest) return jsonErrorsIn(MANIFEST);

    if (supplies.stripper) this.#strip ??= stripperFrom(await supplies.stripper.text());
    const resolver = new Resolver(
      withPackages(diskOf(files), await readArchives(supplies.archives)),
      supplies.declared,
    );
    const paths = [...files.keys()].filter((path) => !NOT_LINTED.test(path));
    const wanted = only && new Set(only.map((path) => `${PROJECT}/${path}`));
    const isWanted = (path: string): boolean => wanted?.has(path) ?? true;
    const isForBrowser = browserScriptTest(files);
    const packages = Object.keys(supplies.declared);

    const strip = this.#strip ?? ((source: string) => source);
    const errors: LintError[] = [];
    const sources = new Map<string, SourceFile>();
    const forNode = new Set(
      nodeEntries?.map((path) => `${PROJECT}/${path}`).filter((path) => files.has(path)) ?? paths,
    );
    for (const path of forNode) {
      const text = files.get(path) ?? '';
      if (!isCode(path, text)) continue;
      try {
        if (nodeEntries || !isForBrowser(path)) {
          const file = analyse(path, parseFile(path, text, resolver.scopes, strip));
          sources.set(path, file);
          if (nodeEntries) for (const other of filesLoadedBy(file, resolver)) if (files.has(other)) forNode.add(other);
        } else parseText(path, isTypeScript(path) ? strip(text, path) : text, null);
      } catch (error) {
        // A bundler compiles what Node can only refuse, such as an enum.
        const counts = ({ code }: LintError): boolean => code === 'syntax-error' || !isForBrowser(path);
        errors.push(...syntaxErrorsFrom(path, error).filter(counts));
      }
    }
    // As with tsc: a file that does not parse would cause false type errors in the others.
    const typesCanBeRead = !errors.some(({ path, code }) => code === 'syntax-error' && isTypeScript(path));
    const own = [...sources].flatMap(([path, file]) => (isWanted(path) ? file : []));

    const imports = new ImportChecker(sources, resolver, manifest?.scripts.build !== undefined);
    for (const file of own) errors.push(...imports.check(file));
    errors.push(...undefinedNames([...sources.values()], packages));
    const isLoadedJson = (path: string): boolean =>
      path.endsWith('/package.json') || (path.endsWith('.json') && imports.reached.has(path));
    errors.push(...paths.filter(isLoadedJson).flatMap(jsonErrorsIn));

    const typed = paths.filter((path) =>
      nodeEntries ? BUNDLED_CODE.test(path) : isTypeScript(path) && !isForBrowser(path),
    );
    if (types && typesCanBeRead && [...typed, ...paths.filter((path) => TSCONFIG.test(path))].some(isWanted)) {
      this.#typeChecker ??= await TypeChecker.start(types.compiler);
      const typeErrors = await this.#typeChecker.check(files, { all: typed, isWanted }, types, packages);
      const reported = new Set(errors.map(({ path, line }) => `${path}:${line}`));
      errors.push(...typeErrors.filter(({ path, line }) => !reported.has(`${path}:${line}`)));
    }
    const isReported = ({ path }: LintError): boolean => path.endsWith('.json') || isWanted(`${PROJECT}/${path}`);
    return inOrder(errors.filter(isReported)).slice(0, MAX_ERRORS);
  }
}
