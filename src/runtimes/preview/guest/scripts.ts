// Names a document's scripts, so that an error in one can be traced to its text.
import type { Frame } from '../messages.ts';
import { prepareScript } from './prepare-script.ts';

const IN_STACK = /((?:blob:|https?:)[^\s()]+?):(\d+):(\d+)/g;
const MAX_FRAMES = 12;
const MAX_LINE_LENGTH = 300;

export class Scripts {
  /** By the name that a stack trace shows. */
  readonly #known = new Map<string, { url: string; text: string }>();

  constructor(private readonly origin: string) {}

  /** `url` is its path on the site, or its page's. `written` is its text as it came. */
  prepare(text: string, url: string, { isPrepared = false, written = text } = {}): string {
    const name = `${this.origin}/script-${this.#known.size}`;
    this.#known.set(name, { url, text: written });
    const code = isPrepared ? text : prepareScript(text, { guardsLoops: !/\.min\.js/.test(url) });
    return `${code}\n//# sourceURL=${name}\n`;
  }

  /** A script that does not parse is known only by its blob's address. */
  blobOf(text: string, url: string, options?: Parameters<Scripts['prepare']>[2]): string {
    const address = URL.createObjectURL(new Blob([this.prepare(text, url, options)], { type: 'text/javascript' }));
    this.#known.set(address, { url, text: options?.written ?? text });
    return address;
  }

  framesIn(stack: string): Frame[] {
    return [...stack.matchAll(IN_STACK)]
      .flatMap(([, name = '', line, column]) => {
        const script = this.#known.get(name);
        return script ? { ...script, line: Number(line), column: Number(column) - 1 } : [];
      })
      .slice(0, MAX_FRAMES)
      .map(({ text, ...frame }) => {
        const all = text.split('\n', frame.line + 1);
        return {
          ...frame,
          lines: [-2, -1, 0].map((offset) => all[frame.line + offset]?.slice(0, MAX_LINE_LENGTH) ?? ''),
        };
      });
  }
}
