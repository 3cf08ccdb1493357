import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { program, write } from '../../test/support/script.ts';
import { bundleOf, type RunBundle } from '../run/bundle.ts';
import { fold } from '../run/fold.ts';
import { summarise } from '../run/report.ts';
import { arbitraryScript } from '../../test/support/arbitrary-script.ts';
import { finishedRun } from '../../test/support/harness.ts';
import { atDepth } from './depth.ts';
import { readLink, writeLink } from './link.ts';
import { readRunFile, writeRunFile } from './run-file.ts';

const viaLink = async (run: RunBundle) => readLink((await writeLink(run)).slice('#run='.length));
const fromBytes = (bytes: Uint8Array) => readRunFile(new Blob([bytes]));

async function bundleFor(...parameters: Parameters<typeof finishedRun>) {
  const { journal } = await finishedRun(...parameters);
  return { journal, bundle: await bundleOf('A “run”', journal.events, journal.read) };
}

const { bundle: SAMPLE } = await bundleFor(
  program([write({ test_a: 'pass one', 'b.txt': '\uFEFFLine one of a text.\r\nLine two.' })]),
);

test('a run file and a link each give back an equal run, and a files link an equal report', async () => {
  const anyText = fc.string({ unit: 'binary', maxLength: 60 });
  const awkward = fc.array(anyText, { maxLength: 4 }).map((texts) =>
    program([
      write({
        test_a: 'pass one',
        ...Object.fromEntries(texts.map((text, n) => [`f${n}`, `\x01h0\x02${text}`.repeat(n)])),
      }),
    ]),
  );
  const property = fc.asyncProperty(fc.oneof(arbitraryScript, awkward), async (script) => {
    const { journal, bundle } = await bundleFor(script);
    for (const back of [(await fromBytes(writeRunFile(bundle)))[0], await viaLink(bundle)]) {
      expect(back).toEqual(bundle);
      expect(fold(back.events)).toEqual(journal.state);
    }
    const condensed = fold(
      (await viaLink(await atDepth('files', { ...bundle, state: journal.state, read: journal.read }))).events,
    );
    expect([condensed.files, summarise(condensed)]).toEqual([journal.state.files, summarise(journal.state)]);
  });
  await fc.assert(property, { seed: 7, numRuns: 60 });
});

test('a zip with a folder for each run gives them all, even two with one name', async () => {
  const other = { ...SAMPLE, events: SAMPLE.events.slice(0, 1), contents: new Map() };
  const folders = { first: unzipSync(writeRunFile(SAMPLE)), second: unzipSync(writeRunFile(other)) };
  expect(await fromBytes(zipSync(folders))).toEqual([SAMPLE, other]);
});

