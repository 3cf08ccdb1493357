import { posix, win32 } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readLog } from './format.ts';
import { pathProblem, tidyPath } from './paths.ts';
import { cleanSpec, MAX_SPEC_LENGTH, titleOf } from './spec.ts';

test('a path that is accepted stays inside the project on any system', () => {
  const piece = fc.constantFrom('..', '.', '/', '\\', 'a', 'b.py', 'C:', ' ', '~', '\0', '.git');
  let accepted = 0;
  const property = fc.property(fc.string({ unit: piece, maxLength: 6 }), (typed) => {
    const path = tidyPath(typed);
    if (pathProblem(path) !== null) return;
    accepted++;
    expect(posix.resolve('/root', path)).toBe(`/root/${path}`);
    expect(win32.resolve('D:\\root', path)).toBe(`D:\\root\\${path.replaceAll('/', '\\')}`);
  });
  fc.assert(property, { seed: 3, numRuns: 3000 });
  expect(accepted).toBeGreaterThan(100);
});

test.each(['\uFEFF# Shop\n\n1. Sell.', '# Shop\r\n\r\n1. Sell.\r\n', '\n\n# Shop\r\r1. Sell.\n\n'])(
  'the spec %j reads as the clean one',
  (text) => {
    expect(cleanSpec(text)).toBe('# Shop\n\n1. Sell.');
  },
);

test.each([
  [' \n\uFEFF', 'empty'],
  ['S\0h\0o\0p\0', 'UTF-8'],
  ['x'.repeat(MAX_SPEC_LENGTH + 1), '1,000,000'],
])('an unusable spec is refused with its cause (%#)', (text, cause) => {
  expect(() => cleanSpec(text)).toThrow(cause);
});

test('the title is the first line without its markup', () => {
  expect(['# Shop\nMore', '**Shop (v2)**:', '---', 'x'.repeat(200)].map(titleOf)).toEqual([
    'Shop',
    'Shop (v2)',
    'Untitled',
    `${'x'.repeat(79)}…`,
  ]);
});

test('a log in a newer format, or a damaged one, is refused by name', () => {
  expect(() => readLog([{ type: 'started', format: 99 }])).toThrow('newer Tabwright');
  expect(() => readLog([{ type: 'resumed' }, { type: 'told' }])).toThrow(/Event 2 .*text/);
});
