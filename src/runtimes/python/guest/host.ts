// What the worker does for Python. It is asked through a device, since a call to JavaScript would taint the interpreter.
import { md5, sha1 } from '@noble/hashes/legacy.js';
import { pbkdf2 } from '@noble/hashes/pbkdf2.js';
import { scrypt } from '@noble/hashes/scrypt.js';
import { sha224, sha256, sha384, sha512 } from '@noble/hashes/sha2.js';
import { sha3_224, sha3_256, sha3_384, sha3_512 } from '@noble/hashes/sha3.js';
import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import type { Notify } from '../../sandbox/serve-jobs.ts';
import type { FileSystem } from './emscripten.ts';

const DIGESTS = { md5, sha1, sha224, sha256, sha384, sha512, sha3_224, sha3_256, sha3_384, sha3_512 };

/** Bytes travel as hex. */
const FUNCTIONS = {
  hasDigest: (name: string): boolean => Object.hasOwn(DIGESTS, name),
  pbkdf2: (password: string, salt: string, digest: keyof typeof DIGESTS, c: number, dkLen: number): string =>
    bytesToHex(pbkdf2(DIGESTS[digest], hexToBytes(password), hexToBytes(salt), { c, dkLen })),
  scrypt: (password: string, salt: string, N: number, r: number, p: number, dkLen: number): string =>
    bytesToHex(scrypt(hexToBytes(password), hexToBytes(salt), { N, r, p, dkLen })),
};

const DEVICE = { path: '/dev/tabwright', major: 200 };

/** Python writes a call as JSON, and reads the answer. */
export function addHostDevice(
  FS: FileSystem,
  notify: Notify,
  more: Record<string, (...args: never[]) => unknown>,
): void {
  const functions = new Map<string, (...args: never[]) => unknown>(Object.entries({ ...FUNCTIONS, ...more, notify }));
  // Threads may ask at the same time.
  const unread = new WeakMap<object, Uint8Array>();
  const device = FS.makedev(DEVICE.major, 0);
  FS.registerDevice(device, {
    write(stream, buffer, offset, length) {
      const text = new TextDecoder().decode(buffer.subarray(offset, offset + length));
      const [name, ...args] = JSON.parse(text) as [string, ...never[]];
      unread.set(stream, new TextEncoder().encode(JSON.stringify(functions.get(name)?.(...args) ?? null)));
      return length;
    },
    read(stream, buffer, offset, length) {
      const answer = unread.get(stream) ?? new Uint8Array();
      const chunk = answer.subarray(0, length);
      buffer.set(chunk, offset);
      unread.set(stream, answer.subarray(chunk.length));
      return chunk.length;
    },
  });
  FS.mkdev(DEVICE.path, device);
}
