import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { cleanSpec } from '../../run/spec.ts';
import { readRequirements } from './from-spec.ts';
import { withRequest } from './listing.ts';

const textsOf = (spec: string) => readRequirements(cleanSpec(spec)).requirements.map(({ text }) => text);
const NONE = { requirements: [], retired: [] };

describe('a spec that is one plain list', () => {
  test.each([
    '1. Sell.\n2. Refund.',
    '\uFEFFShop\r\n\r\n1) Sell.\r\n\r\n\r\n2) **Refund.**\r\n',
    '# Shop\n\nA small app for a shop.\n\n## One\n* Sell.\n## Two\n* Refund.',
    'Shop\n•\tSell.\n•\tRefund.',
    'The till must:\n\n1.\u00A0Sell.\n2.\u00A0Refund.',
    '- [ ] Sell.\n- [x] Refund.',
    '- Sell.\n- Refund.\n\n## Out of scope\n\n- Loans.\n\nNor gift cards.',
    '- Sell.\n- Refund.\n\n**OUT OF SCOPE:**\n- Loans.',
    '- Sell.\n- Non-goals\n  - Loans.\n- Refund.\n- Out of scope: gift cards.',
  ])('has the items of %j, whatever the planner says', (spec) => {
    expect(withRequest(NONE, cleanSpec(spec), ['Other.'])).toEqual([
      { id: 1, text: 'Sell.' },
      { id: 2, text: 'Refund.' },
    ]);
  });

  test('keeps its own numbers, and a follow-up goes on from them', () => {
    const requirements = withRequest(NONE, '3. Sell.\n7. Refund.');
    expect(withRequest({ ...NONE, requirements }, '1. Lend.\n2. Sell.').map(({ id }) => id)).toEqual([3, 7, 8]);
  });

  test('keeps a heading item with those under it, and what only looks like bold', () => {
    expect(textsOf('1. Cart:\n   - Add an\n     item.\n   - Empty it.')).toEqual([
      'Cart: Add an item.',
      'Cart: Empty it.',
    ]);
    const code = 'takes 2**10 or 2**3, `f(**a)` and `g(**b)`, in __init__ too.';
    expect(textsOf(`1. **Size:** ${code}`)).toEqual([`Size: ${code}`]);
  });
});

test.each([
  ['Visitors who do not have an account can:\n- Browse.', ['Visitors who do not have an account can: Browse.']],
  ['1. If they do not have euros: refuse.', ['If they do not have euros: refuse.']],
  ['## Pages (login not required)\n- Browse.', ['Browse.']],
  [
    'A refund restores stock. An expense is kept.\n\n- Sell.',
    ['Sell.', 'A refund restores stock.', 'An expense is kept.'],
  ],
  ['## Tasks\n- Can go.\n## Lists\n- Can go.', ['Tasks: Can go.', 'Lists: Can go.']],
  ['Guests can:\n- Read.\n\nOwners can:\n- Read.', ['Guests can: Read.', 'Owners can: Read.']],
])('nothing of %j is lost', (spec, expected) => expect(textsOf(spec)).toEqual(expected));

describe('any other spec', () => {
  test('is one in which something may be out of scope', () => {
    expect(withRequest(NONE, '- Sell.\n## Ideas that we will not build yet\n- Loans.', ['Sell.'])).toHaveLength(1);
  });

  test('has the planner’s list', () => {
    expect(withRequest(NONE, 'Prices include tax.\n\n- Sell.', ['A.', 'B.', 'A.']).map(({ text }) => text)).toEqual([
      'A.',
      'B.',
    ]);
  });

  test('has its prose too where the planner gives none', () => {
    expect(
      textsOf('A small app for a shop. Prices include tax.\n\n- Sell.\n\nIt closes at six. Loans are out of scope.'),
    ).toEqual(['Sell.', 'Prices include tax.', 'It closes at six.']);
    const { requirements } = readRequirements(readFileSync('tasks/system-design/1-url-shortener.md', 'utf8'));
    expect(requirements.map(({ number }) => number)).toEqual([
      ...Array.from({ length: 19 }, (_, at) => at + 1),
      undefined,
      undefined,
    ]);
  });

  test('keeps a list of parameters with its function', () => {
    expect(
      textsOf('`pad(text, size)` pads a text.\n\nParameters:\n- `text`: what to pad\n- `size` (int): how far'),
    ).toEqual(['`pad(text, size)` pads a text. Parameters: `text`: what to pad; `size` (int): how far']);
  });

  test('has one for each section if it is a long reference', () => {
    const part = (name: string) =>
      `### ${name}\n\nIt does a thing. It does so well.\n\nArgs:\n- a (int): one\n- b (int): two\n`;
    const module = (at: number) =>
      `## Module ${at}\n\n${Array.from({ length: 30 }, (_, n) => part(`f${at}_${n}`)).join('\n')}`;
    const texts = textsOf(`# API\n\n${Array.from({ length: 12 }, (_, at) => module(at)).join('\n')}`);
    expect(texts).toHaveLength(12);
    expect(texts[3]).toContain('Module 3');
    expect(textsOf('- a\n'.repeat(301)).length).toBeLessThanOrEqual(60);
  });
});

test('any text gives at least one requirement, each a line with a number of its own', () => {
  const unit = fc.constantFrom(
    '- ',
    '1. ',
    '1.2 ',
    '> ',
    '• ',
    '\n',
    '\n  ',
    '\t',
    '**',
    '```',
    '[ ]',
    'a',
    '😀',
    '# ',
    'Args:',
    '. ',
  );
  const property = fc.property(fc.string({ unit, maxLength: 40, size: 'max' }), (text) => {
    const all = withRequest(NONE, `${text}\nb`);
    expect(new Set(all.map(({ id }) => id)).size).toBe(all.length || 1);
    for (const each of all) expect(each.text).toMatch(/^\S.*$/);
  });
  fc.assert(property, { seed: 5, numRuns: 1000 });
});
