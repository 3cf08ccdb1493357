// What run files and experiments store alike.
import { hashOf } from '../run/hash.ts';

export const asLines = (values: readonly unknown[]): string =>
  values.map((value) => `${JSON.stringify(value)}\n`).join('');

/** A mark at the start of a project's file is part of it. */
export function verifiedContent(bytes: Uint8Array, hash: string, path: string): string {
  const text = new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
  if (hashOf(text) !== hash) throw new Error(`${path} does not match its hash, so it was changed or damaged.`);
  return text;
}
