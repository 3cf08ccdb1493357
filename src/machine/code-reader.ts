// Reads a project's code through the Syntax adapter, and each version of a file only once.
import { isBinary } from '../run/binary.ts';
import type { LintError } from '../run/check.ts';
import { changedPaths, type FileTree, type ReadContent } from '../run/contents.ts';
import { MAX_FILE_LENGTH, MAX_FILES } from '../run/paths.ts';
import type { DeclaredTest, Outline, Surface, Syntax } from '../run/syntax.ts';
import { Recent } from '../util/recent.ts';
import { isForTests, isSetAside, type Layout } from './layout.ts';

const TEST_FILES_KEPT = 3000;
const NAMED_AS_HELPER = /support|testing|(test|spec)[-_]?(util|help)|assert|matcher/i;
const TEST_LIBRARY = /^(node:)?(assert|test|vitest|pytest|unittest)\b/;
const CODE = /\.(py|[cm]?[jt]s|[jt]sx)$/i;

export const isCode = (path: string): boolean => CODE.test(path);

/** Code whose signatures tell a model something. */
export const isWorthOutlining = (path: string): boolean =>
  isCode(path) && !isSetAside(path) && !/\.config\.\w+$/.test(path);

class Memory {
  readonly outlines = new Recent<Outline | null>(2 * MAX_FILES);
  readonly surfaces = new Recent<Surface | null>(MAX_FILES);
  readonly errors = new Recent<LintError[] | null>(2 * MAX_FILES);
  readonly tests = new Recent<DeclaredTest[] | null>(TEST_FILES_KEPT);
}
const memories = new WeakMap<Syntax, Memory>();

