import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PROBLEMS, PROBLEM_FILE } from '../../../test/support/problems.ts';
import { readGzippedText } from '../../sharing/gzipped-text.ts';
import { readProblems } from './humaneval.ts';

const read = async (content: string | Uint8Array, name = 'p.jsonl') =>
  readProblems(await readGzippedText(new Blob([content]), name, 1e6), name);

test('a file reads the same packed, or as an editor saves it, and its solutions are not kept', async () => {
  const clean = await read(PROBLEM_FILE);
  expect(clean.map(({ id }) => id)).toEqual(PROBLEMS.map(({ task_id: id }) => id));
  expect(JSON.stringify(clean)).not.toContain(PROBLEMS[0].canonical_solution.trim());
  const saved = `\uFEFF\r\n${PROBLEM_FILE.replaceAll('\n', '\r\n\r\n')}`;
  expect(await read(saved)).toEqual(clean);
  expect(await read(gzipSync(saved), 'P.JSONL.GZ')).toEqual(clean);
  expect(await read(Buffer.from(saved, 'utf16le'))).toEqual(clean);
  expect(await read(gzipSync(Buffer.from(saved, 'utf16le').swap16()), 'p.jsonl.gz')).toEqual(clean);
});

test.each([
  ['', 'p.jsonl', 'no problems'],
  [`${PROBLEM_FILE}{"task_id": 1`, 'p.jsonl', 'Line 3 of p.jsonl'],
  [PROBLEM_FILE.replace('"test"', '"tests"'), 'p.jsonl', /Line 1 .*test/],
  [Buffer.from(PROBLEM_FILE, 'utf16le'), 'p.jsonl', 'not UTF-8'],
  [Buffer.from(PROBLEM_FILE.replace('def ', 'def é'), 'latin1'), 'p.jsonl', /^p.jsonl is not UTF-8.*Windows-1252/],
  [PROBLEM_FILE, 'p.jsonl.gz', 'not gzip'],
  [gzipSync(Buffer.alloc(5e6)), 'p.jsonl.gz', '1 MB'],
])('a bad file is refused with its cause (%#)', async (content, name, cause) => {
  await expect(read(content, name)).rejects.toThrow(cause);
});

test('with any piece missing, a file is read or refused by name', () => {
  const place = fc.nat(PROBLEM_FILE.length);
  const property = fc.property(place, place, (start, end) => {
    try {
      readProblems(PROBLEM_FILE.slice(0, start) + PROBLEM_FILE.slice(end), 'p.jsonl');
    } catch (error) {
      expect(String(error)).toContain('p.jsonl');
    }
  });
  fc.assert(property, { seed: 2, numRuns: 500 });
});
