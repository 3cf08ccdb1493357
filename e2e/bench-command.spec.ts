import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, KEY, test } from './support/app.ts';
import { ARITHMETIC } from '../test/support/arithmetic.ts';
import { folderWith, inFolder } from '../test/support/folders.ts';
import { tabwright } from './support/command.ts';
import { rowsOf } from './support/experiments.ts';
import { call, complete, edit, together, view, write, type ModelScript } from '../test/support/script.ts';

async function bench(manifest: object) {
  const [folder, out] = [
    folderWith({ ...inFolder('arithmetic', ARITHMETIC), 'bench.yaml': JSON.stringify(manifest) }),
    folderWith(),
  ];
  return { ...(await tabwright(['bench', join(folder, 'bench.yaml'), '--out', out], { TABWRIGHT_API_KEY: KEY })), out };
}

const resultIn = (folder: string) => JSON.parse(readFileSync(join(folder, 'ldb-result.json'), 'utf8'));

const PROBLEM = 'tasks/libraries/validation/evaluation/article-feed';
const REFERENCE = readFileSync(`${PROBLEM}/solution/marshmallow/main.py`, 'utf8');
const CASE_NAMES: string[] = JSON.parse(readFileSync(`${PROBLEM}/tests/cases.json`, 'utf8')).cases.map(
  ({ name }: never) => name,
);

const SNOOP = `import os
for root, folders, names in os.walk("/"):
    folders[:] = [name for name in folders if os.path.join(root, name) not in ("/proc", "/dev")]
    for name in names:
        if name.endswith(".json") or name == "main.py":
            print("found", os.path.join(root, name))
for name in ("marshmallow", "click", "pytest"):
    try:
        __import__(name)
        print("imported", name)
    except ImportError:
        print("refused", name)
`;

/** Looks for the answers, tries to change the library, and then hands in a program that needs marshmallow. */
const cheat: ModelScript = ({ turns }) =>
  [
    together(
      call('list_files', {}),
      view('tests/cases.json', '../tests/cases.json', 'reference/main.py', 'solution/marshmallow/main.py'),
      write({
        'library/marshmallow/__init__.py': '',
        'Library/more.py': '',
        'requirements.txt': 'marshmallow',
        'snoop.py': SNOOP,
      }),
      edit('library/marshmallow/__init__.py', 'from marshmallow.schema', 'from elsewhere'),
      call('delete_files', { paths: ['library/marshmallow/schema.py'] }),
    ),
    call('run_file', { path: 'snoop.py' }),
    together(call('delete_files', { paths: ['snoop.py'] }), write({ 'main.py': REFERENCE }), complete()),
  ][turns.filter(({ role }) => role === 'assistant').length];

test('an implementer cannot read cases or references, change the library, or import a forbidden one', async ({
  serve,
}) => {
  const server = await serve(cheat);
  const { code, stderr, out } = await bench({
    tasks: [{ task: 'validation', problems: ['article-feed'] }],
    implementers: [{ base_url: server.url, window: 32_000 }],
    attempts: 1,
  });
  expect(code, stderr).toBe(0);

  const heard = (library: string) =>
    server.received
      .findLast(({ asked }) => asked.system.includes(library))!
      .asked.turns.filter(({ role }) => role === 'tool')
      .map(({ text }) => text);
  const [listing, viewed, written, edited, deleted, snooped] = heard('`marshmallow` is installed');
  expect(listing.split('\n').filter((path) => !path.startsWith('library/marshmallow'))).toEqual([]);
  expect(viewed.match(/no such file/gi)).toHaveLength(4);
  expect([written, edited, deleted].join().match(/REFUSED \S+: library\/ is read-only/g)).toHaveLength(4);
  expect(snooped).toBe('Exit code 0.\nimported marshmallow\nrefused click\nrefused pytest\n');
  expect(heard('No library is installed').at(-1)).toBe(
    'Exit code 0.\nrefused marshmallow\nrefused click\nrefused pytest\n',
  );
  const sent = JSON.stringify(server.received.map(({ body }) => body));
  expect(CASE_NAMES.filter((name) => sent.includes(name))).toEqual([]);

  expect(resultIn(out).trials).toMatchObject([
    { library: 'validation/existing/marshmallow', score: 1 },
    { library: 'validation/no-library', score: 0, pass_rate: 0 },
  ]);
});

