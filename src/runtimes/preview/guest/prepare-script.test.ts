import fc from 'fast-check';
import { expect, test } from 'vitest';
import { AS_LOCATION, IN_LOOP, prepareScript } from './prepare-script.ts';

const REAL = { href: 'about:srcdoc' };

function run(source: string, inLoop = () => undefined) {
  const asLocation = (value: unknown) => (value === REAL ? { href: '/own' } : value);
  return new Function('location', 'window', AS_LOCATION, IN_LOOP, source)(REAL, { location: REAL }, asLocation, inLoop);
}
const prepared = (source: string) => prepareScript(source, { guardsLoops: true });

test.each([
  'return location.href',
  'const w = window; return w.location.href',
  'const { href } = window.location; return href',
  'const { href } = null || window.location; return href',
  'const { location: l } = { location }; return (() => location)().href',
])('%s reads the preview’s address', (source) => expect(run(prepared(source))).toBe('/own'));

const PIECES = [
  'out.push(place.location.city);',
  'out.push(place.none?.location.city);',
  'place.location = { city: "Oslo", Kind: Map, location() { return this.city; } };',
  'out.push(place.location.location());',
  'out.push(new place.location.Kind().size);',
  '{ const location = "here"; out.push({ location }, location.length); }',
  'for (let i = 0; i < 2; i++) out.push(i);',
  'outer: for (const a of [1, 2]) for (const b in [0, 0]) { if (b > 0) continue outer; out.push(a); }',
  'do out.push(place.location.city)\nwhile (false);',
  'if (false) while (true); else out.push("x.location.y");',
];

test('any other code does what it did, on the same lines', () => {
  const start = 'const out = [], place = { location: { city: "Rome", Kind: Set, location() { return this.city; } } };';
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...PIECES)), fc.constantFrom('\n', ' '), (pieces, gap) => {
      const source = [start, ...pieces, 'return out;'].join(gap);
      expect(run(prepared(source))).toEqual(run(source));
      expect(prepared(source).split('\n')).toHaveLength(source.split('\n').length);
    }),
    { seed: 1 },
  );
});

test.each(['for (;;);', 'while (true) {}', 'do; while (true)'])('%s can be ended', (source) => {
  expect(() => run(prepared(source), () => expect.unreachable('ended'))).toThrow('ended');
});
