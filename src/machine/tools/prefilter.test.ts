import fc from 'fast-check';
import { RE2JS } from 're2js';
import { expect, test } from 'vitest';
import { prefilterFor } from './prefilter.ts';

const PIECES = String.raw`a b ab B k 1 . * + ? | ( ) (?: (?i) (?i: (?P<ab> [ab] [^a] []a] [|(] {2} {0,1} { \b \w \| \( \x61 \x{62} \pL \141 \Q \E ^ $`;

test('the prefilter never rules out a text that RE2 matches', () => {
  const pattern = fc.string({ unit: fc.constantFrom(' ', ...PIECES.split(' ')), minLength: 1, maxLength: 6 });
  const text = fc.string({
    unit: fc.constantFrom('a', 'b', 'A', 'B', '\u212A', '1', '|', '(', ']', ' '),
    maxLength: 6,
  });
  let [matched, ruledOut] = [0, 0];
  const property = fc.property(pattern, fc.array(text, { minLength: 10 }), (source, texts) => {
    let expression: RE2JS;
    try {
      expression = RE2JS.compile(source);
    } catch {
      return;
    }
    const mayMatch = prefilterFor(source);
    for (const each of texts) {
      if (!mayMatch(each)) ruledOut++;
      if (!expression.test(each)) continue;
      matched++;
      expect(mayMatch(each), each).toBe(true);
    }
  });
  fc.assert(property, { seed: 8, numRuns: 5000 });
  expect(Math.min(matched, ruledOut)).toBeGreaterThan(1000);
});
