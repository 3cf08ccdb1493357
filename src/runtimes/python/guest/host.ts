// What the worker gives Python that Pyodide lacks.
import { md5, sha1 } from '@noble/hashes/legacy.js';
import { pbkdf2 } from '@noble/hashes/pbkdf2.js';
import { scrypt } from '@noble/hashes/scrypt.js';
import { sha224, sha256, sha384, sha512 } from '@noble/hashes/sha2.js';
import { sha3_224, sha3_256, sha3_384, sha3_512 } from '@noble/hashes/sha3.js';
import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';

const DIGESTS = { md5, sha1, sha224, sha256, sha384, sha512, sha3_224, sha3_256, sha3_384, sha3_512 };

/** Bytes travel as hex. */
export const HOST = {
  hasDigest: (name: string): boolean => Object.hasOwn(DIGESTS, name),
  pbkdf2: (password: string, salt: string, digest: keyof typeof DIGESTS, c: number, dkLen: number): string =>
    bytesToHex(pbkdf2(DIGESTS[digest], hexToBytes(password), hexToBytes(salt), { c, dkLen })),
  scrypt: (password: string, salt: string, N: number, r: number, p: number, dkLen: number): string =>
    bytesToHex(scrypt(hexToBytes(password), hexToBytes(salt), { N, r, p, dkLen })),
};

/** Two microseconds: the least step that survives the clock's rounding. */
const TICK_MS = 0.002;

/** Browsers blunt their clocks, so two `datetime.now()` calls would tie, and sorting by time would differ from CPython. */
export function sharpenClocks(): void {
  const [wall, monotonic] = [Date.now, performance.now.bind(performance)];
  const origin = wall() - monotonic();
  let [lastWall, lastMonotonic] = [0, 0];
  Date.now = () => (lastWall = Math.max(wall(), origin + monotonic(), lastWall + TICK_MS));
  performance.now = () => (lastMonotonic = Math.max(monotonic(), lastMonotonic + 1e-6));
}
