import { base64 } from '@scure/base';
import { joined } from '../../sharing/write-zip.ts';
import type { EncodedFiles } from './api.ts';

export function decodeFiles(encoded: EncodedFiles): Map<string, Uint8Array> {
  return new Map(encoded.map(([path, content]) => [path, base64.decode(content)]));
}

const PIECE_BYTES = 3e6;

/** Files that cross from the command in pieces, so that no message is large. */
export class Inbox {
  #pieces = new Map<string, Uint8Array[]>();

  add(pieces: EncodedFiles): void {
    for (const [path, content] of pieces) {
      const earlier = this.#pieces.get(path) ?? [];
      earlier.push(base64.decode(content));
      this.#pieces.set(path, earlier);
    }
  }

  /** Each file can be read once, and is then freed. */
  take(): Map<string, () => Uint8Array> {
    const taken = [...this.#pieces];
    this.#pieces = new Map();
    return new Map(taken.map(([path, pieces]) => [path, () => joined(pieces.splice(0))]));
  }

  takeWhole(): Map<string, Uint8Array> {
    return new Map([...this.take()].map(([path, read]) => [path, read()]));
  }
}

/** The same bytes in base64, in pieces of about one size. */
export function* encodedPieces(chunks: Iterable<Uint8Array>): Generator<string, null> {
  let [held, size]: [Uint8Array[], number] = [[], 0];
  for (const chunk of chunks)
    for (let from = 0; from < chunk.length; from += PIECE_BYTES) {
      const piece = chunk.subarray(from, from + PIECE_BYTES);
      held.push(piece);
      if ((size += piece.length) < PIECE_BYTES) continue;
      yield base64.encode(joined(held));
      [held, size] = [[], 0];
    }
  yield base64.encode(joined(held));
  return null;
}
