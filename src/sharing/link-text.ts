// A run as one text that compresses well. A log quotes each file several times, in writes and in views, and gzip's
// window is too short to notice. So each quotation becomes a mark, made of characters that JSON never holds raw.
import { z } from 'zod';
import type { RunBundle } from '../run/bundle.ts';
import { hashOf } from '../run/hash.ts';
import type { RunEvent } from '../run/events.ts';
import { parseJson } from '../util/json.ts';
import { MAX_LINK_BYTES, TooLarge } from './limits.ts';
import { validateRun } from './validate.ts';

const MIN_QUOTED_LENGTH = 20;
/** How far after a reply its writes can lie. */
const WRITE_REACH = 20;
// eslint-disable-next-line no-control-regex -- the marks are control characters
const MARK = /\x01([hcq])(\d+)\x02/g;

const escaped = (text: string): string => JSON.stringify(text).slice(1, -1);
/** A content in a JSON string, and in a call's arguments, which are JSON in a JSON string. `h` marks its hash. */
const FORMS = { c: escaped, q: (text: string): string => escaped(escaped(text)) };
type Form = keyof typeof FORMS;

const header = z.object({ title: z.string(), contents: z.array(z.string()) });

function changesIn(events: readonly RunEvent[]): { path: string; hash: string | null }[] {
  return events.flatMap((event) => (event.type === 'changed' ? event.files : []));
}

export function toLinkText({ title, events, contents }: RunBundle): string {
  // Versions of one file lie side by side, where gzip sees how little they differ.
  const byPath = changesIn(events).sort((a, b) => (a.path === b.path ? 0 : a.path < b.path ? -1 : 1));
  const places = new Map([...new Set(byPath.flatMap(({ hash }) => hash ?? []))].map((hash, index) => [hash, index]));

  const tree = new Map<string, string | null>();
  const lines = events.map((event, index) => {
    let line = JSON.stringify(event);
    const mark = (form: Form, hash: string | null | undefined): void => {
      const text = hash && FORMS[form](contents.get(hash) ?? '');
      if (hash && text && text.length >= MIN_QUOTED_LENGTH)
        line = line.replaceAll(text, `\x01${form}${String(places.get(hash))}\x02`);
    };
    if (event.type === 'answered' || event.type === 'opened')
      for (const path of event.viewed ?? []) mark('c', tree.get(path));
    if (event.type === 'reviewed') mark('c', tree.get(event.path));
    if (event.type === 'replied') {
      for (const { hash } of changesIn(events.slice(index, index + WRITE_REACH))) mark('q', hash);
      for (const [path, hash] of tree) if (line.includes(path)) mark('q', hash);
    }
    if (event.type !== 'changed') return line;
    for (const { path, hash } of event.files) tree.set(path, hash);
    return line.replaceAll(/(?<="hash":")[\da-f]{64}/g, (hash) => `\x01h${String(places.get(hash))}\x02`);
  });
  return [JSON.stringify({ title, contents: [...places.keys()].map((hash) => contents.get(hash)) }), ...lines].join(
    '\n',
  );
}

export function fromLinkText(text: string): RunBundle {
  const end = text.indexOf('\n');
  const head = header.safeParse(parseJson(text.slice(0, end), 'This link’s content')).data;
  if (!head) throw new Error('This link does not hold a run.');
  const contents = head.contents.map((content) => [hashOf(content), content.toWellFormed()] as const);

  let size = text.length;
  const log = text.slice(end).replaceAll(MARK, (_, form: Form | 'h', index: string) => {
    const [hash, content] = contents[Number(index)] ?? [];
    if (hash === undefined || content === undefined) throw new Error('This link names a file that it does not hold.');
    const expanded = form === 'h' ? hash : FORMS[form](content);
    if ((size += expanded.length) > MAX_LINK_BYTES) throw new TooLarge('Unpacked, this link', MAX_LINK_BYTES);
    return expanded;
  });
  return validateRun({ title: head.title, log, contents: new Map(contents) });
}
