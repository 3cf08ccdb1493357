// Takes hidden code out of whatever a blind role is told, be it a traceback or a file that its own script has printed.
import { isAcceptance } from '../../run/acceptance/files.ts';
import type { FileTree } from '../../run/contents.ts';
import type { RunEvent } from '../../run/events.ts';
import type { RunState } from '../../run/state.ts';
import { isCode, type CodeReader } from '../code-reader.ts';
import { isForTests, isProse, type Layout } from '../layout.ts';
import { wholeSpec } from '../spec-file.ts';

const MARK = '[hidden]';
/** Spacing, quotes and escapes differ where code is printed as a value. */
const SIGNIFICANT = /\\+[nrt]|[\s\\"'`]|([^])/g;
/** A line without any of these is words or data, which the program may well print. */
const LOOKS_LIKE_CODE = /[=(]|\w\[|^(return|raise|throw|yield|assert|await|del|if|elif|for|while|with|import|from)\b/;
/** A shorter line is hidden only where it is a whole line, since it may also be part of an answer. */
const PREFIX = 8;

function squeeze(text: string): { squeezed: string; places: number[] } {
  const kept = [...text.matchAll(SIGNIFICANT)].filter((match) => match[1] !== undefined);
  return { squeezed: kept.map(([character]) => character).join(''), places: kept.map(({ index }) => index) };
}

const squeezed = (text: string): string => text.replaceAll(SIGNIFICANT, '$1');

/** By its start. */
type Index = Map<string, Set<string>>;
const indexes = new WeakMap<FileTree, Index>();

async function indexOf(state: RunState, code: CodeReader, layout: Layout): Promise<Index> {
  const { files } = state;
  const index: Index = indexes.get(files) ?? new Map<string, Set<string>>();
  if (indexes.has(files)) return index;
  for (const path of [...files.keys()].filter((each) => isCode(each) && !isAcceptance(state, each))) {
    const surface = isForTests(path, layout) ? null : await code.surface(files, path);
    for (const line of surface?.hidden ?? (await code.text(files, path))?.split('\n') ?? []) {
      const key = LOOKS_LIKE_CODE.test(line.trim()) ? squeezed(line) : '';
      if (key) index.set(key.slice(0, PREFIX), (index.get(key.slice(0, PREFIX)) ?? new Set<string>()).add(key));
    }
  }
  indexes.set(files, index);
  return index;
}

function withoutLines(text: string, index: Index, isKnown: (line: string) => boolean): string {
  const { squeezed: whole, places } = squeeze(text);
  let [result, from] = ['', 0];
  for (let at = 0; at < whole.length; at++) {
    const lines = [...(index.get(whole.slice(at, at + PREFIX)) ?? [])];
    const found = lines.filter((line) => line.length >= PREFIX && whole.startsWith(line, at) && !isKnown(line));
    const length = Math.max(0, ...found.map((line) => line.length));
    if (length === 0) continue;
    result += text.slice(from, places[at]) + MARK;
    at += length - 1;
    from = (places[at] ?? 0) + 1;
  }
  return (result + text.slice(from)).replaceAll(/^(E? *)(.{1,40})$/gm, (line, indent: string, rest: string) => {
    const key = squeezed(rest);
    return index.get(key)?.has(key) && !isKnown(key) ? indent + MARK : line;
  });
}

/** What the role has written itself, or may read anyway, is left alone. */
export async function redacted(
  events: RunEvent[],
  state: RunState,
  code: CodeReader,
  layout: Layout,
): Promise<RunEvent[]> {
  const isTold = (event: RunEvent): boolean => /^(opened|answered|told|restarted)$/.test(event.type);
  if (!events.some(isTold)) return events;
  const index = await indexOf(state, code, layout);
  const texts = [wholeSpec(state)];
  for (const path of state.files.keys()) {
    const isWhole = isAcceptance(state, path) || isProse(path);
    if (!isWhole && isForTests(path, layout)) continue;
    texts.push((isWhole ? await code.text(state.files, path) : (await code.surface(state.files, path))?.text) ?? '');
  }
  const known = squeezed(texts.join('\n'));
  const hide = (text: string): string => withoutLines(text, index, (line) => known.includes(line)).toWellFormed();
  return events.map((event) => {
    if (event.type === 'restarted') return { ...event, summary: hide(event.summary) };
    return isTold(event) && 'text' in event ? { ...event, text: hide(event.text) } : event;
  });
}