/** What an import of this file would call it. */
export const stemOf = (path: string): string => path.replace(/(\/(__init__|index))?\.\w+$/, '').replace(/.*\//, '');

/** Among files of one name, those that an import most likely means: the ones on its path, and then the closest. */
function nearest(candidates: readonly string[], importer: string, named: readonly string[]): readonly string[] {
  if (candidates.length < 2) return candidates;
  const own = importer.split('/');
  const ranks = candidates.map((path) => {
    const folders = path.split('/').slice(0, -1);
    const parting = folders.findIndex((folder, index) => folder !== own[index]);
    const isReachable = parting < 0 || folders.slice(parting).every((folder) => named.includes(folder));
    return isReachable ? folders.length : -1;
  });
  const best = ranks.reduce((most, rank) => Math.max(most, rank), 0);
  return candidates.filter((_, index) => ranks[index] === best);
}

/** node:test allows two tests of one name, and they cannot be told apart. */
function merged(tests: readonly DeclaredTest[]): DeclaredTest[] {
  const byName = new Map<string, DeclaredTest>();
  for (const test of tests) {
    const { assertions = [], steps = [], line = test.line } = byName.get(test.name) ?? {};
    const all = { assertions: [...assertions, ...test.assertions], steps: [...steps, ...test.steps] };
    byName.set(test.name, { ...test, ...all, line });
  }
  return [...byName.values()];
}

export class CodeReader {
  readonly #memory: Memory;
  readonly #changes = new WeakMap<FileTree, WeakMap<FileTree, string[]>>();
  readonly #testCode = new WeakMap<FileTree, Map<string, string[]>>();

  constructor(
    private readonly syntax: Syntax,
    private readonly read: ReadContent,
    private readonly layout: Layout,
  ) {
    this.#memory = memories.get(syntax) ?? new Memory();
    memories.set(syntax, this.#memory);
  }

  /** Null for a file that is absent, is not text, or is larger than any that is written by hand. */
  async text(files: FileTree, path: string): Promise<string | null> {
    const hash = files.get(path);
    const stored = hash === undefined ? null : await this.read(hash);
    return stored === null || isBinary(stored) || stored.length > MAX_FILE_LENGTH ? null : stored;
  }

  changed(before: FileTree, after: FileTree): string[] {
    const known = this.#changes.get(after) ?? new WeakMap<FileTree, string[]>();
    const paths = known.get(before) ?? changedPaths(before, after);
    this.#changes.set(after, known.set(before, paths));
    return paths;
  }

  async outline(files: FileTree, path: string): Promise<Outline | null> {
    if (!isCode(path) || !files.has(path)) return null;
    return this.#memory.outlines.get(`${files.get(path) ?? ''} ${path}`, async () => {
      const text = await this.text(files, path);
      return text === null ? null : this.syntax.outline(path, text);
    });
  }

  async surface(files: FileTree, path: string): Promise<Surface | null> {
    if (!isCode(path)) return null;
    return this.#memory.surfaces.get(`${files.get(path) ?? ''} ${path}`, async () => {
      const text = await this.text(files, path);
      return text === null ? null : this.syntax.surface(path, text);
    });
  }

  /** The two versions of this code differ at most in comments and layout. */
  async isSame(path: string, before: FileTree, after: FileTree): Promise<boolean> {
    const [was, now] = await Promise.all([this.outline(before, path), this.outline(after, path)]);
    return was !== null && was.digest === now?.digest;
  }

  errors(files: FileTree, path: string): Promise<LintError[] | null> {
    return this.#memory.errors.get(`${files.get(path) ?? ''} ${path}`, async () => {
      const text = await this.text(files, path);
      return text === null ? null : this.syntax.errors(path, text);
    });
  }

  /** Null if they cannot be read. A file that is absent has none. */
  async tests(files: FileTree, path: string): Promise<DeclaredTest[] | null> {
    if (!isCode(path)) return null;
    if (!files.has(path)) return [];
    const paths = await this.withHelpers(files, path);
    return this.#memory.tests.get(paths.map((each) => `${files.get(each) ?? ''} ${each}`).join('\n'), async () => {
      const texts = new Map<string, string>();
      for (const each of paths) {
        const text = await this.text(files, each);
        if (text !== null) texts.set(each, text);
      }
      const tests = await this.syntax.tests(path, texts);
      return tests && merged(tests);
    });
  }

  /** The test file, and all the test code that it may draw on. */
  async withHelpers(files: FileTree, path: string): Promise<string[]> {
    const byStem = this.#testCodeIn(files);
    const isAbove = (setup: string): boolean => path.startsWith(setup.slice(0, setup.lastIndexOf('/') + 1));
    const found = new Set([path, ...(byStem.get('') ?? []).filter(isAbove)]);
    for (const each of found) {
      const { imports = [], names = [] } = (await this.outline(files, each)) ?? {};
      const stems = imports.flatMap(({ module }) => module.split(/[./]/));
      // `from . import helpers` names the file among its bindings.
      for (const stem of [...stems, ...(stems.some((one) => one === '' || /^tests?$/.test(one)) ? names : [])])
        for (const helper of nearest((stem && byStem.get(stem)) || [], each, stems))
          if (isForTests(helper, this.layout) || (await this.#asserts(files, helper))) found.add(helper);
    }
    return [...found];
  }

  /** Its path allows that it is test code. */
  mayHelpTests(path: string): boolean {
    return isCode(path) && (isForTests(path, this.layout) || NAMED_AS_HELPER.test(path));
  }

  /** A helper outside the test folders is known by what it imports. */
  async #asserts(files: FileTree, path: string): Promise<boolean> {
    return (await this.outline(files, path))?.imports.some(({ module }) => TEST_LIBRARY.test(module)) ?? false;
  }

  /** By stem. Those that the runner loads by itself are also under the empty one. */
  #testCodeIn(files: FileTree): Map<string, string[]> {
    const known = this.#testCode.get(files);
    if (known) return known;
    const byStem = new Map<string, string[]>();
    for (const path of [...files.keys()].filter((each) => this.mayHelpTests(each)).sort())
      for (const stem of [stemOf(path), ...(this.layout.testSetup?.test(path) ? [''] : [])])
        byStem.set(stem, [...(byStem.get(stem) ?? []), path]);
    this.#testCode.set(files, byStem);
    return byStem;
  }
}
