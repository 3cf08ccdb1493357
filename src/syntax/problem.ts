import { messageOf } from '../util/message-of.ts';

/** Why a text does not parse. Lines and columns count from 1. */
export interface Problem {
  line: number;
  column?: number;
  message: string;
}

export const lineAt = (text: string, offset: number): number => text.slice(0, Math.max(offset, 0)).split('\n').length;

/** Runs a parser that throws. Running out of stack says nothing against the text, so that is thrown on. */
export async function attempt(parse: () => unknown): Promise<Problem | null> {
  try {
    await parse();
    return null;
  } catch (error) {
    if (error instanceof RangeError) throw error;
    const { line, loc } = error as { line?: number; loc?: { line?: number; start?: { line: number } } };
    const [first = ''] = messageOf(error).split('\n', 1);
    const message = first.replace(/^(CssSyntaxError|Invalid TOML document): | \((\d+:\d+|line \d.*)\)$/g, '');
    return { line: loc?.start?.line ?? loc?.line ?? line ?? 1, message };
  }
}
