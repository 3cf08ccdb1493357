import fc from 'fast-check';
import { expect, test } from 'vitest';
import { finishedRun, MODEL, newRun } from '../../test/support/harness.ts';
import { complete, edit, inOrder, program, together, view, write } from '../../test/support/script.ts';
import { fileFinder } from './named-files.ts';
import { briefTokens, countTokens } from './tokens.ts';

const module = (name: string, lines = 1, imports = '') =>
  `${imports}def ${name}(cents: int) -> int:\n    """Gives the ${name}."""\n${`    cents += len("${name} body")\n`.repeat(lines)}    return cents\n`;
const PROJECT = {
  'shop/tax.py': module('tax'),
  'shop/cart.py': module('total', 1, 'from shop.tax import tax\n'),
  'tests/conftest.py': 'PASSWORD_OF_ANN = "fixture"\n',
  'tests/test_cart.py': 'from shop.cart import total\n\ndef test_total():\n    assert total(1) == 11\n',
};
const openings = (run: Awaited<ReturnType<typeof newRun>>) =>
  run.requests.flatMap(({ messages }) => (messages.length === 1 ? messages[0].text : []));
const secondStep = (instruction: string, steps = [complete()], files: Record<string, string> = PROJECT) =>
  finishedRun(program([together(write(files), complete())], steps), { program: ['Begin.', instruction] });

test('a step opens with sizes, the files that it names and the fixtures whole, and the signatures of the rest', async () => {
  const run = await secondStep('Add discounts to cart.py.');
  const opening = openings(run)[1];
  expect(opening).toContain('In shop/: cart.py 5, tax.py 4');
  expect(opening).toContain(`==> shop/cart.py\n${PROJECT['shop/cart.py']}`);
  expect(opening).toContain(PROJECT['tests/conftest.py']);
  expect(opening).toContain('==> shop/tax.py\ndef tax(cents: int) -> int:\n    """Gives the tax."""');
  expect(opening).not.toMatch(/tax body|test_total/);
  // What a provider caches comes before all of it, and is the same for every step.
  expect(new Set(run.requests.map(({ system, tools }) => JSON.stringify([system, tools]))).size).toBe(1);
});

test('a file that the opening shows is not sent again until it has changed', async () => {
  const steps = [
    view('shop/cart.py', 'shop/tax.py'),
    edit('shop/cart.py', 'total body', 'new body'),
    view('shop/cart.py'),
  ];
  const heard = (await secondStep('Change shop/cart.py.', steps)).heard();
  const [viewed, again] = heard.filter((text) => text.startsWith('==> shop/cart.py'));
  expect(viewed).toContain('tax body');
  expect(viewed).not.toContain('total body');
  expect(again).toContain('new body');
});

test('a user’s file may be replaced once it was shown whole, and not on its signatures alone', async () => {
  const rewrite = (path: keyof typeof PROJECT) => write({ [path]: `${PROJECT[path]}LIMIT = 1\n` });
  const run = await finishedRun(inOrder(together(rewrite('shop/cart.py'), rewrite('shop/tax.py'))), {
    from: PROJECT,
    program: ['Change shop/cart.py.'],
  });
  const files = await run.files();
  expect([files['shop/cart.py'].includes('LIMIT'), files['shop/tax.py'].includes('LIMIT')]).toEqual([true, false]);
});

test('however much is named, two fifths of the window stay free, and each named file has its signatures', async () => {
  const many = Object.fromEntries(Array.from({ length: 12 }, (_, at) => [`shop/p${at}.py`, module(`part${at}`, 80)]));
  const run = await finishedRun(inOrder(), { from: many, program: [`Change ${Object.keys(many).join(', ')}.`] });
  const [{ system, tools }] = run.requests;
  const [opening] = openings(run);
  expect(briefTokens({ system, tools }) + countTokens(opening)).toBeLessThan(MODEL.window * 0.62);
  expect(opening).toContain(many['shop/p0.py']);
  expect(opening).toContain('def part11(');
  expect(opening).not.toContain('part11 body');
});

