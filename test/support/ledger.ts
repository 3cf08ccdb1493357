// One small library in two languages, with tests that leave some of it unchecked.
import { manifest, testFile } from './node-projects.ts';

const python = {
  'README.md': '# Ledger\n\nSplits shared expenses. Import from `ledger.money` and `ledger.group`.\n',
  'conftest.py': '',
  'requirements.txt': 'pytest\n',
  'ledger/__init__.py': '',
  'ledger/money.py': `import logging

log = logging.getLogger(__name__)
CENTS = 100


def parse(text):
    """Cents. Raises ValueError."""
    whole, _, part = text.strip().partition(".")
    if not whole.isdigit():
        raise ValueError(f"not an amount: {text}")
    if part and (len(part) > 2 or not part.isdigit()):
        raise ValueError(f"not an amount: {text}")
    log.debug("read %s", text + "!")
    cents = int(part.ljust(2, "0"))
    return int(whole) * CENTS + cents


def show(cents):
    sign = "-" if cents < 0 else ""
    whole, part = divmod(abs(cents), CENTS)
    return f"{sign}{whole}.{part:02}"


def split(cents, names):
    """Each name's share."""
    if not names:
        raise ValueError("nobody shares it")
    base = cents // len(names)
    left = cents % len(names)
    shares = {}
    for index, name in enumerate(names):
        extra = 1 if index < left else 0
        shares[name] = base + extra
    return shares
`,
  'ledger/group.py': `from ledger.money import split

LIMIT = 100_000


class Group:
    def __init__(self):
        self.expenses = []

    def add(self, payer, cents, names):
        """Raises ValueError for an expense that is too large."""
        if cents > LIMIT:
            raise ValueError("too large")
        self.expenses.append((payer, cents, names))

    def balances(self):
        totals = {}
        for payer, cents, names in self.expenses:
            totals[payer] = totals.get(payer, 0) + cents
            for name, share in split(cents, names).items():
                totals[name] = totals.get(name, 0) - share
        return totals

    def payments(self):
        """A list of (from, to, cents)."""
        totals = self.balances()
        payments = []
        while any(totals.values()):
            debtor = min(totals, key=totals.get)
            creditor = max(totals, key=totals.get)
            cents = min(-totals[debtor], totals[creditor])
            totals[debtor] += cents
            totals[creditor] -= cents
            payments.append((debtor, creditor, cents))
        return payments
`,
  'tests/test_money.py': `import pytest
from ledger.money import parse, show, split


@pytest.mark.parametrize("text, cents", [("12", 1200), ("0.05", 5), (" 3.50 ", 350)])
def test_parses(text, cents):
    assert parse(text) == cents


def test_refuses_words():
    with pytest.raises(ValueError):
        parse("ten")


def test_shows():
    assert show(1205) == "12.05"


def test_splits():
    assert sum(split(100, ["a", "b", "c"]).values()) == 100
`,
  'tests/test_group.py': `import pytest
from ledger.group import Group


@pytest.fixture
def group():
    group = Group()
    group.add("Ana", 900, ["Ana", "Ben", "Cy"])
    return group


def test_balances(group):
    assert group.balances() == {"Ana": 600, "Ben": -300, "Cy": -300}


def test_payments(group):
    assert sorted(group.payments()) == [("Ben", "Ana", 300), ("Cy", "Ana", 300)]
`,
};

const node = {
  'README.md': '# Ledger\n\nSplits shared expenses. Import from `src/money.js` and `src/group.js`.\n',
  'package.json': manifest(),
  'src/money.js': `const CENTS = 100;

/** Cents. Throws for what is no amount. */
export function parse(text) {
  const [whole, part = '', ...more] = text.trim().split('.');
  if (!/^\\d+$/.test(whole) || more.length > 0) throw new Error(\`not an amount: \${text}\`);
  if (!/^\\d{0,2}$/.test(part)) throw new Error(\`not an amount: \${text}\`);
  const cents = Number(part.padEnd(2, '0'));
  return Number(whole) * CENTS + cents;
}

export function show(cents) {
  const sign = cents < 0 ? '-' : '';
  const whole = Math.floor(Math.abs(cents) / CENTS);
  const part = String(Math.abs(cents) % CENTS);
  return \`\${sign}\${whole}.\${part.padStart(2, '0')}\`;
}

/** Each name's share, as an object. */
export function split(cents, names) {
  if (names.length === 0) throw new Error('nobody shares it');
  const base = Math.floor(cents / names.length);
  const left = cents % names.length;
  const shares = {};
  for (const [index, name] of names.entries()) {
    const extra = index < left ? 1 : 0;
    shares[name] = base + extra;
  }
  return shares;
}
`,
  'src/group.js': `import { split } from './money.js';

const LIMIT = 100_000;

export class Group {
  #expenses = [];

  /** Throws for an expense that is too large. */
  add(payer, cents, names) {
    if (cents > LIMIT) throw new Error('too large');
    this.#expenses.push({ payer, cents, names });
  }

  balances() {
    const totals = {};
    for (const { payer, cents, names } of this.#expenses) {
      totals[payer] = (totals[payer] ?? 0) + cents;
      for (const [name, share] of Object.entries(split(cents, names))) {
        totals[name] = (totals[name] ?? 0) - share;
      }
    }
    return totals;
  }

  /** A list of [from, to, cents]. */
  payments() {
    const totals = Object.entries(this.balances());
    const payments = [];
    while (totals.some(([, cents]) => cents !== 0)) {
      totals.sort((a, b) => a[1] - b[1]);
      const [debtor, creditor] = [totals[0], totals.at(-1)];
      const cents = Math.min(-debtor[1], creditor[1]);
      debtor[1] += cents;
      creditor[1] -= cents;
      payments.push([debtor[0], creditor[0], cents]);
    }
    return payments;
  }
}
`,
  'test/money.test.js': testFile(`import { parse, show, split } from '../src/money.js';

for (const [text, cents] of [['12', 1200], ['0.05', 5], [' 3.50 ', 350]])
  test(\`parses \${text}\`, () => assert.equal(parse(text), cents));
test('refuses words', () => assert.throws(() => parse('ten')));
test('shows', () => assert.equal(show(1205), '12.05'));
test('splits', () => assert.equal(Object.values(split(100, ['a', 'b', 'c'])).reduce((a, b) => a + b), 100));`),
  'test/group.test.js': testFile(`import { Group } from '../src/group.js';

function group() {
  const made = new Group();
  made.add('Ana', 900, ['Ana', 'Ben', 'Cy']);
  return made;
}
test('balances', () => assert.deepEqual(group().balances(), { Ana: 600, Ben: -300, Cy: -300 }));
test('payments', () => assert.deepEqual(group().payments().sort(), [['Ben', 'Ana', 300], ['Cy', 'Ana', 300]]));`),
};

export const LEDGER = { python, node };
