import { Buffer } from 'node:buffer';
import ported, { Readable } from 'node:stream';
import { missing } from '../missing.ts';

// The port has Node 18's size, and no conversion to or from web streams.
ported.setDefaultHighWaterMark(false, 65_536);
for (const name of ['Readable', 'Writable', 'Duplex'] as const)
  Object.assign(ported[name], { fromWeb: missing(`${name}.fromWeb`), toWeb: missing(`${name}.toWeb`) });
Object.assign(Readable, {
  fromWeb: (source: ReadableStream, options?: object) => Readable.from(source, { objectMode: false, ...options }),
  toWeb(source: Readable): ReadableStream {
    const chunks = source[Symbol.asyncIterator]() as AsyncIterator<unknown, undefined>;
    return new ReadableStream({
      async pull(controller) {
        const { done, value } = await chunks.next();
        if (done) controller.close();
        else controller.enqueue(Buffer.isBuffer(value) ? new Uint8Array(value) : value);
      },
      cancel: () => void source.destroy(),
    });
  },
});

type Source = AsyncIterable<string | Uint8Array>;

async function buffer(source: Source): Promise<Buffer> {
  const chunks: Buffer[] = [];
  for await (const chunk of source) chunks.push(Buffer.from(chunk));
  return Buffer.concat(chunks);
}

const text = async (source: Source): Promise<string> => new TextDecoder().decode(await buffer(source));

export const stream = ported;

export const consumers = {
  buffer,
  text,
  json: async (source: Source): Promise<unknown> => JSON.parse(await text(source)) as unknown,
  arrayBuffer: async (source: Source) => new Uint8Array(await buffer(source)).buffer,
  blob: async (source: Source) => new Blob([new Uint8Array(await buffer(source))]),
};
