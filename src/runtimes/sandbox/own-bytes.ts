const taken = new WeakSet<ArrayBufferLike>();
const encoder = new TextEncoder();

/** Bytes that a file may keep and write to, copied only if another has them. Equal files arrive in one buffer. */
export function ownBytes(content: string | Uint8Array): Uint8Array {
  if (typeof content === 'string') return encoder.encode(content);
  if (taken.has(content.buffer)) return content.slice();
  taken.add(content.buffer);
  return content;
}