describe('a run file', () => {
  const entries = unzipSync(writeRunFile(SAMPLE));
  const log = strFromU8(entries['events.jsonl']);
  const content = Object.keys(entries).find((path) => path.startsWith('contents/'))!;
  const withEntries = (changes: Record<string, string | Uint8Array | null>) =>
    zipSync(
      Object.fromEntries(
        Object.entries({ ...entries, ...changes }).flatMap(([path, value]) =>
          value === null ? [] : [[path, typeof value === 'string' ? strToU8(value) : value]],
        ),
      ),
    );
  const withEvents = (...lines: string[]) => withEntries({ 'events.jsonl': `${log}${lines.join('\n')}` });

  /** Rewrites the size that every entry claims in the zip's directory. */
  function claiming(size: number, zip: Uint8Array) {
    const bytes = Buffer.from(zip);
    for (let at = 0; (at = bytes.indexOf('PK\x01\x02', at + 1, 'latin1')) > 0;) bytes.writeUInt32LE(size, at + 24);
    return bytes;
  }

  test('that was unpacked, saved on Windows and zipped again in a folder reads the same', async () => {
    const edited = { ...entries, 'events.jsonl': strToU8(`\uFEFF${log.replaceAll('\n', '\r\n\r\n')}`) };
    const wrapped = Object.entries(edited).flatMap(([path, bytes]) => [
      [`My run\\${path.replace('/', '\\')}`, bytes],
      [`__MACOSX/My run/${path}`, strToU8('x')],
    ]);
    expect(await fromBytes(zipSync(Object.fromEntries(wrapped)))).toEqual([SAMPLE]);
  });

  test.each<[string, () => Uint8Array, RegExp]>([
    ['cut short', () => writeRunFile(SAMPLE).slice(0, -30), /not a zip file, or it was cut short/],
    ['of a project', () => zipSync({ 'app.py': strToU8('') }), /no run.json/],
    ['in a newer format', () => withEntries({ 'run.json': '{"tabwright": 99}' }), /format 99, from a newer Tabwright/],
    ['with a wrong hash', () => withEntries({ [content]: 'import evil' }), /does not match its hash/],
    ['with a file missing', () => withEntries({ [content]: null }), /names a file .* that it does not hold/],
    ['with an entry that escapes', () => withEntries({ '../../.bashrc': '' }), /leaves the project/],
    [
      'with a path that escapes',
      () => withEntries({ 'events.jsonl': log.replace('"path":"b.txt"', '"path":"../b.txt"') }),
      /Event \d+ .*leaves the project/,
    ],
    [
      'with an event out of place',
      () => withEvents('{"type":"skipped","by":"user"}'),
      /Event \d+ of this run is out of place/,
    ],
    ['with broken JSON', () => withEvents('{"type"'), /Event \d+ of this run is not valid JSON/],
    ['nested without end', () => withEvents(`${'['.repeat(100_000)}${']'.repeat(100_000)}`), /nested more than 64/],
    ['with too many events', () => withEvents('1\n'.repeat(200_000)), /more than 200000 events/],
    [
      'crafted to take quadratic time',
      () => withEvents(...Array.from({ length: 100_000 }, (_, n) => `{"type":"locked","path":"f${n}","locked":true}`)),
      /too large to replay/,
    ],
    [
      'with a prompt past the limit',
      () =>
        withEntries({
          'events.jsonl': log.replace(
            '"settings":{',
            `"settings":{"overrides":{"builder":{"prompt":"${'a'.repeat(20_001)}"}},`,
          ),
        }),
      /prompt has more than 20000 characters/,
    ],
    ['that is a bomb', () => claiming(4e9, writeRunFile(SAMPLE)), /larger than the limit of 500 MB/],
    [
      'that is a bomb and hides it',
      () => claiming(100, withEntries({ 'run.json': new Uint8Array(50e6) })),
      /not the size that it claims/,
    ],
  ])('%s is refused with the cause', async (_, make, cause) => {
    await expect(fromBytes(make())).rejects.toThrow(cause);
  });
});

describe('a link', async () => {
  const link = (await writeLink(SAMPLE)).slice('#run='.length);
  const packed = (text: string | Buffer) => `1.${gzipSync(text).toString('base64url')}`;

  test('that mail wrapped, or that ends a sentence, reads the same', async () => {
    expect(await readLink(`${link.replaceAll(/.{70}/g, '$&%0D%0A')}).`)).toEqual(SAMPLE);
  });

  test('cut anywhere says so', async () => {
    const property = fc.asyncProperty(fc.nat(link.length - 1), async (length) => {
      await expect(readLink(link.slice(0, length))).rejects.toThrow('cut short');
    });
    await fc.assert(property, { seed: 8 });
  });

  test.each<[string, () => string, RegExp]>([
    ['in a newer format', () => `99${link.slice(1)}`, /newer Tabwright/],
    ['that is a bomb', () => packed(Buffer.alloc(60e6)), /larger than the limit of 50 MB/],
    [
      'whose marks are a bomb',
      () => packed(`${JSON.stringify({ title: '', contents: ['x'.repeat(1e6)] })}\n${'\x01c0\x02'.repeat(1e5)}`),
      /larger than the limit/,
    ],
    ['that holds something else', () => packed('{}\n'), /does not hold a run/],
  ])('%s is refused with the cause', async (_, make, cause) => {
    await expect(readLink(make())).rejects.toThrow(cause);
  });
});
