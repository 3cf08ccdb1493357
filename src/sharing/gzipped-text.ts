import { decodeFile } from '../util/decode-file.ts';
import { readAtMost, TooLarge } from './limits.ts';

/** A file's text, unpacked first if its name ends in .gz. */
export async function readGzippedText(file: Blob, name: string, limit: number): Promise<string> {
  const stream = /\.gz$/i.test(name) ? file.stream().pipeThrough(new DecompressionStream('gzip')) : file.stream();
  const unpacked = await readAtMost(stream, limit, name).catch((error: unknown) => {
    if (error instanceof TooLarge) throw error;
    throw new Error(`${name} is not gzip, or was cut short. If it is already unpacked, take .gz off its name.`, {
      cause: error,
    });
  });
  return decodeFile(new Uint8Array(await unpacked.arrayBuffer()), name);
}
