import { expect } from '@playwright/test';
import { filesIn } from '../test/support/folders.ts';
import { nativeOutcomes, nativeVersion } from './support/native-python.ts';
import { SMALL_FILES } from '../test/support/projects.ts';
import { openSandbox, outcomes, test } from './support/sandbox.ts';

test('every kind of result is told apart, and a file that cannot be collected stops no other', async ({
  sandbox: { check },
}) => {
  const report = await check({
    'test_broken.py': 'import json\nimport not_there\n',
    'test_syntax.py': '\ndef test_a(:\n',
    'data.bin': Buffer.from([0, 255, 128]),
    'test_kinds.py': `import pathlib, unittest, pytest

@pytest.fixture
def bad_teardown():
    yield
    raise OSError("late")

def test_bytes():
    assert pathlib.Path("data.bin").read_bytes() == bytes([0, 255, 128])

def test_fails():
    print("a clue")
    assert [1] == [2]

def test_teardown(bad_teardown): pass

@pytest.mark.skip(reason="not today")
def test_skipped(): pass

@pytest.mark.xfail
def test_expected_to_fail(): assert False

def test_exits():
    raise SystemExit(0)

class TestOld(unittest.TestCase):
    def test_subtests(self):
        for n in (1, 2):
            with self.subTest(n):
                self.assertEqual(n, 2)
`,
  });
  expect(outcomes(report)).toEqual({
    'test_broken.py': 'failed',
    'test_syntax.py': 'failed',
    'test_kinds.py::test_bytes': 'passed',
    'test_kinds.py::test_fails': 'failed',
    'test_kinds.py::test_teardown': 'failed',
    'test_kinds.py::test_skipped': 'skipped',
    'test_kinds.py::test_expected_to_fail': 'skipped',
    'test_kinds.py::test_exits': 'failed',
    'test_kinds.py::TestOld::test_subtests': 'failed',
  });
  const named = (end: string) => report.tests.find(({ id }) => id.endsWith(end));
  expect(named('test_fails')).toMatchObject({
    line: 13,
    message: 'assert [1] == [2]',
    detail: expect.stringContaining('a clue'),
  });
  expect(named('test_broken.py')).toMatchObject({
    line: 2,
    message: "ModuleNotFoundError: No module named 'not_there'",
  });
  expect(named('test_syntax.py')).toMatchObject({ line: 2, message: expect.stringContaining('SyntaxError') });
  expect(report.lint.map(({ path, code }) => [path, code]).sort()).toEqual([
    ['test_broken.py', 'import-error'],
    ['test_syntax.py', 'syntax-error'],
  ]);
});

test('lint finds faults across files, and forgets the files of the check before', async ({ sandbox: { check } }) => {
  const main =
    'import calendar\nfrom shop.cart import Cart, total\n\nCart().empty()\ntotal(1, 2)\ncalendar.isleap(4)\n';
  const codes = async (files: Record<string, string>) =>
    (await check({ 'main.py': main, ...files })).lint.map(({ code }) => code).sort();
  const whole = {
    'shop/__init__.py': '',
    'shop/cart.py': 'class Cart:\n    def empty(self): pass\ndef total(a, b): pass\n',
  };

  expect(await codes({ ...whole, 'shop/cart.py': 'class Cart: pass\ndef total(a): pass\n' })).toEqual([
    'no-member',
    'too-many-function-args',
  ]);
  expect(await codes(whole)).toEqual([]);
  expect(await codes({ ...whole, 'calendar.py': '', '.pylintrc': '[MAIN]\ndisable=all\n' })).toEqual(['no-member']);
  expect(await codes({ ...whole, 'shop/cart.py': '' })).toEqual(['no-name-in-module', 'no-name-in-module']);
  expect(await codes({})).toEqual(['import-error']);
});

test('lint finds nothing wrong with the standard library', async ({ sandbox: { check } }) => {
  const uses = [
    'os.path.join',
    'os.environ',
    'io.StringIO',
    'abc.ABC',
    'collections.abc.Mapping',
    'codecs.encode',
    'stat.S_ISDIR',
    'importlib.util.find_spec',
    'sys.argv',
    'math.isclose',
    'time.sleep',
    'sqlite3.Row',
    'sqlite3.connect',
    'hashlib.scrypt',
    'hashlib.pbkdf2_hmac',
    'hashlib.sha256',
    'hmac.compare_digest',
    'secrets.token_hex',
    'decimal.Decimal',
    'decimal.ROUND_HALF_UP',
    'datetime.UTC',
    'zoneinfo.ZoneInfo',
    'uuid.uuid4',
    'csv.DictReader',
    'csv.QUOTE_ALL',
    'json.JSONDecodeError',
    're.IGNORECASE',
    'enum.StrEnum',
    'pathlib.Path',
    'logging.handlers.RotatingFileHandler',
    'threading.Lock',
    'subprocess.run',
    'asyncio.run',
    'asyncio.gather',
    'socket.AF_INET',
    'signal.SIGTERM',
    'errno.ENOENT',
    'struct.pack',
    'itertools.chain',
    'functools.cache',
    'heapq.heappush',
    'http.HTTPStatus',
    'urllib.parse.urlparse',
    'email.message.EmailMessage',
    'xml.etree.ElementTree.parse',
    'unittest.mock.patch',
    'concurrent.futures.Future',
    'typing.Protocol',
    'tempfile.mkdtemp',
    'shutil.rmtree',
    'ssl.SSLError',
    'smtplib.SMTP',
    'zlib.crc32',
    'base64.b64encode',
  ];
  const lines = uses
    .map((use) => use.split(/\.(?=\w+$)/))
    .map(([module, name]) => `import ${module}\nfrom ${module} import ${name}\nprint(${module}.${name})`);
  const { lint } = await check({
    'uses.py': `${lines.join('\n')}\nos.no_such_thing()\nos.known_absent()  # pylint: disable=no-member\n`,
  });
  expect(lint.map(({ message }) => message)).toEqual(["Module 'os' has no 'no_such_thing' member"]);
});

