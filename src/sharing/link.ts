import { base64urlnopad } from '@scure/base';
import type { RunBundle } from '../run/bundle.ts';
import { RUN_FORMAT } from '../run/events.ts';
import { requireKnownFormat } from '../run/format.ts';
import { MAX_LINK_BYTES, readAtMost, TooLarge } from './limits.ts';
import { fromLinkText, toLinkText } from './link-text.ts';

const CUT_SHORT =
  'This link is cut short or damaged. Some apps trim long links: ask the sender for the run file instead.';

/** The part of a link from `#` on. A browser sends that part to no server. */
export async function writeLink(run: RunBundle): Promise<string> {
  const size = [...run.contents.values()].reduce((sum, { length }) => sum + length, 0);
  if (size > MAX_LINK_BYTES) throw new TooLarge('For a link, this run', MAX_LINK_BYTES);
  const gzipped = new Blob([toLinkText(run)]).stream().pipeThrough(new CompressionStream('gzip'));
  return `#run=${RUN_FORMAT}.${base64urlnopad.encode(new Uint8Array(await new Response(gzipped).arrayBuffer()))}`;
}

/** Takes what follows `#run=`. */
export async function readLink(given: string): Promise<RunBundle> {
  // Mail wraps long lines, and a sentence may end right after the link.
  const [, format, data] = /^(\d+)\.([\w-]*)/.exec(given.replaceAll(/\s|%20|%0[AD]/gi, '')) ?? [];
  if (!format || !data) throw new Error(CUT_SHORT);
  requireKnownFormat(Number(format));
  let text: Blob;
  try {
    const packed = new Blob([new Uint8Array(base64urlnopad.decode(data))]);
    text = await readAtMost(
      packed.stream().pipeThrough(new DecompressionStream('gzip')),
      MAX_LINK_BYTES,
      'Unpacked, this link',
    );
  } catch (error) {
    throw error instanceof TooLarge ? error : new Error(CUT_SHORT, { cause: error });
  }
  return fromLinkText(await text.text());
}
