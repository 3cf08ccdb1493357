import type { Node } from 'web-tree-sitter';
import type { LintError } from '../run/check.ts';
import type { DeclaredTest, Outline, Probed, Surface, Syntax } from '../run/syntax.ts';
import { Grammars, type LoadWasm } from '../util/grammars.ts';
import { Recent } from '../util/recent.ts';
import { plainTextOf } from '../util/text-of.ts';
import { codeAt, type ParsedFile } from './code.ts';
import { asLintError, formatErrors } from './formats.ts';
import { fromPython } from './from-python.ts';
import { fromScript } from './from-script.ts';
import { probed } from './mutants/index.ts';
import { outlineOf } from './outline.ts';
import { surfaceOf } from './surface.ts';
import { withoutTest } from './tests/cut.ts';
import { nodeTests } from './tests/node-test.ts';
import { pytestTests } from './tests/pytest.ts';

const GRAMMARS = { python: /\.py$/i, typescript: /\.[cm]?ts$/i, tsx: /\.tsx$/i, javascript: /\.([cm]?js|jsx)$/i };
type GrammarName = keyof typeof GRAMMARS;

/** Helpers and fixtures are wanted again for each test file. */
const FILES_KEPT = 50;

const grammarOf = (path: string): GrammarName | undefined =>
  (Object.keys(GRAMMARS) as GrammarName[]).find((name) => GRAMMARS[name].test(path));

/** Null where the text is nested too deeply, or would take too long. */
async function withinLimits<T>(read: () => Promise<T | null>): Promise<T | null> {
  try {
    return await read();
  } catch (error) {
    if (error instanceof RangeError) return null;
    throw error;
  }
}

/** Reads code, and never runs it. */
export class SyntaxReader implements Syntax {
  readonly #grammars: Grammars<GrammarName>;
  readonly #parsed = new Recent<ParsedFile>(FILES_KEPT);

  constructor(load: LoadWasm<GrammarName>) {
    this.#grammars = new Grammars(load);
  }

  outline(path: string, text: string): Promise<Outline | null> {
    const grammar = grammarOf(path);
    return withinLimits(async () => (grammar ? outlineOf(await this.#parse(grammar, path, text)) : null));
  }

  tests(path: string, files: ReadonlyMap<string, string>): Promise<DeclaredTest[] | null> {
    return withinLimits(async () => {
      const parsed = new Map<string, ParsedFile>();
      for (const [each, text] of files) {
        const grammar = grammarOf(each);
        if (grammar) parsed.set(each, await this.#parse(grammar, each, text));
      }
      const file = parsed.get(path);
      return file ? (grammarOf(path) === 'python' ? pytestTests : nodeTests)(file, parsed) : null;
    });
  }

  errors(path: string, given: string): Promise<LintError[] | null> {
    const text = plainTextOf(given);
    if (grammarOf(path) !== 'python') return withinLimits(() => formatErrors(path, text));
    return this.#grammars.parse('python', text, ({ rootNode }) => {
      let node = rootNode;
      for (let child; (child = node.children.find(({ hasError }) => hasError));) node = child;
      const problem = { line: node.startPosition.row + 1, message: 'it cannot be parsed from here' };
      return rootNode.hasError ? [asLintError(path, problem, 'Python')] : [];
    });
  }

  async withoutTest(path: string, text: string, id: string): ReturnType<Syntax['withoutTest']> {
    const tests = (await this.tests(path, new Map([[path, text]]))) ?? [];
    return this.#fromTree(path, text, (root, plain) => withoutTest(root, plain, tests, id));
  }

  surface(path: string, text: string): Promise<Surface | null> {
    return this.#fromTree(path, text, (root, plain) => surfaceOf(root, path, plain));
  }

  probed(path: string, text: string, firstId: number | null): Promise<Probed | null> {
    return this.#fromTree(path, text, (root, plain) => probed(root, path, plain, firstId));
  }

  #fromTree<T>(path: string, given: string, read: (root: Node, text: string) => T): Promise<T | null> {
    const [grammar, text] = [grammarOf(path), plainTextOf(given)];
    return withinLimits(async () =>
      grammar ? this.#grammars.parse(grammar, text, ({ rootNode }) => read(rootNode, text)) : null,
    );
  }

  #parse(grammar: GrammarName, path: string, given: string): Promise<ParsedFile> {
    const text = plainTextOf(given);
    return this.#parsed.get(`${path}\n${text}`, () =>
      this.#grammars.parse(grammar, text, ({ rootNode }) => ({
        path,
        text,
        root: (grammar === 'python' ? fromPython : fromScript)(rootNode),
        comments: rootNode.descendantsOfType('comment').map((node) => codeAt(node, 'other', node.text)),
      })),
    );
  }
}
