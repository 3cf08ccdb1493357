// A small Python project whose builder forgets a requirement, and scripted models for each role.
import { call, complete, edit, together, write, type Answer, type Asked, type ModelScript } from './script.ts';

export const TILL_SPEC = `# Till

1. \`total(prices)\` adds up the prices.
2. A total of 100 or more gets 10 off.
`;

export const TILL = {
  'README.md': '# Till\n\nImport `total` from `till`.\n',
  'conftest.py': '',
  'till.py': `def total(prices):
    """What to pay."""
    amount = sum(price for price in prices)
    return amount
`,
  'tests/test_till.py': `from till import total


def test_own_sum():
    assert total([31, 11]) == 42
`,
};

export const ADDS = 'acceptance/test_accept_till.py::test_adds';
export const DISCOUNTS = 'acceptance/test_accept_till.py::test_discounts';

export const testsWith = (discount = 'assert total([60, 40]) == 90\n    assert total([99]) == 99') =>
  write({
    'acceptance/test_accept_till.py': `from till import total


def test_adds():
    assert total([1, 2]) == 3


def test_discounts():
    ${discount}
`,
  });

export const submit = (...checks: object[]) => call('submit_acceptance', { checks });
export const BOTH = submit({ requirement: 1, tests: [ADDS] }, { requirement: 2, tests: [DISCOUNTS] });
export const DISCOUNT = edit(
  'till.py',
  '    return amount\n',
  '    if amount >= 100:\n        amount -= 10\n    return amount\n',
);

type Steps = Answer[] | ((asked: Asked) => Answer[]);

export const roleIn = ({ tools, turns }: Asked) =>
  tools.includes('submit_plan')
    ? 'plan'
    : tools.includes('submit_acceptance')
      ? /^Rule on/m.test(turns[0].text)
        ? 'rule'
        : 'examine'
      : /^Repair requirement/m.test(turns[0].text)
        ? 'repair'
        : 'build';

/** Each role takes its steps in order, and then repeats its last. */
export function roles(given: Partial<Record<ReturnType<typeof roleIn>, Steps>> = {}): ModelScript {
  const all = {
    plan: [call('submit_plan', { instructions: ['Build it.'] })],
    build: [together(write(TILL), complete())],
    examine: [testsWith(), BOTH],
    repair: [DISCOUNT, complete()],
    rule: [BOTH],
    ...given,
  };
  return (asked) => {
    if (asked.tools.includes('report_word')) return call('report_word', { word: 'first' });
    if (asked.tools.length === 0) return { text: 'So far, so good.' };
    const own = all[roleIn(asked)];
    const steps = Array.isArray(own) ? own : own(asked);
    return steps[asked.turns.filter(({ role }) => role === 'assistant').length] ?? steps.at(-1)!;
  };
}