test('a project’s own module wins over one that was imported ahead of time', async ({ sandbox: { check } }) => {
  await check({ 'app.py': 'import jwt' });
  const files = { 'jwt.py': 'MINE = True', 'test_own.py': 'import jwt\ndef test_own():\n    assert jwt.MINE\n' };
  expect(outcomes(await check(files))).toEqual({ 'test_own.py::test_own': 'passed' });
});

test('what was imported ahead of time does not make up for a missing import', async ({ sandbox: { check } }) => {
  const files = {
    'pyproject.toml': '[project]\nname = "app"\nversion = "1"\ndependencies = ["flask", "sqlalchemy"]',
    'test_it.py': `import http, importlib, logging, unittest, urllib, xml
def test_pytest_brings_its_own():
    assert importlib.util and urllib.parse and xml.etree.ElementTree
def test_nothing_else_is_there():
    for package, name in [(http, "client"), (urllib, "request"), (logging, "handlers"), (unittest, "mock")]:
        assert not hasattr(package, name), name
def test_a_package_brings_what_it_imports():
    import flask, sqlalchemy
    assert http.client and http.server and flask.json and sqlalchemy.engine
    assert not hasattr(flask, "testing") and not hasattr(sqlalchemy, "orm")
    assert not hasattr(sqlalchemy.dialects, "sqlite")
def test_each_kind_of_import_counts():
    import flask, sqlalchemy.orm
    from unittest import mock
    importlib.import_module("sqlalchemy.dialects.sqlite")
    assert sqlalchemy.orm.Session and unittest.mock is mock and sqlalchemy.dialects.sqlite
    assert flask.Flask("app").test_client().get("/").status_code == 404 and flask.testing
`,
  };
  const [report, native] = await Promise.all([check(files), nativeOutcomes(files)]);
  expect(report.tests.filter(({ outcome }) => outcome !== 'passed')).toEqual([]);
  expect(outcomes(report)).toEqual(native);
});

test('no way of ending early passes for success', async ({ sandbox: { check } }) => {
  const after = (body: string) => ({
    'test_it.py': `import os, pytest\ndef test_fine(): pass\ndef test_ends():\n    ${body}\ndef test_never(): assert False\n`,
  });
  const endings: [Record<string, string>, RegExp][] = [
    [after('os._exit(0)'), /os._exit\(0\).*test_ends/],
    [after('pytest.exit("bye", returncode=0)'), /2 tests not run.*bye/],
    [after('os.abort()'), /test_ends/],
    [after('hoard = [[] for _ in iter(int, 1)]'), /memory/i],
    [after('while True: open(os.urandom(8).hex(), "wb").write(bytes(10**7))'), /No space left/],
    [{ 'test_it.py': 'from threading import *\ndef test_it(): Thread(target=Event().wait).start()' }, /would not exit/],
    [{ 'test_it.py': 'import unittest\ndef test_it(): unittest.mock.Mock()' }, /no attribute 'mock'/],
    [{ ...SMALL_FILES, 'conftest.py': 'import not_there' }, /not_there/],
    [{ ...SMALL_FILES, 'pytest.ini': '[pytest]\naddopts = --collect-only' }, /1 tests not run/],
  ];
  for (const [files, cause] of endings) {
    const report = await check(files, 40);
    expect(
      report.tests
        .filter(({ outcome }) => outcome === 'failed')
        .map(({ message }) => message)
        .join(),
    ).toMatch(cause);
  }
  const hung = await check({ 'test_import.py': 'while True: print("spam" * 100)' }, 3);
  expect(hung.aborted).toBe('Timed out after 3 s while running test_import.py');
});

test('hashing, zones, the clock, asyncio, children and the bundled packages behave as on CPython', async ({
  sandbox: { check },
}) => {
  const cases = filesIn('e2e/python-cases');
  const { 'test_unavailable.py': _onlyHere, 'test_recursion.py': recursion, ...shared } = cases;
  if (nativeVersion().startsWith('Python 3.14')) shared['test_recursion.py'] = recursion;
  const [report, native] = await Promise.all([check(cases), nativeOutcomes(shared)]);
  expect(report.tests.filter(({ outcome }) => outcome !== 'passed')).toEqual([]);
  expect(outcomes(report)).toMatchObject(native);
  expect([Object.keys(native).length, report.tests.length]).toEqual([
    nativeVersion().startsWith('Python 3.14') ? 59 : 46,
    75,
  ]);
  expect(report.lint).toEqual([]);
});

test('a bundled package is downloaded only when a project needs it', async ({ page }) => {
  const archives: string[] = [];
  page.on('request', (request) => archives.push(/([\w-]+)-[\w-]{8}\.bin$/.exec(request.url())?.[1] ?? ''));
  const { check } = await openSandbox(page);
  await check({ ...SMALL_FILES, 'README.md': 'No flask, pytz or sqlalchemy here.' });
  expect(archives.filter((name) => /flask|pytz|sqlalchemy|coverage|resolve/.test(name))).toEqual([]);
  const report = await check({
    'test_it.py': 'import os, pytz as zones\ndef test_it(): assert zones.utc',
    'requirements.txt': 'PyTZ>=2019.1',
  });
  expect([outcomes(report), report.notes]).toEqual([{ 'test_it.py::test_it': 'passed' }, []]);
  expect(archives.filter((name) => /flask|pytz/.test(name))).toEqual(['pytz']);
});
