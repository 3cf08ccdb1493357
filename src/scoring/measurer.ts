import { Grammars, type LoadWasm } from '../util/grammars.ts';
import { messageOf } from '../util/message-of.ts';
import type { ProjectFiles } from '../run/runtime.ts';
import { plainTextOf } from '../util/text-of.ts';
import { LANGUAGE_NAMES, type Language, type Measurement } from './metrics.ts';
import { PYTHON, SCRIPT } from './rules.ts';
import { sourcesAmong } from './sources.ts';
import { Tally } from './tally.ts';

export const MAX_SOURCE_LENGTH = 50e6;

type GrammarName = Language | 'tsx';
type Format = (text: string, path: string) => string | Promise<string>;

function grammarFor(path: string, language: Language): GrammarName {
  return language === 'typescript' && /x$/i.test(path) ? 'tsx' : language;
}

const isOverflow = (error: unknown): boolean =>
  error instanceof RangeError || error instanceof WebAssembly.RuntimeError;

function whyNotFormatted(error: unknown): string {
  if (isOverflow(error)) return 'it is nested too deeply';
  return messageOf(error);
}

/** Formats, parses and counts. It loads only what the language needs. A rejection is never the solution's fault. */
export class Measurer {
  /** Ruff's stack overflowed, which leaves it unfit for another job. */
  isSpent = false;
  #formatPython: Format | undefined;
  readonly #grammars: Grammars<GrammarName>;

  constructor(private readonly load: LoadWasm<GrammarName | 'ruff'>) {
    this.#grammars = new Grammars<GrammarName>(load);
  }

  async measure(files: ProjectFiles, language: Language): Promise<Measurement> {
    const contentOf = (path: string): string | Uint8Array => files.get(path) ?? '';
    const paths = sourcesAmong([...files.keys()], language, (path) => plainTextOf(contentOf(path)));
    if (paths.length === 0)
      return {
        metrics: null,
        reason: `There is no ${LANGUAGE_NAMES[language]} file, other than tests and built code.`,
      };
    if (paths.reduce((sum, path) => sum + contentOf(path).length, 0) > MAX_SOURCE_LENGTH)
      return { metrics: null, reason: `The source is larger than the limit of ${MAX_SOURCE_LENGTH / 1e6} MB.` };

    const format = await this.#formatter(language);
    const tally = new Tally();
    for (const path of paths) {
      let text: string;
      try {
        text = await format(plainTextOf(contentOf(path), true), path);
      } catch (error) {
        this.isSpent ||= isOverflow(error);
        return { metrics: null, reason: `${path} cannot be formatted: ${whyNotFormatted(error)}`.replace(/\.?$/, '.') };
      }
      await this.#grammars.parse(grammarFor(path, language), text, (tree) => {
        const cursor = tree.walk();
        tally.add(path, text, cursor, tree.language, language === 'python' ? PYTHON : SCRIPT);
        cursor.delete();
      });
    }
    return tally.finish();
  }

  async #formatter(language: Language): Promise<Format> {
    if (language !== 'python') return (await import('./format-script.ts')).formatScript;
    const { pythonFormatter } = await import('./format-python.ts');
    return (this.#formatPython ??= await pythonFormatter(await this.load('ruff')));
  }
}
