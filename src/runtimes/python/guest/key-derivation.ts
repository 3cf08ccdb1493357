// What cpython/hashing.py asks for. Bytes travel as hex.
import { md5, sha1 } from '@noble/hashes/legacy.js';
import { pbkdf2 } from '@noble/hashes/pbkdf2.js';
import { scrypt } from '@noble/hashes/scrypt.js';
import { sha224, sha256, sha384, sha512 } from '@noble/hashes/sha2.js';
import { sha3_224, sha3_256, sha3_384, sha3_512 } from '@noble/hashes/sha3.js';
import { pbkdf2 as browsersPbkdf2, sha256 as browsers256, sha512 as browsers512 } from '@noble/hashes/webcrypto.js';
import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import type { HostFunctions } from './host.ts';
import type { Threads } from './threads/threads.ts';

const DIGESTS = { md5, sha1, sha224, sha256, sha384, sha512, sha3_224, sha3_256, sha3_384, sha3_512 };
/** The browser does these at native speed. Django spends over a million rounds on each password. */
const BROWSERS = new Map([
  ['sha256', browsers256],
  ['sha512', browsers512],
]);

export function keyDerivation(threads: Threads): HostFunctions {
  /** By their arguments. Null until the browser has answered. */
  const awaited = new Map<string, string | null>();
  return {
    hasDigest: (name: string): boolean => Object.hasOwn(DIGESTS, name),

    /** Null means that Python must sleep, and ask again. */
    pbkdf2(password: string, salt: string, digest: keyof typeof DIGESTS, c: number, dkLen: number): string | null {
      const given = [hexToBytes(password), hexToBytes(salt), { c, dkLen }] as const;
      const [id, quick] = [[password, salt, digest, c, dkLen].join(), BROWSERS.get(digest)];
      if (!quick || !threads.canPause) return bytesToHex(pbkdf2(DIGESTS[digest], ...given));
      if (!awaited.has(id)) {
        awaited.set(id, null);
        threads.finishInNextSleep(browsersPbkdf2(quick, ...given).then((key) => awaited.set(id, bytesToHex(key))));
      }
      const key = awaited.get(id) ?? null;
      if (key !== null) awaited.delete(id);
      return key;
    },

    scrypt: (password: string, salt: string, N: number, r: number, p: number, dkLen: number): string =>
      bytesToHex(scrypt(hexToBytes(password), hexToBytes(salt), { N, r, p, dkLen })),
  };
}
