import { Buffer } from 'node:buffer';
import { Transform, type TransformCallback } from 'node:stream';
import { hkdf } from '@noble/hashes/hkdf.js';
import { hmac } from '@noble/hashes/hmac.js';
import { md5, ripemd160, sha1 } from '@noble/hashes/legacy.js';
import { pbkdf2 } from '@noble/hashes/pbkdf2.js';
import { scrypt } from '@noble/hashes/scrypt.js';
import { sha224, sha256, sha384, sha512, sha512_256 } from '@noble/hashes/sha2.js';
import { sha3_256, sha3_384, sha3_512 } from '@noble/hashes/sha3.js';
import type { CHash } from '@noble/hashes/utils.js';
import { nodeError } from '../../../modules/errors.ts';
import { needFunction, needInteger, needString, wrongType, type Callback } from '../errors.ts';
import { loop } from '../event-loop.ts';
import { missing, refuse } from '../missing.ts';
import { native } from '../natives.ts';

const DIGESTS = new Map<string, CHash>([
  ...Object.entries({ md5, ripemd160, sha1, sha224, sha256, sha384, sha512 }),
  ['sha512-256', sha512_256],
  ['sha3-256', sha3_256],
  ['sha3-384', sha3_384],
  ['sha3-512', sha3_512],
]);
const OTHER_DIGESTS = /^(blake2|shake|sm3|sha3-224|sha512-224|rmd160|ripemd$|rsa-|ssl3-|md5-sha1)|withrsa/;
const MAX_RANDOM_BYTES_PER_CALL = 65_536;
const RANDOM_INT_RANGE = 2 ** 48;

function digestNamed(name: unknown): CHash {
  needString('algorithm', name);
  const tidy = name.toLowerCase().replace(/^sha-/, 'sha');
  const digest = DIGESTS.get(tidy);
  if (digest) return digest;
  if (OTHER_DIGESTS.test(tidy)) refuse(`The digest ${name}`);
  throw nodeError('ERR_CRYPTO_INVALID_DIGEST', `Digest method not supported: ${name}`, TypeError);
}

function viewOf(name: string, data: unknown): Buffer {
  if (data instanceof ArrayBuffer) return Buffer.from(data);
  if (ArrayBuffer.isView(data)) return Buffer.from(data.buffer, data.byteOffset, data.byteLength);
  throw wrongType(name, 'of type string or an instance of Buffer, TypedArray, or DataView', data);
}

function bytesOf(name: string, data: unknown, encoding?: BufferEncoding): Buffer {
  return typeof data === 'string' ? Buffer.from(data, encoding) : viewOf(name, data);
}

interface Digester {
  update(bytes: Uint8Array): unknown;
  digest(): Uint8Array;
  clone(): Digester;
}

class Hash extends Transform {
  #digester: Digester | null;

  constructor(digester: Digester) {
    super();
    this.#digester = digester;
  }

  get #open(): Digester {
    if (!this.#digester) throw nodeError('ERR_CRYPTO_HASH_FINALIZED', 'Digest already called');
    return this.#digester;
  }

  update(data: unknown, encoding?: BufferEncoding): this {
    this.#open.update(bytesOf('data', data, encoding));
    return this;
  }

