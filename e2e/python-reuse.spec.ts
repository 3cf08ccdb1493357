// One interpreter serves check after check. None may see a trace of another.
import { expect, test, type Page } from '@playwright/test';
import { encode, openSandbox, outcomes } from './support/sandbox.ts';

/** Prints what a process can find out about itself, and then a random number. */
const SURVEY = `import builtins, decimal, flask, hashlib, locale, logging, os, random, signal, sys, threading, time
def describe(path):
    stat = os.lstat(path)
    return path, stat.st_mode, stat.st_size, path.endswith("flask/app.py") and open(path).read()
files = [os.path.join(top, name) for top, *names in os.walk("/") if "/proc" not in top for name in sum(names, [])]
print("files", len(files), hashlib.md5(repr(sorted(map(describe, files))).encode()).hexdigest())
print("descriptors", os.open("/dev/null", os.O_RDONLY), os.getcwd(), repr(sys.stdin.read()))
print("names", sorted(os.environ), dir(builtins), dir(flask), sorted(sys.modules), sys.path)
print("settings", sys.getrecursionlimit(), decimal.getcontext().prec, logging.root.level, signal.getsignal(signal.SIGTERM),
    signal.alarm(0), threading.active_count(), time.localtime(0).tm_gmtoff, os.environ.get("TZ"))
if "js" in sys.argv:
    import js
    print("js", hasattr(js, "left"))
print(random.random())
`;

const UNDOABLE = `
builtins.left = flask.left = os.environ["LEFT"] = sys.modules["left"] = "1"
sys.path.append("/left"); sys.setrecursionlimit(555); decimal.getcontext().prec = 3; logging.root.setLevel(1)
signal.signal(signal.SIGTERM, signal.SIG_IGN); random.seed(1); hashlib.scrypt(b"a", salt=b"b", n=2, r=1, p=1)
for folder in ["/", "/tmp", "/dev", os.path.expanduser("~"), "/project", FLASK]: open(f"{folder}/left", "w").write("1")
os.symlink("/tmp", "/link"); os.rename(f"{FLASK}/json", "/tmp/json"); os.remove(f"{FLASK}/app.py"); os.chmod("/lib", 0o700)
signal.alarm(1); threading.Thread(target=lambda: [time.sleep(0.001) for _ in iter(int, 1)], daemon=True).start()
os.environ["TZ"] = "Asia/Tokyo"; time.tzset(); builtins.kept = [os.pipe(), open("/tmp/left"), os.open("/tmp", os.O_RDONLY)]; os.chdir("/tmp")
sys.modules.pop("js", None); sys.meta_path[:] = [each for each in sys.meta_path if "Js" not in repr(each)]`;

const NOT_UNDOABLE = {
  'a value left in JavaScript': 'import js; js.left = 1',
  'a call through ctypes': 'import ctypes; ctypes.pythonapi.Py_IsInitialized()',
  'an installed file written in place': 'with open(f"{FLASK}/app.py", "r+") as file: file.write("# left")',
  'large files': 'open("big", "wb").writelines([bytes(10**6)] * 70)',
  'much memory': 'bytearray(200_000_000)',
};

const doing = (code: string) => ({
  'test_it.py': `import builtins, decimal, flask, hashlib, logging, os, random, signal, sys, threading, time
FLASK = flask.__path__[0]
def test_it():  # With the time zones that the survey's TZ brings.
${code.replaceAll(/^/gm, '    ')}
`,
});

async function open(page: Page) {
  const { call, check, judge } = await openSandbox(page);
  await call('warm');
  // Or a slow machine would seem to pause between jobs.
  await page.clock.pauseAt(Date.now() + 60_000);
  const started = { count: 0 };
  page.on('frameattached', () => started.count++);
  const run = async (source: string, args: string[] = [], stdin = '') =>
    (await call('run', encode({ 'main.py': source }), { path: 'main.py', args, stdin })).output;
  const survey = async (...args: string[]) => {
    const lines = (await run(SURVEY, args)).trim().split('\n');
    return { random: Number(lines.pop()), lines };
  };
  const pass = async (code: string) =>
    expect(outcomes(await check(doing(code)))).toEqual({ 'test_it.py::test_it': 'passed' });
  return { started, run, survey, pass, judge };
}

test('what a check leaves in memory and on disk is undone, in the same interpreter', async ({ page }) => {
  const { started, run, survey, pass } = await open(page);
  const first = await survey();
  expect(first.lines.map((line) => line.split(' ')[0])).toEqual(['files', 'descriptors', 'names', 'settings']);
  await pass(UNDOABLE);
  await run('import flask, os; os.read(0, 1); os.close(0); os.putenv("TZ", "EST5")', [], 'unread');
  const second = await survey();
  expect([second.lines, started.count]).toEqual([first.lines, 0]);
  const third = await survey('js');
  expect(third.lines.at(-1)).toBe('js False');
  expect(new Set([first, second, third].map(({ random }) => random)).size).toBe(3);
});

test('an interpreter that did what cannot be undone is replaced', async ({ page }) => {
  const { started, survey, pass } = await open(page);
  const { lines } = await survey();
  for (const [what, code] of Object.entries(NOT_UNDOABLE)) {
    const before = started.count;
    await pass(code);
    expect([(await survey()).lines, started.count - before], what).toEqual([lines, 1]);
  }
  await pass(NOT_UNDOABLE['a value left in JavaScript']);
  expect((await survey('js')).lines.at(-1)).toBe('js False');
});

test('a project has no package that only an earlier one needed', async ({ page }) => {
  const { run } = await open(page);
  const look = 'import importlib.util; print(importlib.util.find_spec("FLASK".lower()) is not None)';
  expect([await run(`import flask; ${look}`), await run(look)]).toEqual(['True\n', 'False\n']);
});

test.describe('in another time zone than the build’s', () => {
  test.use({ timezoneId: 'Australia/Sydney' });

  test('the zone is the browser’s, and the order of sets changes for the command and after a pause', async ({
    page,
  }) => {
    const { run, judge } = await open(page);
    const zone =
      'import time; print(time.timezone, time.altzone, time.daylight, time.strftime("%z %Z", time.localtime(1e9)))';
    expect(await run(zone)).toBe('-36000 -39600 1 +1000 UTC+1000\n');
    const seed = () => run('print(hash("a"), hash("b"))');
    const first = await seed();
    expect(await seed()).toBe(first);
    const { results } = await judge({ 'test_it.py': 'def test_it(): raise ValueError(f"{hash("a")} {hash("b")}")' });
    const second = await seed();
    expect(results[0]?.message).toContain(second.trim());
    expect(second).not.toBe(first);
    await Promise.all([page.waitForEvent('framedetached'), page.clock.runFor(5000)]);
    expect([first, second]).not.toContain(await seed());
  });
});
