/** For a run file or an experiment, both packed and unpacked. */
export const MAX_FILE_BYTES = 500e6;
/** What a zip can hold without its 64-bit extension. */
export const MAX_BACKUP_BYTES = 4000e6;
export const MAX_ENTRIES = 65_000;
/** For what a link unpacks to. */
export const MAX_LINK_BYTES = 50e6;
export const MAX_EVENTS = 200_000;

export class TooLarge extends Error {
  constructor(what: string, bytes: number) {
    super(`${what} is larger than the limit of ${bytes / 1e6} MB.`);
  }
}

/** Reads a stream whole, and gives up as soon as it passes the limit, whatever size it claimed to have. */
export async function readAtMost(stream: ReadableStream<Uint8Array>, limit: number, what: string): Promise<Blob> {
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  for await (const chunk of stream) {
    if ((size += chunk.length) > limit) throw new TooLarge(what, limit);
    chunks.push(chunk as Uint8Array<ArrayBuffer>);
  }
  return new Blob(chunks);
}

/** A document's pictures take far more room than its text. */
const MAX_SPEC_FILE_BYTES = 20e6;

/** Takes the size that the file system gives, so that the file need not be read. */
export function refuseLargeSpec(name: string, size: number): void {
  if (size > MAX_SPEC_FILE_BYTES)
    throw new Error(
      `${new TooLarge(name, MAX_SPEC_FILE_BYTES).message} If it is the spec, save its text alone in a file.`,
    );
}
