// Mutation testing: a mutant is one small fault that is planted in a copy of the project. The screens say "planted fault".
import { z } from 'zod';
import { count } from './messages.ts';

/** It holds no text of the project, which could be part of a secret. Offsets are into the file's plain text. */
export const mutant = z.object({ path: z.string(), line: count, start: count, end: count, replacement: z.string() });
export type Mutant = z.infer<typeof mutant>;

export const withMutant = (text: string, { start, end, replacement }: Mutant): string =>
  text.slice(0, start) + replacement + text.slice(end);

const MAX_QUOTED = 60;
const REMOVAL = /^(pass|\{\}|)$/;

/** Such as “`a < b` became `True`”. `text` is the file's, where that is at hand. */
export function describeMutant({ start, end, replacement }: Mutant, text = ''): string {
  const words = text.slice(start, end).replaceAll(/\s+/g, ' ').trim();
  const cut = words.length > MAX_QUOTED ? `${words.slice(0, MAX_QUOTED).toWellFormed()}…` : words;
  const what = cut ? `\`${cut}\`` : 'code';
  return REMOVAL.test(replacement) ? `${what} was removed` : `${what} became \`${replacement}\``;
}

/** How long a sample is tried for. */
export const SAMPLE_SECONDS = 30;

/** How a sample of mutants fared. One that only broke an import is in none of these. */
export const mutation = z.object({
  tried: count,
  caught: count,
  /** The lines that tests reach and that could take one. */
  possible: count,
  survivors: z.array(mutant),
});
export type Mutation = z.infer<typeof mutation>;

/** The audit event that a probe raises in Python, and the key of the global hook that it calls in JavaScript. */
export const PROBE_EVENT = 'tabwright.reach';
/** The number of every probe in a loop's condition. Counting those ends an endless loop far sooner than a clock can. */
export const LOOP_PROBE = -1;
/** Where nothing listens, as in a served app, a probe prints this and its number. */
export const PROBE_MARK = '\u0001reach';
