import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, KEY, test } from './support/app.ts';
import { ARITHMETIC, arithmeticModel, isImplementer } from '../test/support/arithmetic.ts';
import { filesIn, folderWith } from '../test/support/folders.ts';
import { tabwright } from './support/command.ts';
import { rowsOf } from './support/experiments.ts';
import { call, complete, edit, together, view, write, type ModelScript } from '../test/support/script.ts';
import { THOROUGH } from './support/tags.ts';

const inFolder = (folder: string, files: Record<string, string>) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));

function bench(
  manifest: object | string,
  { out = folderWith(), files = inFolder('arithmetic', ARITHMETIC), flags = [] as string[] } = {},
) {
  const text = typeof manifest === 'string' ? manifest : JSON.stringify(manifest);
  const path = join(folderWith({ ...files, 'bench.yaml': text }), 'bench.yaml');
  return tabwright(['bench', path, '--out', out, ...flags], { TABWRIGHT_API_KEY: KEY }).then((ended) => ({
    ...ended,
    out,
  }));
}

const resultIn = (folder: string) => JSON.parse(readFileSync(join(folder, 'ldb-result.json'), 'utf8'));
const withoutTimes = (result: unknown) =>
  JSON.parse(
    JSON.stringify(result, (key, value) => (/^(elapsed|started_at|finished_at)$/.test(key) ? undefined : value)),
  );

test('two merged shards equal one whole run', async ({ app, page, serve }) => {
  const [good, bad] = [await serve(arithmeticModel(['Number'])), await serve(arithmeticModel(['parseInt']))];
  const model = (label: string, url: string) => ({
    label,
    model: 'scripted',
    base_url: url,
    window: 16_000,
    price: { input: 1, output: 1 },
  });
  const manifest = {
    tasks: [{ task: 'arithmetic', problems: ['double'] }],
    conditions: ['designed', 'no-library'],
    designers: [model('good', good.url), model('bad', bad.url)],
    implementers: [model('one', good.url), model('two', good.url)],
    auditor: model('auditor', good.url),
    attempts: 1,
  };
  const requests = () => good.received.length + bad.received.length;
  const whole = await bench(manifest);
  expect(whole.code, whole.stderr).toBe(0);
  expect(whole.stdout).toMatch(/^Designed by good: 100\.0 .*\nNo library: 91\.7 .*\nDesigned by bad: 25\.0 /);
  const once = requests();

  const shards = [
    await bench(manifest, { flags: ['--shard', '2/2'] }),
    await bench(manifest, { flags: ['--shard', '1/2'] }),
  ];
  expect(shards.map(({ code, out }) => [code, resultIn(out).meta.complete])).toEqual([
    [0, false],
    [0, false],
  ]);
  expect(requests()).toBe(2 * once);

  const merged = folderWith();
  expect(await tabwright(['merge', ...shards.map(({ out }) => out), '--out', merged])).toMatchObject({
    code: 0,
    stdout: whole.stdout,
  });
  expect(withoutTimes(resultIn(merged))).toEqual(withoutTimes(resultIn(whole.out)));
  expect(Object.keys(filesIn(merged)).sort()).toEqual(Object.keys(filesIn(whole.out)).sort());
  expect(JSON.stringify(filesIn(merged))).not.toContain(KEY);

  await page.goto('./#/libraries');
  await page.getByLabel('Result folder').setInputFiles(merged);
  expect((await rowsOf(app, 'Leaderboard')).map(([, score]) => score)).toEqual(['100.0', '91.7', '25.0']);
});

test(
  'a sitting that its cap stops is resumed from the folder, and pays for nothing twice',
  THOROUGH,
  async ({ serve }) => {
    const server = await serve(arithmeticModel(['Number']));
    const model = { base_url: server.url, price: { input: 1, output: 1 } };
    const manifest = {
      tasks: ['arithmetic'],
      conditions: ['designed'],
      designers: [model],
      implementers: [model],
      attempts: 1,
    };
    const capped = await bench({ ...manifest, max_cost: 0.000_01 });
    expect([capped.code, server.received.length]).toEqual([1, 1]);
    expect(capped.stderr).toContain('Raise the cap');
    expect(await bench(manifest, { out: capped.out })).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('100.0'),
    });
    // A plan, a write and a completion for the design, and one reply for each trial.
    expect(server.received).toHaveLength(5);

    const again = await bench(manifest);
    expect((await tabwright(['merge', capped.out, again.out, '--out', folderWith()])).stderr).toContain(
      'each ran the same job',
    );
  },
);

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

test(
  'a designed Python library is importable, and neither it nor its users can lean on the production one',
  THOROUGH,
  async ({ serve }) => {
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
  },
);

test(
  'on Node too, only the given library imports, and code in a tests folder is not run',
  THOROUGH,
  async ({ serve }) => {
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
    expect(resultIn(out).trials.map(({ library, problem, pass_rate }: never) => [library, problem, pass_rate])).toEqual(
      [
        ['arithmetic/existing/commander', 'double', 1],
        ['arithmetic/existing/commander', 'triple', 0],
        ['arithmetic/no-library', 'double', 0],
        ['arithmetic/no-library', 'triple', 0],
      ],
    );
  },
);

test('a designed TypeScript library is imported by its name, and zod can be read', THOROUGH, async ({ serve }) => {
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

test('bad input and a refused key end in one clear line, and score nothing', THOROUGH, async ({ serve }) => {
  const server = await serve(arithmeticModel(['Number']), {
    mishap: ({ asked }) => isImplementer(asked) && { status: 401, body: {} },
  });
  const manifest = { tasks: ['arithmetic'], implementers: [{ base_url: server.url }], attempts: 1 };
  const changed = (files: Record<string, string>) => ({ files: inFolder('arithmetic', { ...ARITHMETIC, ...files }) });
  const lastLine = async (ending: Promise<{ code: number; stderr: string }>) => {
    const { code, stderr } = await ending;
    return `${code} ${stderr.trim().split('\n').at(-1)}`;
  };
  expect(await lastLine(bench({ ...manifest, attempts: 'many' }))).toMatch(/^2 error: bench.yaml, attempts: /);
  expect(await lastLine(bench(manifest, { flags: ['--shard', '0/2'] }))).toMatch(/^2 .*I from 1 to N/);
  expect(
    await lastLine(bench(manifest, changed({ 'evaluation/triple/solution/commander/main.js': 'console.log(12);' }))),
  ).toMatch(/^2 error: arithmetic\/triple cannot be used: its reference passes 1 of 2/);
  const elsewhere = { ...manifest, auditor: { base_url: server.url.replace('127.0.0.1', 'localhost') } };
  expect(await lastLine(bench(elsewhere))).toMatch(/^2 error: TABWRIGHT_API_KEY would go to 127.0.0.1 and localhost/);
  expect(server.received).toEqual([]);

  const refused = await bench(manifest);
  expect(refused.code).toBe(2);
  expect(resultIn(refused.out).trials.map(({ outcome, score }: never) => [outcome, score])).toEqual(
    Array(4).fill(['rerun', null]),
  );
  expect(await lastLine(bench({ ...manifest, trial_replies: 5 }, { out: refused.out }))).toMatch(
    /^2 .*another experiment/,
  );
  const other = await bench({ ...manifest, trial_replies: 5, max_calls: 0, max_cost: 0 });
  expect(await lastLine(tabwright(['merge', refused.out, other.out, '--out', folderWith()]))).toMatch(
    /^2 .*not shards of the same/,
  );
  expect(await lastLine(tabwright(['merge', refused.out, '--out', folderWith()]))).toMatch(/^1 .*no result for 4 jobs/);
});
