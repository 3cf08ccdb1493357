import { describe, expect, test } from 'vitest';
import { finishedRun } from '../../../test/support/harness.ts';
import { edit, program, write } from '../../../test/support/script.ts';
import { syntax } from '../../../test/support/syntax.ts';
import { findElision } from './elision.ts';
import { analyseWrite } from './loss.ts';

const elisionIn = async (path: string, before: string, after: string) =>
  findElision(await analyseWrite({ path, before, after }, [], syntax));

const SAMPLES = {
  'a.py': {
    mark: '#',
    head: 'import os\n\ndef start():\n    return os.getcwd()\n\n',
    helpers:
      'def close(path):\n    with open(path) as file:\n        return file.read()\n\ndef lock(path):\n    return os.sync()\n',
    added: '\ndef wipe(folder, force):\n    for name in folder:\n        print(name, force)\n',
  },
  'a.js': {
    mark: '//',
    head: "import os from 'os';\n\nexport function start() {\n  return os.homedir();\n}\n\n",
    helpers:
      'export function close(path) {\n  const file = open(path);\n  return file.read();\n}\n\nconst lock = (path) => os.sync();\n',
    added: '\nexport function wipe(folder, force) {\n  for (const name of folder) console.log(name, force);\n}\n',
  },
};

describe.each(Object.entries(SAMPLES))('in %s', (path, { mark, head, helpers, added }) => {
  const old = head + helpers;

  test.each([
    '... rest of the code remains the same ...',
    'Existing code...',
    '... (keep the existing helpers)',
    '... rest of the component',
    'close() and lock() are unchanged',
    '(previous tests unchanged)',
    '...',
    'Other methods go here',
    'The rest of the file',
    'el resto del código sigue igual',
    'Übrige Funktionen unverändert',
    '其余代码保持不变',
    '以下省略',
    'остальное без изменений',
    'see above',
  ])('“%s” in place of two functions is caught', async (words) => {
    const comment = `${mark} ${words}`;
    expect(await elisionIn(path, old, `${head}${comment}\n`)).toBe(comment);
    expect(await elisionIn(path, old, `${head}${comment}\n${added}`)).toBe(comment);
    expect(await elisionIn(path, old, `${head}${comment}${added}`)).toBe(comment);
    expect(await elisionIn(path, old, `${comment}\n${added}`)).toBe(comment);
    expect(await elisionIn(path, old, `${comment}\n${old}${added}`)).toBeNull();
  });

  test.each([
    [
      'a function is renamed beside a comment that ends in dots',
      `${head}${mark} 正在加载数据...\n${helpers.replace('close', 'finish')}`,
    ],
    [
      'a heading is put above code that was changed',
      `${head}${mark} Existing functions\n${helpers.replace('(path)', '(path, mode)')}`,
    ],
    ['functions are deleted with no comment', head],
    ['code is commented out', head + helpers.replaceAll(/^(?=.)/gm, `${mark} `)],
    [
      'a comment is added inside a new function',
      head + added.replace(/\n( +)/, `\n$1${mark} Look at the existing files...\n$1`),
    ],
  ])('it is fine when %s', async (_, text) => {
    expect(await elisionIn(path, old, text)).toBeNull();
  });
});

test.each([
  [
    'a.py',
    'def load(path):\n    return read(path)\n',
    'def load(path):\n    # sin cambios\n    pass\n',
    '# sin cambios',
  ],
  ['a.py', 'def load(path):\n    return read(path)\n', 'def load(path):\n    """Wie bisher."""\n', '"""Wie bisher."""'],
  ['a.py', 'def load(path):\n    return read(path)\n', 'def load(path):\n    ...\n', '...'],
  ['a.js', 'function load(path) {\n  return read(path);\n}\n', 'function load(path) { /* 不变 */ }\n', '/* 不变 */'],
  [
    'a.jsx',
    'const A = () => (\n  <div>\n    <B />\n    <C />\n  </div>\n);\n',
    'const A = () => (\n  <div>\n    {/* … */}\n  </div>\n);\n',
    '/* … */',
  ],
  [
    'a.html',
    '<main>\n  <h1>A</h1>\n  <p>B</p>\n  <p>C</p>\n</main>\n',
    '<main>\n  <!-- 既存の内容 -->\n</main>\n',
    '<!-- 既存の内容 -->',
  ],
  [
    'a.css',
    'a {\n  color: red;\n  margin: 0;\n}\n#b {\n  top: 0;\n}\np {\n  gap: 0;\n}\n',
    '/* estilos anteriores */\n\ni {\n  left: 0;\n}\n',
    '/* estilos anteriores */',
  ],
  [
    'a.md',
    '# One\n\nIt was dark.\n\nIt was cold.\n',
    '# One\n\n[... the rest of the chapter]\n',
    '[... the rest of the chapter]',
  ],
])('a body in %s that gives way to a comment is caught', async (path, before, after, comment) => {
  expect(await elisionIn(path, before, after)).toContain(comment);
});

test.each([
  ['route', "app.get('/a', (q, r) => {\n  r.json(a);\n});", "app.put('/b', (q, r) => {\n  save(q);\n  r.end();\n});"],
  ['test', "test('a', () => check(1));", "test('b', () => {\n  assert.equal(other(2), 3);\n});"],
  ['function', 'const load = (id) => find(id);', 'const save = async (item) => {\n  put(item);\n};'],
])('a lost %s is caught though a longer one is added', async (kind, old, added) => {
  const comment = `// ... existing ${kind}s ...`;
  expect(await elisionIn('a.js', old, `${comment}\n${added}`)).toBe(comment);
  expect(await elisionIn('a.js', old, `${comment}\n${old}\n${added}`)).toBeNull();
});

test('the write is refused and the old file stays, while the other files are written', async () => {
  const { head, helpers } = SAMPLES['a.py'];
  const run = await finishedRun(
    program([
      write({ 'a.py': head + helpers, test_a: 'pass one' }),
      write({ 'a.py': `${head}# Existing code...\n`, b: 'new' }),
      edit('a.py', helpers, '# ... existing code'),
    ]),
  );
  expect(run.heard()[3]).toMatch(/^REFUSED a.py: the comment "# Existing code..."/);
  expect(await run.files()).toMatchObject({ 'a.py': head + helpers, b: 'new' });
});

test('code that has moved to another file may leave a comment behind', async () => {
  const { head, helpers } = SAMPLES['a.py'];
  const moved = { 'a.py': `${head}# close and lock are in b.py\n`, 'b.py': helpers };
  const run = await finishedRun(program([write({ 'a.py': head + helpers, test_a: 'pass one' }), write(moved)]));
  expect(await run.files()).toMatchObject(moved);
  expect(run.heard().join()).not.toContain('removed');
});
