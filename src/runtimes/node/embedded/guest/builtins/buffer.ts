import ported, { Buffer } from 'node:buffer';
import type { Callback } from '../errors.ts';

// The port predates base64url, though its base64 decoder reads it.
const isBase64Url = (encoding: unknown): boolean => typeof encoding === 'string' && /^base64url$/i.test(encoding);

function acceptBase64Url(owner: object, name: string, firstEncodingAt: number): void {
  const original = Reflect.get(owner, name) as Callback;
  Reflect.set(owner, name, function (this: unknown, ...args: unknown[]) {
    const known = args.map((arg, index) => (index >= firstEncodingAt && isBase64Url(arg) ? 'base64' : arg));
    const result = original.apply(this, known);
    if (name !== 'toString' || !isBase64Url(args[0])) return result;
    return String(result).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  });
}
acceptBase64Url(Buffer, 'isEncoding', 0);
acceptBase64Url(Buffer, 'from', 1);
acceptBase64Url(Buffer, 'byteLength', 1);
acceptBase64Url(Buffer.prototype as object, 'write', 1);
acceptBase64Url(Buffer.prototype as object, 'toString', 0);
Object.defineProperty(Buffer, 'name', { value: 'Buffer' });

// Libraries, among them jsdom's, tell the port by this flag, and call these methods of Node's own.
Reflect.deleteProperty(Buffer, 'TYPED_ARRAY_SUPPORT');
for (const encoding of ['ascii', 'latin1', 'utf8', 'ucs2', 'hex', 'base64', 'base64url'] as const)
  Object.assign(Buffer.prototype as object, {
    [`${encoding}Slice`](this: Buffer, start?: number, end?: number) {
      return Buffer.from(this.buffer, this.byteOffset, this.length).toString(encoding, start, end);
    },
    [`${encoding}Write`](this: Buffer, text: string, offset = 0, length?: number) {
      return this.write(text, offset, length ?? this.length - offset, encoding);
    },
  });

function isUtf8(bytes: Uint8Array): boolean {
  return Buffer.from(Buffer.from(bytes).toString()).equals(Buffer.from(bytes));
}

export const buffer = {
  ...ported,
  Blob,
  File,
  atob,
  btoa,
  isUtf8,
  isAscii: (bytes: Uint8Array): boolean => new Uint8Array(bytes).every((byte) => byte < 128),
  constants: { MAX_LENGTH: ported.kMaxLength },
};
