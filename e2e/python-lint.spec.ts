import { expect } from '@playwright/test';
import type { LintError } from '../src/run/check.ts';
import { outcomes, test } from './support/sandbox.ts';

type Files = Record<string, string>;

/** The lines that end in a comment such as `# error: no-member`. */
function marked(files: Files, mark: string): string[] {
  return Object.entries(files)
    .flatMap(([path, text]) =>
      text.split('\n').flatMap((line, index) => {
        const code = new RegExp(`# ${mark}: ([\\w-]+)`).exec(line)?.[1];
        return code ? `${path}:${index + 1} ${code}` : [];
      }),
    )
    .sort();
}

const places = (messages: LintError[] = []) => messages.map(({ path, line, code }) => `${path}:${line} ${code}`).sort();

const SHOP = {
  'shop/__init__.py': '',
  'shop/cart.py': `import abc, dataclasses, enum, functools

LIMIT = 10

def logged(function):
    @functools.wraps(function)
    def wrapper(*args, **kwargs):
        print(function.__name__)
        return function(*args, **kwargs)
    return wrapper

class Status(enum.Enum):
    OPEN = 1

@dataclasses.dataclass
class Item:
    name: str
    price: int

class Store(abc.ABC):
    @abc.abstractmethod
    def save(self): ...

class Cart:
    def __init__(self, owner):
        self.owner = owner
        self.items = []
    def add(self, item, *, count):
        self.items.append((item, count))
    @classmethod
    def empty(cls):
        return cls(None)

class Customer:
    def __init__(self):
        self.email = ""

def new_cart():
    return Cart("me")

def total(cart, tax=0):
    return len(cart.items) + tax

@logged
def ship(cart):
    return cart
`,
};

test('faults across files block, in code that no test runs', async ({ sandbox: { check } }) => {
  const files = {
    ...SHOP,
    'pyproject.toml': '[project]\nname = "shop"\nversion = "1"\ndescription = "billing"\n',
    'shop/fixtures/__init__.py': 'print(league)  # noqa: F821  # error: undefined-variable\n',
    'shop/orders.py': `import datetime, json, sys
from shop import cart
from shop.cart import LIMIT, Cart, Item, Status, Store, new_cart, ship, total
from shop.cart import discount  # error: no-name-in-module
from .invoices import Invoice  # error: import-error
import billing  # error: import-error

def lazy():
    from . import payments  # error: no-name-in-module
    import warehouse  # error: import-error

def members():
    cart.checkout()  # error: no-member
    Cart("a").clear()  # error: no-member
    made = new_cart()
    print(made.email)  # error: no-member
    made.items.push(1)  # error: no-member
    print(Item("a", 1).cost)  # error: no-member
    print(Status.CLOSED)  # error: no-member
    Cart.load()  # error: no-member
    Cart.empty().size()  # error: no-member
    json.parse("1")  # error: no-member
    datetime.now()  # error: no-member

def calls():
    total()  # error: no-value-for-parameter
    total(1, 2, 3)  # error: too-many-function-args
    cart.total(1, vat=2)  # error: unexpected-keyword-arg
    total(1, cart=2)  # error: redundant-keyword-arg
    Cart("a").add(1)  # error: missing-kwoa
    Cart()  # error: no-value-for-parameter
    Item("a")  # error: no-value-for-parameter
    ship(1, 2)  # error: too-many-function-args
    json.dumps()  # error: no-value-for-parameter
    LIMIT()  # error: not-callable
    cart()  # error: not-callable
    Store()  # error: abstract-class-instantiated

def values():
    for _ in Cart("a"):  # error: not-an-iterable
        print(new_cart()[0])  # error: unsubscriptable-object
    with Cart("a"):  # error: not-context-manager
        first, second = new_cart()  # error: unpacking-non-sequence
    raise Cart("a")  # error: raising-non-exception

def names():
    print(Customer())  # error: undefined-variable
    count += 1  # error: undefined-variable
    print(later)  # error: used-before-assignment
    later = 1

def no_excuse():
    try:
        total(1, 2, 3)  # error: too-many-function-args
    except Exception:
        pass
    if sys.version_info >= (3, 8):
        cart.refund()  # error: no-member

class Order(Cart):
    def close(self):
        self.notify()  # error: no-member
        super().close()  # error: no-member
`,
  };
  const { lint, lintNotes, lintSetAside } = await check(files);
  expect(places(lint)).toEqual(marked(files, 'error'));
  expect([lint.length, lintNotes, lintSetAside]).toEqual([40, undefined, undefined]);
});

