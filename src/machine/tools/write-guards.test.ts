import { describe, expect, test } from 'vitest';
import { finishedRun, MODEL, newRun } from '../../../test/support/harness.ts';
import { call, edit, inOrder, together, view, write } from '../../../test/support/script.ts';
import { saveFile } from '../../engine/steering.ts';
import { toStored } from '../../run/binary.ts';
import { whyMangled } from './mangled.ts';

const model = { ...MODEL, window: 100_000 };
const FUNCTIONS = {
  'lib.py': (index: number) => `def step_${index}(value):\n    return value + ${index}\n`,
  'lib.js': (index: number) => `export function step_${index}(value) {\n  return value + ${index};\n}\n`,
};

describe.each(Object.entries(FUNCTIONS))('a write to %s', (path, define) => {
  const first = (count: number) => Array.from({ length: count }, (_, index) => define(index)).join('');
  const from = { [path]: first(100), test_a: 'pass one' };

  test.each([
    ['keeps 59 of 100 functions', first(59), '41 definitions (step_59, step_60'],
    ['is empty', '', '100 definitions'],
  ])('that %s is refused once in the user’s file, and named in the run’s own', async (_, text, loss) => {
    const once = await finishedRun(inOrder(view(path), write({ [path]: text })), { from, model });
    expect(once.heard()[3]).toContain(`REFUSED ${path}: this would remove ${loss}`);
    expect(await once.files()).toEqual(from);
    const twice = await finishedRun(inOrder(view(path), write({ [path]: text }), write({ [path]: text })), {
      from,
      model,
    });
    expect((await twice.files())[path]).toBe(text);
    const own = await finishedRun(inOrder(write(from), write({ [path]: text })), { model });
    expect(own.heard()[3]).toContain(`Wrote ${path}.\nThat removed ${loss}`);
  });

  test('that empties a function is refused once', async () => {
    const run = await finishedRun(inOrder(view(path), write({ [path]: first(100).replace(/value \+ 7\b/, "''") })), {
      from,
      model,
    });
    expect(run.heard()[3]).toContain('this would remove 1 definition (step_7)');
  });

  test('that comes after a deletion is judged as a rewrite, and the user’s file is not deleted at the first asking', async () => {
    const [remove, comment] = [call('delete_files', { paths: [path] }), path.endsWith('.py') ? '#' : '//'];
    const run = await finishedRun(inOrder(remove, remove, write({ [path]: `${comment} ...\n${define(200)}` })), {
      from,
      model,
    });
    expect(run.heard().slice(2, 5).join()).toMatch(/would remove 100 definitions.*Deleted.*stands in for code/s);
    expect(run.found('deleted')).toEqual([`The project no longer has ${path}.`]);
  });

  test('that loses something else after the refusal is refused again', async () => {
    const run = await finishedRun(inOrder(view(path), write({ [path]: first(99) }), write({ [path]: first(9) })), {
      from,
      model,
    });
    expect(await run.files()).toEqual(from);
  });

  const longer = write({ [path]: first(101) });
  const lines = (from: number, to?: number) => call('view_files', { paths: [path], from, to });

  test.each([
    ['never viewed', [longer], false],
    ['viewed in the same reply', [together(view(path), longer)], false],
    ['viewed in part', [lines(1, 2), lines(4), longer], false],
    ['viewed in parts that cover it', [lines(50), lines(1, 49), longer], true],
    ['viewed, and edited by the model', [view(path), edit(path, '+ 99', '+  99'), longer], true],
  ])('when it is imported and %s', async (_, steps, isStored) => {
    const run = await finishedRun(inOrder(...steps), { from, model });
    expect((await run.files())[path] === first(101)).toBe(isStored);
    expect(run.heard().join().includes('you have not viewed all of it')).toBe(!isStored);
  });

  test('after a hand edit needs a view of the whole file, and an edit needs any', async () => {
    const run = await newRun(
      inOrder(write(from), lines(1, 2), longer, call('delete_files', { paths: [path] }), edit(path, '+ 99', '+ 98')),
      { model },
    );
    await run.drive(() => run.count('checked') > 0);
    await run.steer(saveFile(path, `${from[path]}\nMINE = 1\n`));
    await run.drive();
    expect((await run.files())[path]).toBe(`${from[path].replace('+ 99', '+ 98')}\nMINE = 1\n`);
  });
});

