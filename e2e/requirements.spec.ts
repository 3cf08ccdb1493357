// The examiner and planted faults, in the real runtimes.
import { join } from 'node:path';
import {
  ADDS,
  BOTH,
  DISCOUNT,
  DISCOUNTS,
  roleIn,
  roles,
  submit,
  testsWith,
  TILL,
  TILL_SPEC,
} from '../test/support/examined.ts';
import { execute } from '../test/support/execute.ts';
import { filesIn, folderWith } from '../test/support/folders.ts';
import { LEDGER } from '../test/support/ledger.ts';
import { manifest, testFile } from '../test/support/node-projects.ts';
import { call, complete, edit, together, write } from '../test/support/script.ts';
import { expect, KEY, test, type App } from './support/app.ts';
import { tabwright } from './support/command.ts';
import { NATIVE_NODE, NATIVE_NODE_ENV } from './support/native-node.ts';
import { nativeOutcomes } from './support/native-python.ts';
import { nativeVitestOutcomes } from './support/native-vitest.ts';
import { ADD_AND_TICK, HABITS } from './support/react-app.ts';

const viewOf = ({ page }: App) => page.getByTestId('requirements');
const itemOf = (app: App, id: number) => viewOf(app).getByRole('button', { name: new RegExp(`^${id} `) });

test('Python: a forgotten requirement is repaired and proven, here, for a stranger and natively', async ({
  app,
  serve,
  stranger,
}) => {
  const TOO_MUCH = 'acceptance/test_accept_more.py::test_more';
  const more = 'from till import total\n\n\ndef test_more():\n    assert total([]) == 1\n';
  const server = await serve(
    roles({
      // Its configuration would leave the examiner's folder out.
      build: [together(write({ ...TILL, 'pytest.ini': '[pytest]\ntestpaths = tests\n' }), complete())],
      examine: ({ turns }) =>
        turns[0].text.includes('An empty till')
          ? [write({ 'acceptance/test_accept_more.py': more }), submit({ requirement: 3, tests: [TOO_MUCH] })]
          : [testsWith('assert total([200]) == 190'), BOTH],
      repair: ({ turns }) => (turns[0].text.includes('An empty till') ? [complete()] : [DISCOUNT, complete()]),
    }),
  );
  await app.build(server.url, { spec: TILL_SPEC, examines: true });
  const view = viewOf(app);
  await expect(view.getByRole('heading', { level: 2 })).toHaveText('2 of 2 requirements proven');
  await expect(app.status).toHaveText('Complete');
  await itemOf(app, 2).click();
  await expect(view).toContainText(/It failed when .* in till\.py:\d/);
  const native = await nativeOutcomes(await app.exportedFiles(), { PYTEST_ADDOPTS: 'acceptance' });
  expect(native).toEqual({ [ADDS]: 'passed', [DISCOUNTS]: 'passed' });

  // Nothing tests a total of exactly 100.
  await view.getByRole('region', { name: 'Planted faults' }).getByRole('button', { name: 'till.py:4' }).click();
  await expect(app.page.getByText('No test caught 1 planted fault in this file')).toBeVisible();
  await expect(app.page.locator('.squiggly-warning')).toHaveCount(1);

  const other = await stranger();
  await other.page.goto(await app.link('final files'));
  await expect(viewOf(other)).toContainText('These are the sender’s results');
  await other.button('Verify here').click();
  await expect(other.page.getByTestId('received')).toContainText('Running its tests');
  await other.button('Stop').click();
  await expect(other.page.getByTestId('received')).toContainText('Not verified. You stopped');
  await other.button('Verify here').click();
  await expect(other.page.getByTestId('received')).toContainText('Proven here: 2 of 2 requirements.');

  await app.tab('Requirements');
  await app.button('Edit the requirements').click();
  await app.button('Add a requirement').click();
  await app.dialog.getByLabel('Text of a new requirement').fill('An empty till costs 1.');
  await app.button('Save').click();
  await expect(view).toContainText('2 of 3 requirements proven, 1 failing');
  await app.page.reload();
  await app.button('Strike test_more').click();
  await app.button('Strike').click();
  await expect(itemOf(app, 3)).toContainText('Unproven');
  await expect(app.status).toHaveText('Complete, with caveats');
});

