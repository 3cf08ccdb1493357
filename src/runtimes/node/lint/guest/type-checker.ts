import type TypeScript from 'typescript';
import type { LintError } from '../../../../run/check.ts';
import { diskOf } from '../../modules/disk.ts';
import type { Place } from '../../modules/errors.ts';
import { evaluate } from '../../modules/evaluate.ts';
import { PROJECT } from '../../modules/paths.ts';
import type { TypeSupplies } from '../jobs.ts';
import { asRemoved, bundlerConfigurations, isSureOfOption } from './bundler-options.ts';
import { configure, TSCONFIG, type Compiler } from './compiler-options.ts';
import { FILE_START, finding } from './findings.ts';
import { withAdvice, withoutGuesses } from './untyped-imports.ts';

const LIBRARY_FOLDER = '/node_modules/typescript/lib';
const OPTIONS_KEPT = 3;
/** A name that nothing defines, or that a module does not export. */
const MISSING_NAME = [1192, 2304, 2305, 2552, 2614, 2724];

/** The real compiler. Between checks it keeps every file that it has parsed and bound, unless the text has changed. */
export class TypeChecker {
  readonly #archives = new Map<string, [path: string, text: string][]>();
  /** By the options that they were parsed with. */
  readonly #parsed = new Map<string, Map<string, TypeScript.SourceFile>>();

  private constructor(private readonly ts: Compiler) {}

  static async start(compiler: Blob): Promise<TypeChecker> {
    const module = { exports: {} };
    (evaluate(`(function (module) {${await compiler.text()}\n})`, 'typescript') as (module: object) => void)(module);
    return new TypeChecker(module.exports as Compiler);
  }

  /** `files` is the whole project by absolute path, and `all` is the code that may be checked. */
  async check(
    files: ReadonlyMap<string, string>,
    { all: paths, isWanted }: { all: readonly string[]; isWanted: (path: string) => boolean },
    { declarations, isVersion6, isVersion7, bundler }: TypeSupplies,
    packages: readonly string[],
  ): Promise<LintError[]> {
    for (const [name, archive] of declarations)
      if (!this.#archives.has(name))
        this.#archives.set(name, Object.entries(JSON.parse(await archive.text()) as Record<string, string>));
    const declared = declarations.flatMap(([name]) => this.#archives.get(name) ?? []);
    const untyped = bundler?.untyped.map((name): [string, string] => [`/node_modules/${name}/index.js`, '']) ?? [];
    const isHidden = ([path]: [string, string]): boolean => !!bundler?.lacksNodeTypes && path.includes('/@types/node/');
    const disk = diskOf(new Map([...untyped, ...declared.filter((entry) => !isHidden(entry)), ...files]));
    const unparsed = bundler ? paths.flatMap((path) => this.#syntaxErrorsIn(path, disk.read(path))) : [];
    // As with tsc: a file that does not parse would cause false type errors in the others.
    if (unparsed.length > 0) return unparsed.map((error) => this.#report(error));
    const all = bundler
      ? bundlerConfigurations(this.ts, disk, paths, isVersion6)
      : [configure(this.ts, disk, paths, isVersion6)];
    const ofOptions: LintError[] = [];
    const diagnostics = all.flatMap(({ options, roots, errors, onlyNames, own: config }) => {
      if (errors.length > 0) return errors;
      const program = this.#createProgram(
        roots,
        isVersion7 ? { ...options, ignoreDeprecations: undefined } : options,
        disk,
      );
      if (config && bundler && isWanted(config.path)) {
        const found = [...config.errors, ...program.getOptionsDiagnostics()];
        const sure = found.filter((each) => isSureOfOption(each.code, this.#messageOf(each), isVersion6, bundler));
        const reported = sure.map((each) => this.#report(each, config.path));
        ofOptions.push(...(isVersion7 ? reported.map(asRemoved) : reported));
      }
      const own = program.getSourceFiles().filter(({ fileName }) => paths.includes(fileName) && isWanted(fileName));
      const modules = onlyNames
        ? own.filter((file) => roots.includes(file.fileName) && this.ts.isExternalModule(file))
        : own;
      const found = modules.flatMap((file) => program.getSemanticDiagnostics(file));
      return onlyNames ? found.filter(({ code }) => MISSING_NAME.includes(code)) : found;
    });
    const lacking = { packages: bundler?.unavailable ?? packages, mayLackTypes: !bundler?.isExact };
    const sure = withoutGuesses(diagnostics, lacking, (each) => this.#messageOf(each));
    return [...ofOptions, ...sure.map((each) => withAdvice(this.#report(each), bundler?.untyped ?? []))];
  }

  /** The first, since the rest mostly follow from it. */
  #syntaxErrorsIn(path: string, text: string): TypeScript.Diagnostic[] {
    const file = this.ts.createSourceFile(path, text, this.ts.ScriptTarget.Latest);
    return (file as typeof file & { parseDiagnostics: TypeScript.Diagnostic[] }).parseDiagnostics.slice(0, 1);
  }

  #createProgram(
    rootNames: string[],
    options: TypeScript.CompilerOptions,
    disk: ReturnType<typeof diskOf>,
  ): TypeScript.Program {
    const key = JSON.stringify(options);
    const [earlier, parsed] = [this.#parsed.get(key), new Map<string, TypeScript.SourceFile>()];
    this.#parsed.delete(key);
    const [oldest = key] = this.#parsed.set(key, parsed).keys();
    if (this.#parsed.size > OPTIONS_KEPT) this.#parsed.delete(oldest);
    const readFile = (path: string): string | undefined => (disk.kind(path) === 'file' ? disk.read(path) : undefined);
    const host: TypeScript.CompilerHost = {
      getSourceFile: (path, version) => {
        const text = readFile(path);
        if (text === undefined) return undefined;
        const known = earlier?.get(path);
        const file = known?.text === text ? known : this.ts.createSourceFile(path, text, version);
        parsed.set(path, file);
        return file;
      },
      readFile,
      fileExists: (path) => disk.kind(path) === 'file',
      directoryExists: (path) => disk.kind(path.replace(/(?<=.)\/$/, '')) === 'folder',
      getDefaultLibLocation: () => LIBRARY_FOLDER,
      getDefaultLibFileName: () => `${LIBRARY_FOLDER}/${this.ts.getDefaultLibFileName(options)}`,
      getDirectories: (folder) => disk.foldersIn(folder),
      getCurrentDirectory: () => PROJECT,
      getCanonicalFileName: (path) => path,
      useCaseSensitiveFileNames: () => true,
      getNewLine: () => '\n',
      writeFile: () => undefined,
      jsDocParsingMode: this.ts.JSDocParsingMode.ParseForTypeErrors,
    };
    return this.ts.createProgram({ rootNames, options, host });
  }

  #messageOf({ messageText }: TypeScript.Diagnostic): string {
    return this.ts.flattenDiagnosticMessageText(messageText, '\n');
  }

  #report(diagnostic: TypeScript.Diagnostic, config = TSCONFIG): LintError {
    const { file, start = 0, length = 0, code } = diagnostic;
    const placeAt = (source: TypeScript.SourceFile, offset: number): Place => {
      const { line, character } = this.ts.getLineAndCharacterOfPosition(source, offset);
      return { line: line + 1, column: character };
    };
    const span = file ? { start: placeAt(file, start), end: placeAt(file, start + length) } : FILE_START;
    return finding(file?.fileName ?? config, span, `TS${code}`, this.#messageOf(diagnostic));
  }
}
