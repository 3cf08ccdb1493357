import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fromStored, isBinary, toStored } from './binary.ts';

const utf8 = (text: string) => new TextEncoder().encode(text);

test('any bytes come back from the store as they were', () => {
  fc.assert(
    fc.property(fc.oneof(fc.uint8Array(), fc.string({ unit: 'binary' }).map(utf8)), (bytes) => {
      const back = fromStored(toStored(bytes));
      expect(typeof back === 'string' ? utf8(back) : back).toEqual(bytes);
    }),
    { seed: 7 },
  );
});

test('text stays text, with its mark and line ends, and other encodings do not pass for it', () => {
  expect(toStored(utf8('\uFEFFé\r\n\uFFFD'))).toBe('\uFEFFé\r\n\uFFFD');
  expect(isBinary(toStored(Uint8Array.of(0xe9)))).toBe(true);
});