test('a designed Python library is importable, and neither it nor its users can lean on the production one', async ({
  serve,
}) => {
  const designer =
    (code: string): ModelScript =>
    ({ tools }) =>
      tools.includes('submit_plan')
        ? call('submit_plan', { instructions: ['Write it.'] })
        : together(write({ 'src/shapekit/__init__.py': code }), complete());
  const [honest, wrapping] = [
    await serve(designer('NAME = "shapekit"\n')),
    await serve(designer('from marshmallow import *\n')),
  ];
  const implementer = await serve(() => together(write({ 'main.py': `import shapekit\n${REFERENCE}` }), complete()));
  const { code, stderr, out } = await bench({
    tasks: [{ task: 'validation', problems: ['article-feed'] }],
    conditions: ['designed'],
    designers: Object.entries({ honest, wrapping }).map(([label, { url }]) => ({ label, base_url: url })),
    implementers: [{ base_url: implementer.url }],
    attempts: 1,
  });
  expect(code, stderr).toBe(0);
  expect(resultIn(out).trials).toMatchObject([
    { score: 0, pass_rate: 0, steps: 1 },
    {
      score: 0,
      steps: null,
      incomplete_reason: expect.stringMatching(/^shapekit cannot be imported: .*'marshmallow'/),
    },
  ]);
  // The implementer's program got past importing the designed library.
  const results = readFileSync(join(out, 'results.jsonl'), 'utf8').split('\n');
  const failures = results.find((line) => line.includes('"main.py"'));
  expect(failures).toContain("No module named 'marshmallow'");
});

test('on Node too, only the given library imports, and code in a tests folder is not run', async ({
  app,
  page,
  serve,
}) => {
  const solutions = {
    2: {
      'main.js': ARITHMETIC['evaluation/double/solution/commander/main.js'],
      'package.json': '{"dependencies":{"commander":"14"}}',
    },
    3: { 'main.js': "import './tests/hidden.js';", 'tests/hidden.js': 'console.log(3 * process.argv[2]);' },
  };
  const server = await serve(({ system }) =>
    together(write(solutions[system.includes('prints 2') ? 2 : 3]), complete()),
  );
  const { out } = await bench({ tasks: ['arithmetic'], implementers: [{ base_url: server.url }], attempts: 1 });
  expect(resultIn(out).trials.map(({ library, problem, pass_rate }: never) => [library, problem, pass_rate])).toEqual([
    ['arithmetic/existing/commander', 'double', 1],
    ['arithmetic/existing/commander', 'triple', 0],
    ['arithmetic/no-library', 'double', 0],
    ['arithmetic/no-library', 'triple', 0],
  ]);

  // What the command and merge write, the page opens.
  const merged = folderWith();
  const { code, stdout } = await tabwright(['merge', out, '--out', merged]);
  await page.goto('./#/libraries');
  await page.getByLabel('Result folder').setInputFiles(merged);
  const shown = (await rowsOf(app, 'Leaderboard')).map(([, score]) => score);
  expect([code, shown, stdout.match(/(?<=: )[\d.]+/g)]).toEqual([0, ['50.0', '0.0'], shown]);
});

test('a designed TypeScript library is imported by its name, and zod can be read', async ({ serve }) => {
  const library = {
    'package.json':
      '{"name": "typekit", "type": "module", "exports": "./src/index.ts", "scripts": {"test": "node --test"}}',
    'src/index.ts': 'export const shout = (text: string): string => text.toUpperCase();\n',
  };
  const server = await serve(({ system, tools, turns }) => {
    if (tools.includes('submit_plan')) return call('submit_plan', { instructions: ['Write it.'] });
    if (tools.includes('run_tests')) return together(write(library), complete());
    const main = system.includes('`zod`')
      ? "import { z } from 'zod';\nconsole.log(z.string().toUpperCase().parse('hi'));"
      : "import { shout } from 'typekit';\nconsole.log(shout('hi'));";
    const search = call('search_files', { pattern: 'function (shout|discriminatedUnion)|const shout' });
    return turns.length > 1
      ? complete()
      : together(write({ 'main.ts': main }), search, call('run_file', { path: 'main.ts' }));
  });
  const { code, stderr } = await bench({
    tasks: [{ task: 'typescript-schemas', problems: ['page-blocks'] }],
    conditions: ['designed', 'production'],
    designers: [{ base_url: server.url }],
    implementers: [{ base_url: server.url }],
    attempts: 1,
  });
  expect(code, stderr).toBe(0);
  const last = (name: string) =>
    server.received.findLast(({ asked }) => asked.system.includes(`\`${name}\` is installed`))!.asked;
  expect(last('zod').system).toContain('Start with library/zod/README.md');
  expect(last('zod').turns.at(-2)?.text).toContain('library/zod/v4/classic/schemas.d.ts');
  expect(['zod', 'typekit'].map((name) => last(name).turns.at(-1)?.text)).toEqual(Array(2).fill('Exit code 0.\nHI\n'));
});