test('pylint’s guesses about working code are notes, and fail nothing', async ({ sandbox: { judge, check } }) => {
  const files = {
    ...SHOP,
    'pyproject.toml': `[project]\nname = "shop"\nversion = "1"\ndependencies = ["click"]\n[project.optional-dependencies]\nextra = ["PyYAML"]\n`,
    'setup.py': 'import setuptools  # note: import-error\n',
    'docs/conf.py': 'import some_theme  # note: import-error\nprint(tags)  # note: undefined-variable\n',
    'shop/made.py': 'globals().update(RED=1)\n',
    'shop/styles.py': `import importlib.util, logging, os, sys, click
from shop.made import RED  # note: no-name-in-module

if importlib.util.find_spec("fast_json"):
    import fast_json  # note: import-error
if sys.platform == "win32":
    import winreg  # note: import-error

def export():
    import yaml  # note: import-error

def show(path):
    os.startfile(path)  # note: no-member

def text_type():
    return unicode if sys.version_info[0] < 3 else str  # note: undefined-variable

@click.command()
@click.option("--name")
def main(name):
    print(name)

def start():
    main()  # note: no-value-for-parameter

class Settings:
    def __init__(self, **values):
        self.__dict__.update(values)

class Report:
    columns = None
    def render(self):
        print(self.title)  # note: no-member
        return "a" in self.columns  # note: unsupported-membership-test

class Sales(Report):
    title = "Sales"
    columns = ["a"]

class Box:
    pass

def label(box):
    box.label = "a"

def use():
    box = Box()
    label(box)
    print(box.label)  # note: no-member
    print(Settings(debug=True).debug)  # note: no-member

def from_a_callback():
    result = None
    def work():
        nonlocal result
        result = [1]
    work()
    logging.info("90% full")  # note: logging-too-few-args
    return result[0]  # note: unsubscriptable-object

class Cached:
    def make(self):
        class Inner:
            @label(lambda self: self.cache)  # note: no-member
            def get(self): ...

def sign(number):
    if number > 0:
        word = "plus"
    elif number <= 0:
        word = "minus"
    return word  # note: possibly-used-before-assignment
`,
    'test_shop.py': `import pytest
from shop.cart import Store, new_cart, total

def test_total():
    assert total(new_cart()) == 0

def test_abstract():
    with pytest.raises(TypeError):
        Store()  # disproved: abstract-class-instantiated
`,
  };
  const { lint, lintNotes, lintSetAside } = await check(files);
  expect([lint, places(lintNotes)]).toEqual([[], marked(files, 'note')]);
  expect(lintSetAside).toBe(marked(files, 'note').length + 1);

  const { verdict, errors, findings, lines } = await judge({
    ...files,
    'pyproject.toml': '',
    'requirements.txt': 'click',
    'docs/requirements.txt': 'PyYAML',
  });
  expect([verdict, errors]).toEqual(['green', 0]);
  expect(findings).toContainEqual(
    expect.objectContaining({ kind: 'lint-note', severity: 'note', path: 'setup.py', line: 1 }),
  );
  expect(lines).toContainEqual(expect.stringMatching(/^note: .*setuptools.*\(setup.py:1\)$/));
});

test('a message is dropped only if a passing test ran that very code to its end', async ({ sandbox: { check } }) => {
  const files = {
    ...SHOP,
    'made.py': 'globals().update(RED=1, BLUE=2, GREEN=3)\n',
    'conftest.py': 'import sys, types\nsys.modules["stubbed"] = types.ModuleType("stubbed")\n',
    'app.py': `\ufeffimport made
import stubbed  # error: import-error
from shop import cart

AT_IMPORT = made.RED  # disproved: no-member
later = lambda: missing_in_lambda  # error: undefined-variable

def across_lines():
    return max(
        len("é"), made.BLUE,  # disproved: no-member
        0 if AT_IMPORT else cart.absent,  # error: no-member
    )

def short_circuit():
    [cart.nothing for _ in []]  # error: no-member
    if not AT_IMPORT: cart.never()  # error: no-member
    return AT_IMPORT or missing_operand  # error: undefined-variable

def swallowed():
    try:
        cart.total(1, 2, 3)  # error: too-many-function-args
    except Exception:
        return True

def mocked():
    return cart.total(1, 2, 3)  # error: too-many-function-args

def faked():
    return cart.new_cart().owner and cart.new_cart().items.push(1)  # error: no-member

def after_a_failure():
    return made.GREEN  # disproved: no-member

def with_a_stub():
    import stubbed_briefly  # error: import-error

def with_a_stand_in():
    from shop import cart as late
    return late.LIMIT or late.invented  # error: no-member

def only_in_a_failure():
    return made.GREEN  # note: no-member
`.replaceAll('\n', '\r\n'),
    'test_app.py': `import sys, types, pytest, app, made
from unittest import mock

@pytest.mark.xfail
def test_fails():
    assert app.after_a_failure() + app.only_in_a_failure() == 0

def test_runs():
    assert app.across_lines() and app.short_circuit() and app.swallowed() and app.after_a_failure()
    assert made.RED == 1  # disproved: no-member

def test_mocked():
    with mock.patch("shop.cart.new_cart", lambda: mock.Mock()):
        assert app.faked()

def test_stubbed(monkeypatch):
    monkeypatch.setattr("shop.cart.total", lambda *args: 1)
    assert app.mocked()

def test_stubbed_module():
    with mock.patch.dict(sys.modules, stubbed_briefly=mock.Mock()):
        app.with_a_stub()
    assert app.with_a_stand_in() and made.BLUE  # disproved: no-member

def test_replaced_module():
    with mock.patch.dict(sys.modules, shop=types.SimpleNamespace(cart=types.SimpleNamespace(LIMIT=0, invented=1))):
        assert app.with_a_stand_in()

def test_expects_too_little():
    with pytest.raises(Exception):
        misspelt()  # error: undefined-variable

def test_twice(): assert False
def test_twice(): assert app.AT_IMPORT  # error: function-redefined
`,
  };
  const report = await check(files);
  expect(Object.values(outcomes(report))).toEqual(['skipped', ...Array(7).fill('passed')]);
  expect([places(report.lint), places(report.lintNotes)]).toEqual([marked(files, 'error'), marked(files, 'note')]);
  expect(report.lintSetAside).toBe(marked(files, 'disproved').length + 1);
});

test('what one project adds to the standard library is forgotten by the next', async ({ sandbox: { check } }) => {
  const use = 'import json\nprint(json.extra)\n';
  expect((await check({ 'a.py': 'import json\njson.extra = 1\n', 'b.py': use })).lint).toEqual([]);
  expect(places((await check({ 'b.py': use })).lint)).toEqual(['b.py:2 no-member']);
});
