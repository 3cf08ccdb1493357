import { Language, Parser, type Tree } from 'web-tree-sitter';

export type LoadWasm<Name> = (name: Name | 'tree-sitter') => Promise<Uint8Array<ArrayBuffer>>;

/** tree-sitter can be started only once in a thread. */
let started: Promise<void> | undefined;

/** Loads each tree-sitter grammar when it is first wanted. What failed to load is tried again. */
export class Grammars<Name extends string> {
  readonly #grammars = new Map<Name, Language>();
  #parser: Parser | undefined;

  constructor(private readonly load: LoadWasm<Name>) {}

  /** The tree lives only as long as `use` runs. */
  async parse<T>(name: Name, text: string, use: (tree: Tree) => T): Promise<T> {
    if (!this.#parser) {
      const { buffer } = await this.load('tree-sitter');
      await (started ??= Parser.init({ wasmBinary: buffer }));
    }
    const grammar = this.#grammars.get(name) ?? (await Language.load(await this.load(name)));
    this.#grammars.set(name, grammar);
    const tree = (this.#parser ??= new Parser()).setLanguage(grammar).parse(text);
    if (!tree) throw new Error('The parser gave no tree.');
    try {
      return use(tree);
    } finally {
      tree.delete();
    }
  }
}