test('web: a dead control is found by a journey, which can be replayed', async ({ app, page, serve }) => {
  const JOURNEY = 'acceptance/ticks-a-habit.journey.json';
  const [DEAD, ALIVE] = ['onChange={() => tick(-id)}', 'onChange={() => tick(id)}'];
  const adds = HABITS['src/App.test.tsx'].replace('./App.tsx', '../src/App.tsx');
  const server = await serve(
    roles({
      build: [together(write({ ...HABITS, 'src/App.tsx': HABITS['src/App.tsx'].replace(ALIVE, DEAD) }), complete())],
      examine: [
        together(
          write({ 'acceptance/adds.test.tsx': adds }),
          call('use_app', { steps: ADD_AND_TICK, journey: 'Ticks a habit' }),
        ),
        submit({ requirement: 1, tests: ['adds a habit'] }, { requirement: 2, tests: [JOURNEY] }),
      ],
      repair: [together(edit('src/App.tsx', DEAD, ALIVE), complete())],
    }),
  );
  const spec = '# Habits, a React app\n\n- A habit can be added.\n- A tick is kept over a reload.\n';
  await app.build(server.url, { spec, examines: true, window: 32_000 });
  // Each fault under a journey takes seconds.
  await expect(viewOf(app)).toContainText('2 of 2 requirements proven', { timeout: 240_000 });
  await expect(page.getByText('Repair requirement 2.').first()).toBeVisible();
  const native = nativeVitestOutcomes(await app.exportedFiles());

  await itemOf(app, 2).click();
  await app.button('Replay Ticks a habit').click();
  await expect(page.getByTestId('replay')).toContainText('All 8 steps passed.');
  const site = page.frameLocator('iframe[title=Replay]').frameLocator('iframe');
  await expect(site.getByRole('heading', { name: 'Run' })).toBeVisible();
  expect(await native).toMatchObject({
    passes: true,
    outcomes: { 'acceptance/adds.test.tsx::adds a habit': 'passed' },
  });
});

test('Node: the command gives each requirement’s status, and fails for one that is unmet', async ({ serve }) => {
  const ids = ['parses', 'shows'].map((name) => `acceptance/money.test.js::${name}`);
  const tests = testFile(`import { parse, show } from '../src/money.js';
test('parses', () => assert.equal(parse('1.5'), 150));
test('shows', () => assert.equal(show(150), '$1.50'));`);
  const server = await serve(
    roles({
      build: [together(write(LEDGER.node), complete())],
      examine: [
        write({ 'acceptance/money.test.js': tests }),
        submit(...ids.map((id, index) => ({ requirement: index + 1, tests: [id] })), {
          requirement: 3,
          untestable: 'It is a matter of taste.',
        }),
      ],
    }),
  );
  const folder = folderWith({ 'spec.md': '1. It reads amounts.\n2. It shows a dollar sign.\n3. It is elegant.\n' });
  const out = join(folder, 'out');
  const model = ['--base-url', server.url, '--model', 'scripted', '--window', '32000', '--examiner-model', 'other'];
  const args = ['build', join(folder, 'spec.md'), '--out', out, '--domain', 'node', ...model, '--repairs', '0'];
  const { code, stdout, stderr } = await tabwright([...args, '--json'], { TABWRIGHT_API_KEY: KEY }, true);
  expect([code, JSON.parse(stdout)], stderr).toMatchObject([
    1,
    {
      verdict: 'failing',
      requirements: [
        { id: 1, text: 'It reads amounts.', status: 'proven', tests: [ids[0]] },
        { id: 2, status: 'failing', tests: [ids[1]] },
        { id: 3, status: 'unproven', tests: [] },
      ],
    },
  ]);
  const asked = server.received.map(({ asked, body }) => `${roleIn(asked)} ${body.model}`);
  expect(new Set(asked)).toEqual(new Set(['plan scripted', 'build scripted', 'examine other']));
  expect(filesIn(out)).toMatchObject(LEDGER.node);
  const native = await execute(NATIVE_NODE, ['--test'], { cwd: out, env: NATIVE_NODE_ENV });
  expect(native.stdout).toMatch(/pass 9\n. fail 1\n/);
});

test('check --mutate counts a hang as caught, and leaves out logging and what no test runs', async () => {
  const python = folderWith({
    'conftest.py': '',
    'count.py': `import logging


def steps(left):
    logging.info("at %s", left + 1)
    while left:
        left -= 1
    return left < 5


def unused(a):
    return a + 1
`,
    'tests/test_count.py': 'from count import steps\n\n\ndef test_ends():\n    assert steps(3) is not None\n',
  });
  const node = folderWith({
    'package.json': manifest(),
    'count.js':
      'export function steps(left) {\n  console.debug(left + 1);\n  while (left)\n    left -= 1;\n  return left < 5;\n}\nexport const unused = (a) => a + 1;\n',
    'count.test.js': testFile("import { steps } from './count.js';\ntest('ends', () => assert.notEqual(steps(3), 7));"),
  });
  const { code, stdout, stderr } = await tabwright(['check', python, node, '--mutate', '--json']);
  const results = stdout.trim().split('\n');
  expect([code, results.map((line) => JSON.parse(line).mutation)], stderr).toMatchObject([
    0,
    [
      { tried: 3, caught: 1 },
      { tried: 3, caught: 1 },
    ],
  ]);
});