  digest(encoding?: BufferEncoding | 'buffer'): Buffer | string {
    const bytes = Buffer.from(this.#open.digest());
    this.#digester = null;
    return encoding && Buffer.isEncoding(encoding) ? bytes.toString(encoding) : bytes;
  }

  copy(): Hash {
    return new Hash(this.#open.clone());
  }

  override _transform(chunk: Buffer, _: BufferEncoding, done: TransformCallback): void {
    this.update(chunk);
    done();
  }

  override _flush(done: TransformCallback): void {
    done(null, Buffer.from(this.#open.clone().digest()));
  }
}

function randomFillSync<View>(target: View, offset = 0, size?: number): View {
  const bytes = viewOf('buffer', target).subarray(offset, size === undefined ? undefined : offset + size);
  for (let start = 0; start < bytes.length; start += MAX_RANDOM_BYTES_PER_CALL)
    native.getRandomValues(bytes.subarray(start, start + MAX_RANDOM_BYTES_PER_CALL) as Uint8Array<ArrayBuffer>);
  return target;
}

function randomBytes(size: unknown): Buffer {
  needInteger('size', size, 0);
  return randomFillSync(Buffer.alloc(size));
}

function randomInt(first: unknown, second?: unknown): number {
  const [min, max] = second === undefined ? [0, first] : [first, second];
  needInteger('min', min, Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
  needInteger('max', max, min + 1, min + RANDOM_INT_RANGE - 1);
  const fairLimit = RANDOM_INT_RANGE - (RANDOM_INT_RANGE % (max - min));
  for (;;) {
    const drawn = randomBytes(6).readUIntBE(0, 6);
    if (drawn < fairLimit) return min + (drawn % (max - min));
  }
}

function randomUUID(): string {
  const bytes = randomBytes(16);
  bytes.writeUInt8(0x40 | (bytes.readUInt8(6) & 0x0f), 6);
  bytes.writeUInt8(0x80 | (bytes.readUInt8(8) & 0x3f), 8);
  return bytes.toString('hex').replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

function pbkdf2Sync(password: unknown, salt: unknown, rounds: unknown, length: unknown, digest: unknown): Buffer {
  needInteger('iterations', rounds, 1);
  needInteger('keylen', length, 0);
  const [secret, seed] = [bytesOf('password', password), bytesOf('salt', salt)];
  return Buffer.from(pbkdf2(digestNamed(digest), secret, seed, { c: rounds, dkLen: length }));
}

function scryptSync(password: unknown, salt: unknown, length: unknown, options: Record<string, number> = {}): Buffer {
  needInteger('keylen', length, 0);
  const { cost = 16_384, blockSize = 8, parallelization = 1, maxmem = 32 << 20 } = options;
  const { N = cost, r = blockSize, p = parallelization } = options;
  if (N < 2 || !Number.isInteger(Math.log2(N)) || 128 * r * (N + p + 2) > maxmem)
    throw nodeError('ERR_CRYPTO_INVALID_SCRYPT_PARAMS', 'Invalid scrypt params', RangeError);
  return Buffer.from(scrypt(bytesOf('password', password), bytesOf('salt', salt), { N, r, p, dkLen: length }));
}

function hkdfSync(digest: unknown, key: unknown, salt: unknown, info: unknown, length: number): ArrayBufferLike {
  return hkdf(digestNamed(digest), bytesOf('ikm', key), bytesOf('salt', salt), bytesOf('info', info), length).buffer;
}

function timingSafeEqual(first: unknown, second: unknown): boolean {
  const [ours, theirs] = [viewOf('buf1', first), viewOf('buf2', second)];
  if (ours.length === theirs.length) return ours.equals(theirs);
  throw nodeError('ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH', 'Input buffers must have the same byte length', RangeError);
}

function withCallback(work: (...args: never[]) => unknown): Callback {
  return (...args) => {
    const callback = args.pop();
    needFunction('callback', callback);
    const result = work(...(args as never[]));
    loop.io(() => callback(null, result));
  };
}

function withOptionalCallback(work: (...args: never[]) => unknown): Callback {
  return (...args) => (typeof args.at(-1) === 'function' ? withCallback(work)(...args) : work(...(args as never[])));
}

const createHash = (algorithm: unknown): Hash => new Hash(digestNamed(algorithm).create());

export const webcrypto = { randomUUID, getRandomValues: native.getRandomValues, subtle: missing('crypto.subtle') };

export const crypto = {
  ...webcrypto,
  webcrypto,
  createHash,
  createHmac: (algorithm: unknown, key: unknown) => new Hash(hmac.create(digestNamed(algorithm), bytesOf('key', key))),
  hash: (algorithm: unknown, data: unknown, encoding: BufferEncoding = 'hex') =>
    createHash(algorithm).update(data).digest(encoding),
  getHashes: () => [...DIGESTS.keys()],
  randomBytes: withOptionalCallback(randomBytes),
  randomInt: withOptionalCallback(randomInt),
  randomFillSync,
  randomFill: withCallback(randomFillSync),
  pbkdf2Sync,
  pbkdf2: withCallback(pbkdf2Sync),
  scryptSync,
  scrypt: withCallback(scryptSync),
  hkdfSync,
  hkdf: withCallback(hkdfSync),
  timingSafeEqual,
};
