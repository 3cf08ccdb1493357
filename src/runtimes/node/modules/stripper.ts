// Runs amaro, the type stripper inside Node itself, from its source text.
import { nodeError, placed } from './errors.ts';
import { evaluate } from './evaluate.ts';

/** Replaces types with spaces, so that every line and column stays where it was. */
export type Strip = (source: string, path: string) => string;

interface Amaro {
  transformSync(source: string, options: { mode: 'strip-only'; filename: string }): { code: string };
}

interface AmaroFault {
  code?: string;
  message: string;
  startLine: number;
  startColumn: number;
}

const CODES: Partial<Record<string, string>> = {
  UnsupportedSyntax: 'ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX',
  InvalidSyntax: 'ERR_INVALID_TYPESCRIPT_SYNTAX',
};

function fromBase64(text: string): Uint8Array {
  const native = (Uint8Array as { fromBase64?: (text: string) => Uint8Array }).fromBase64;
  return native ? native(text) : Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
}

/** All that amaro takes from Node. */
const BUILTINS: Record<string, object> = {
  util: { TextDecoder, TextEncoder },
  'node:buffer': { Buffer: { from: fromBase64 } },
};

function start(amaroSource: string): Amaro {
  const module = { exports: {} };
  const run = evaluate(`(function (module, require) {${amaroSource}\n})`, 'amaro') as (...args: unknown[]) => void;
  run(module, (name: string) => BUILTINS[name]);
  return module.exports as Amaro;
}

/** amaro counts a tab as four columns. */
function columnIn(line: string, shown: number): number {
  let column = 0;
  for (let width = 0; width < shown; column++) width += line[column] === '\t' ? 4 : 1;
  return column;
}

/** amaro starts at the first use. */
export function stripperFrom(amaroSource: string): Strip {
  let amaro: Amaro | undefined;
  return (source, path) => {
    amaro ??= start(amaroSource);
    try {
      return amaro.transformSync(source, { mode: 'strip-only', filename: path }).code;
    } catch (error) {
      const { code = '', message, startLine, startColumn } = error as AmaroFault;
      const nodeCode = CODES[code];
      if (!nodeCode) throw error;
      const place = { line: startLine, column: columnIn(source.split('\n')[startLine - 1] ?? '', startColumn) };
      throw placed(nodeError(nodeCode, message, SyntaxError), path, place, source);
    }
  };
}
