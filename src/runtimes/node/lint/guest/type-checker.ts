import type TypeScript from 'typescript';
import type { LintError } from '../../../../run/check.ts';
import { diskOf, type Disk } from '../../modules/disk.ts';
import type { Place } from '../../modules/errors.ts';
import { evaluate } from '../../modules/evaluate.ts';
import { PROJECT } from '../../modules/paths.ts';
import type { TypeSupplies } from '../jobs.ts';
import { configure, TSCONFIG, type Compiler } from './compiler-options.ts';
import { FILE_START, finding } from './findings.ts';
import { withoutGuesses } from './untyped-imports.ts';

const LIBRARY_FOLDER = '/node_modules/typescript/lib';

/** The real compiler. Between checks it keeps every file that it has parsed and bound, unless the text has changed. */
export class TypeChecker {
  readonly #archives = new Map<string, [path: string, text: string][]>();
  #parsed = new Map<string, TypeScript.SourceFile>();
  #parsedWith = '';

  private constructor(private readonly ts: Compiler) {}

  static async start(compiler: Blob): Promise<TypeChecker> {
    const module = { exports: {} };
    (evaluate(`(function (module) {${await compiler.text()}\n})`, 'typescript') as (module: object) => void)(module);
    return new TypeChecker(module.exports as Compiler);
  }

  /** `files` is the whole project by absolute path, and `all` are its TypeScript files. */
  async check(
    files: ReadonlyMap<string, string>,
    { all: paths, isWanted }: { all: readonly string[]; isWanted: (path: string) => boolean },
    { declarations, isStrictByDefault }: TypeSupplies,
    packages: readonly string[],
  ): Promise<LintError[]> {
    for (const [name, archive] of declarations)
      if (!this.#archives.has(name))
        this.#archives.set(name, Object.entries(JSON.parse(await archive.text()) as Record<string, string>));
    const disk = diskOf(new Map([...declarations.flatMap(([name]) => this.#archives.get(name) ?? []), ...files]));
    const { options, roots, errors } = configure(this.ts, disk, paths, isStrictByDefault);
    if (errors.length > 0) return errors.map((error) => this.#report(error));

    const program = this.#createProgram(roots, options, disk);
    const own = program.getSourceFiles().filter(({ fileName }) => paths.includes(fileName) && isWanted(fileName));
    const diagnostics = own.flatMap((file) => program.getSemanticDiagnostics(file));
    return withoutGuesses(diagnostics, packages, (diagnostic) => this.#messageOf(diagnostic)).map((diagnostic) =>
      this.#report(diagnostic),
    );
  }

  #createProgram(rootNames: string[], options: TypeScript.CompilerOptions, disk: Disk): TypeScript.Program {
    const earlier = this.#parsedWith === JSON.stringify(options) ? this.#parsed : null;
    this.#parsedWith = JSON.stringify(options);
    this.#parsed = new Map();
    const readFile = (path: string): string | undefined => (disk.kind(path) === 'file' ? disk.read(path) : undefined);
    const host: TypeScript.CompilerHost = {
      getSourceFile: (path, version) => {
        const text = readFile(path);
        if (text === undefined) return undefined;
        const known = earlier?.get(path);
        const file = known?.text === text ? known : this.ts.createSourceFile(path, text, version);
        this.#parsed.set(path, file);
        return file;
      },
      readFile,
      fileExists: (path) => disk.kind(path) === 'file',
      directoryExists: (path) => disk.kind(path.replace(/(?<=.)\/$/, '')) === 'folder',
      getDefaultLibLocation: () => LIBRARY_FOLDER,
      getDefaultLibFileName: () => `${LIBRARY_FOLDER}/lib.d.ts`,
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

  #report(diagnostic: TypeScript.Diagnostic): LintError {
    const { file, start = 0, length = 0, code } = diagnostic;
    const placeAt = (source: TypeScript.SourceFile, offset: number): Place => {
      const { line, character } = this.ts.getLineAndCharacterOfPosition(source, offset);
      return { line: line + 1, column: character };
    };
    const span = file ? { start: placeAt(file, start), end: placeAt(file, start + length) } : FILE_START;
    return finding(file?.fileName ?? TSCONFIG, span, `TS${code}`, this.#messageOf(diagnostic));
  }
}
