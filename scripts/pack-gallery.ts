// The recorded experiment read marshmallow's files, which are not ours to keep. This puts them back, from its wheel.
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { local } from './packing.ts';

const NAME = 'validation.experiment.zip';

const wheel = readdirSync(local('../.cache/wheels')).find((name) => name.startsWith('marshmallow-')) ?? '';
const theirs = new Map(
  Object.values(unzipSync(readFileSync(local(`../.cache/wheels/${wheel}`)))).map((bytes) => [
    createHash('sha256').update(bytes).digest('hex'),
    bytes,
  ]),
);

const entries = unzipSync(readFileSync(local(`../gallery/${NAME}`)));
for (const [hash] of strFromU8(entries['experiment.json'] ?? new Uint8Array()).matchAll(/\b[\da-f]{64}\b/g)) {
  const bytes = entries[`contents/${hash}`] ?? theirs.get(hash);
  if (!bytes) throw new Error(`gallery/${NAME} was recorded with another marshmallow than ${wheel}.`);
  entries[`contents/${hash}`] = bytes;
}
// A log that showed one of them whole has `<<HASH>>` in its place.
const quoted = (_: string, hash: string): string =>
  JSON.stringify(strFromU8(theirs.get(hash) ?? new Uint8Array())).slice(1, -1);
for (const [path, bytes] of Object.entries(entries))
  if (path.startsWith('runs/')) entries[path] = strToU8(strFromU8(bytes).replaceAll(/<<([\da-f]{64})>>/g, quoted));

mkdirSync(local('../.cache/gallery'), { recursive: true });
// A fixed time keeps the file's name in dist/ the same from build to build.
writeFileSync(local(`../.cache/gallery/${NAME}`), zipSync(entries, { mtime: '2000-01-01T12:00' }));
