// What a run is called.
import { titleOf } from './spec.ts';

const MAX_SHORT = 48;
const ASKS =
  /^(please,? )?((can|could) you )?(i('d| would)? (want|need|like)( you to \w+| to (build|make|have))?|(build|make|create|write)( me)?) (an?|the|my)\s+/i;

/** Its first line is short, and is no sentence. */
export const hasOwnTitle = (spec: string): boolean =>
  titleOf(spec).length <= MAX_SHORT && !/[.!?]$/.test(titleOf(spec)) && !ASKS.test(titleOf(spec));

export function shortened(text: string): string {
  const letters = Array.from(
    text
      .replaceAll(/[\s\p{Cc}]+/gu, ' ')
      .trim()
      .toWellFormed(),
  );
  if (letters.length <= MAX_SHORT) return letters.join('');
  return `${letters
    .slice(0, MAX_SHORT)
    .join('')
    .replace(/[\s,;:]+\S*$/, '')}…`;
}

/** Until the planner gives a better one. */
export function shortTitleOf(spec: string): string {
  if (hasOwnTitle(spec)) return titleOf(spec);
  const [subject = ''] = titleOf(spec)
    .replace(ASKS, '')
    .split(/[.!?:,](?: |$)|(?<=\S+ \S+) (?:that|which|where) /, 1);
  return shortened(subject.charAt(0).toUpperCase() + subject.slice(1)) || titleOf(spec);
}