test('long fixtures are shown as their signatures', async () => {
  const from = { ...PROJECT, 'tests/conftest.py': module('graph', 220) };
  const [opening] = openings(await finishedRun(inOrder(), { from, program: ['Add discounts.'] }));
  expect([opening.includes('def graph('), opening.includes('graph body')]).toEqual([true, false]);
});

test('a test that fails is shown, unless it failed before the run', async () => {
  const filler = write({ 'test_new.py': 'fail new\n# mine', 'notes.txt': 'word '.repeat(5500) });
  const run = await newRun(inOrder(filler), { from: { 'test_old.py': 'fail old\n# theirs' }, program: ['Go.'] });
  await run.drive(() => openings(run).length > 1);
  expect([openings(run)[1].includes('# mine'), openings(run).join().includes('# theirs')]).toEqual([true, false]);
});

test('after a restart, the files that the note asks for are shown in place of those that the step names', async () => {
  const filler = write({ 'notes.txt': 'word '.repeat(5500) });
  const steps = inOrder(filler);
  const run = await finishedRun(
    (asked) => (asked.tools.length === 0 ? { text: 'cart.py is done.\nShow: tax.py' } : steps(asked)),
    { from: PROJECT, program: ['Change cart.py.'] },
  );
  const [first, second] = openings(run).map((text) => [text.includes('total body'), text.includes('tax body')]);
  expect([first, second]).toEqual([
    [true, false],
    [false, true],
  ]);
});

test.each([
  ['spares the call for a summary', {}, 0],
  ['is not taken on trust after a call has failed', { '../outside.txt': '' }, 1],
])('a note that comes with the writes %s', async (_, more, summaries) => {
  const filler = { ...write({ 'notes.txt': 'word '.repeat(5500), ...more }), text: 'Tax is left. Show: tax.py' };
  const run = await finishedRun(inOrder(filler), { from: PROJECT, program: ['Change cart.py.'] });
  expect([run.count('restarted'), run.count('summarising')]).toEqual([1, summaries]);
  expect(openings(run)[1].includes('Tax is left.')).toBe(summaries === 0);
});

test('a note that is too long to keep whole is asked for again', async () => {
  const filler = { ...write({ 'notes.txt': 'word '.repeat(5000) }), text: `${'Done. '.repeat(400)}Show: tax.py` };
  expect((await finishedRun(inOrder(filler), { from: PROJECT, program: ['Go.'] })).count('summarising')).toBe(1);
});

test('an opening is written anew if the window is lowered before it is answered', async () => {
  const from = { 'big.py': module('big', 900) };
  const run = await newRun(inOrder(), { from, program: ['Change big.py.'], model: { ...MODEL, window: 128_000 } });
  await run.drive(() => run.count('opened') > 0);
  expect(run.journal.state.context!.shown.has('big.py')).toBe(true);
  await run.journal.commit(({ settings }) => ({
    events: [{ type: 'configured', settings: { ...settings, model: MODEL } }],
  }));
  await run.drive();
  expect(run.summary().status).toBe('complete');
});

test('the planner is told how much a step can hold', async () => {
  const told = async (window: number) => (await finishedRun(program([]), { model: { ...MODEL, window } })).heard()[0];
  expect(await told(8192)).toContain('about 270 lines');
  expect(await told(200_000)).toContain('about 800 lines');
});

test('a text names a file by its path, or by an end of it that no other has', () => {
  const paths = ['app.py', 'a/app.py', 'a/util.py', 'b/util.py', 'a/Only.py', 'LICENSE', '.env', 'test/x.test.js'];
  const find = fileFinder(new Map(paths.map((path) => [path, ''])));
  expect(find('See `only.py`, ./app.py and b\\util.py. Then test/x.test.js::adds.')).toEqual([
    'a/Only.py',
    'app.py',
    'b/util.py',
    'test/x.test.js',
  ]);
  expect(find('util.py, the license, .env, my-app.py and c/app.py')).toEqual([]);
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...paths, ' ', '.', '/', '\\') }), (text) =>
      find(text).every((path) => paths.includes(path)),
    ),
    { seed: 21 },
  );
});