test('emptying the user’s file is refused once, in any format', async () => {
  const from = { 'notes.txt': 'a line\n'.repeat(90) };
  const run = await finishedRun(inOrder(view('notes.txt'), write({ 'notes.txt': '' })), { from });
  expect(run.heard()[3]).toContain('this would remove all of its 90 lines');
});

test('a file that the model cannot read is not overwritten', async () => {
  const from = { 'old.py': toStored(Buffer.from('name = "café"\n', 'latin1')) };
  const run = await finishedRun(inOrder(view('old.py'), write({ 'old.py': 'name = 1\n' })), { from });
  expect(run.heard()[3]).toMatch(/^REFUSED old.py: it is not UTF-8 text/);
  expect(await run.files()).toEqual(from);
});

test.each(['.env', '.ENV', 'link/inner.py', 'build/out.js', 'secrets'])(
  '%s exists outside the run, and is not written',
  async (path) => {
    const leftOut = ['.env', 'link', 'build/', 'secrets/key.pem'].map((each) => ({ path: each, reason: 'ignored' }));
    const run = await finishedRun(inOrder(write({ [path]: 'x', 'builder.py': 'x = 1' })), {
      from: { a: 'a' },
      leftOut,
    });
    expect(run.heard()[2]).toContain('exists in the project’s folder, and was left out');
    expect(Object.keys(await run.files())).toEqual(['a', 'builder.py']);
  },
);

test.each([
  ['a.py', '```python\nx = 1\n```\n', 'Markdown fence'],
  ['a.js', '\n```\r\nlet x;\r\n```', 'Markdown fence'],
  ['README.md', '```markdown\n# Title\n```\n', 'Markdown fence'],
  ['a.py', 'import os\\n\\ndef a():\\n    return "x"\\n', 'one line'],
  ['a.js', "import a from 'a';\\nconst b = a(1) / 2;\\nexport { b };\\n", 'one line'],
  ['a.json', '{\\n  "a": 1,\\n  "b": 2\\n}', 'one line'],
  ['README.md', '# Title\\n\\nIt’s a tool.\\n', 'one line'],
  ['a.html', '&lt;!doctype html&gt;\n&lt;p&gt;Hi&lt;/p&gt;', 'entities'],
  ['a.py', 'print("a\\nb\\nc")\n', null],
  ['a.js', "export const lines = (text) => text.split(/\\n\\n/).join('\\n\\n');", null],
  ['a.json', '{"text": "a\\nb\\nc"}', null],
  ['README.md', '```sh\nnpm test\n```\n\nThat runs the tests.', null],
  ['a.html', '<p>Write &lt;b&gt; and &lt;/b&gt;.</p>', null],
  ['a.py', 'ESCAPED = "&lt;b&gt;&lt;/b&gt;"\n', null],
])('%s holding %j', (path, text, cause) => {
  expect(whyMangled(path, text)).toEqual(cause && expect.stringContaining(cause));
});

test('a mangled file is refused with its cause', async () => {
  const run = await finishedRun(inOrder(write({ 'a.py': '```python\nx = 1\n```' })));
  expect([run.heard()[2], await run.files()]).toEqual([expect.stringMatching(/^REFUSED a.py: .*fence/), {}]);
});

test('a UTF-16 requirements file is shown and can be edited, and keeps its bytes until then', async () => {
  const utf16 = toStored(Buffer.from('\uFEFFFlask\r\n', 'utf16le'));
  const from = { 'requirements.txt': utf16, 'requirements-dev.txt': utf16, 'app.rc': utf16 };
  const steps = [
    view(...Object.keys(from)),
    edit('requirements.txt', 'Flask', 'Flask\npytz'),
    edit('app.rc', 'Flask', ''),
  ];
  const run = await finishedRun(inOrder(...steps), { from });
  expect(run.heard()[2]).toMatch(/requirements.txt\nFlask\r\n.*app.rc\n\(This file is not text/s);
  expect(await run.files()).toEqual({ ...from, 'requirements.txt': 'Flask\r\npytz\r\n' });
});
