import { Zip, ZipDeflate, ZipPassThrough } from 'fflate';

/** Without it, Debian's unzip reads names in a DOS code page, and no mode is kept. */
export const MADE_ON_UNIX = 3;
const [PLAIN, EXECUTABLE] = [0o100644, 0o100755];
const SLICE = 1 << 20;
/** Says that the sizes follow the data. fflate sets it in an entry's first header alone, and strict readers want both alike. */
const SIZES_FOLLOW = 4;

export type ZipEntry = [
  path: string,
  content: string | Uint8Array,
  options?: { isExecutable?: boolean; isPacked?: boolean },
];

function* slicesOf(content: string | Uint8Array): Generator<Uint8Array> {
  for (let from = 0, to = SLICE; from < content.length; from = to, to += SLICE) {
    if (typeof content !== 'string') yield content.subarray(from, to);
    else {
      // The two halves of a character stay together.
      if ((content.codePointAt(to - 1) ?? 0) > 0xffff) to++;
      yield new TextEncoder().encode(content.slice(from, to));
    }
  }
}

/** Gives a zip's bytes as they are made, so that a large one is never in memory whole. */
export class ZipWriter {
  unpackedBytes = 0;
  readonly #made: Uint8Array<ArrayBuffer>[] = [];
  readonly #zip = new Zip((error, chunk) => {
    if (error) throw error;
    this.#made.push(chunk);
  });

  *add([path, content, { isExecutable, isPacked } = {}]: ZipEntry): Generator<Uint8Array<ArrayBuffer>> {
    const file = isPacked ? new ZipPassThrough(path) : new ZipDeflate(path);
    const attrs = (isExecutable ? EXECUTABLE : PLAIN) << 16;
    this.#zip.add(Object.assign(file, { os: MADE_ON_UNIX, flag: SIZES_FOLLOW, attrs }));
    for (const slice of slicesOf(content)) {
      this.unpackedBytes += slice.length;
      file.push(slice);
      yield* this.#made.splice(0);
    }
    file.push(new Uint8Array(), true);
    yield* this.#made.splice(0);
  }

  end(): Uint8Array<ArrayBuffer>[] {
    this.#zip.end();
    return this.#made.splice(0);
  }
}

export function* zipChunks(entries: Iterable<ZipEntry>): Generator<Uint8Array<ArrayBuffer>> {
  const writer = new ZipWriter();
  for (const entry of entries) yield* writer.add(entry);
  yield* writer.end();
}

export function joined(chunks: Iterable<Uint8Array>): Uint8Array<ArrayBuffer> {
  const all = [...chunks];
  const bytes = new Uint8Array(all.reduce((sum, { length }) => sum + length, 0));
  let filled = 0;
  for (const chunk of all) {
    bytes.set(chunk, filled);
    filled += chunk.length;
  }
  return bytes;
}
