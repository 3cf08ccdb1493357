import type { Page } from '@playwright/test';
import { openCommands } from '../src/cli/headless.ts';
import { expect, KEY, test as base, type App } from './support/app.ts';
import { BOOKMARKS } from './support/bookmarks.ts';
import { execute } from '../test/support/execute.ts';
import { folderWith } from '../test/support/folders.ts';
import { tabwright } from './support/command.ts';
import { listen, type ModelServer } from '../test/support/model-server.ts';
import { keepsTheContract, TYPESCRIPT } from './support/node-contract.ts';
import { manifest, testFile } from '../test/support/node-projects.ts';
import { startRegistry } from './support/npm-registry.ts';
import { encode, openSandbox, outcomes, test as sandboxTest } from './support/sandbox.ts';
import { edit, program, write } from '../test/support/script.ts';
import { startStandIn, useHost, type StandIn } from './support/stand-in/host.ts';

const test = base.extend<{ standIn: (nodeOptions?: string) => Promise<StandIn> }>({
  standIn: async ({ page }, use) => {
    let started: StandIn | undefined;
    await use(async (nodeOptions) => (started = await startStandIn(page, nodeOptions)));
    await started?.close();
  },
});

const ONE_TEST = { 'a.test.js': testFile(`test('works', () => assert.ok(process.cwd()));`) };

/** On the command's page, which shares a visit with the screens. */
async function checkOneTest(page: Page) {
  const call = await openCommands(page, './command.html');
  await call('receive', encode({ 'package.json': manifest(), ...ONE_TEST }));
  return call('check', 30, { runtime: 'webcontainer' });
}

const BUILDS_BOOKMARKS = program([
  write({ ...BOOKMARKS, 'src/app.js': BOOKMARKS['src/app.js'].replace('(409)', '(410)') }),
  edit('src/app.js', '(410)', '(409)'),
]);

async function buildBookmarks(app: App, model: ModelServer) {
  await app.page.goto('./');
  await app.unfold('Examples');
  await app.button('Bookmarks service').click();
  await app.prepare(model.url, { spec: await app.page.getByLabel('Spec').inputValue() });
  await expect(app.page.getByLabel('Project', { exact: true })).toHaveValue('node');
  await app.button('Build').click();
  await expect(app.page.getByTestId('report')).toContainText('Every step is done, the tests pass');
  expect(model.received.at(-1)!.asked.turns.map(({ text }) => text)).toContainEqual(
    expect.stringMatching(/FAILED test\/app.test.js::refuses a bad or repeated URL.*410/),
  );
}

async function addBookmark(site: ReturnType<Page['frameLocator']>) {
  await site.getByLabel('Title').fill('<b>Zoë</b>');
  await site.getByLabel('URL').fill('https://example.com/');
  await site.getByRole('button', { name: 'Add' }).click();
  await expect(site.getByRole('listitem')).toHaveText('<b>Zoë</b>');
}

sandboxTest('the embedded runtime keeps the contract', ({ sandbox }) => keepsTheContract(sandbox, 'embedded'));

test('the WebContainers adapter keeps the contract', async ({ page, standIn }) => {
  await standIn();
  await keepsTheContract(await openSandbox(page), 'webcontainer');
});

test('with no WebContainers, an Express service is built, previewed, and passes natively', async ({
  app,
  page,
  serve,
}) => {
  const unreachable = await listen((request) => request.destroy());
  await useHost(page, unreachable.origin);
  const model = await serve(BUILDS_BOOKMARKS);
  await buildBookmarks(app, model);
  unreachable.close();
  await expect(page.getByTestId('fall-back')).toContainText('since WebContainers could not be loaded');
  expect(model.received[0]!.asked.system).toContain('These packages are at hand: vitest, express');

  await app.tab('Preview');
  await addBookmark(page.frameLocator('iframe[title=Preview]').frameLocator('iframe'));

  const [cwd, { env, close }] = [folderWith(await app.exportedFiles()), await startRegistry()];
  const native = await execute('sh', ['-c', 'npm install && npm test'], { cwd, env }).finally(close);
  expect(native).toMatchObject({ code: 0, stdout: expect.stringMatching(/# pass 3\n# fail 0/) });
});

test('in WebContainers it has a preview and a terminal, and a link to it stays off the network', async ({
  app,
  page,
  serve,
  standIn,
}) => {
  const { calls } = await standIn();
  const model = await serve(BUILDS_BOOKMARKS);
  await buildBookmarks(app, model);
  expect(model.received[0]!.asked.system).toContain('Code runs in WebContainers');
  await expect(page.getByTestId('report')).toContainText('Checked on WebContainers.');

  await app.tab('Preview');
  await addBookmark(page.frameLocator('iframe[title=Preview]'));
  await expect(page.getByTestId('preview-log')).toHaveText('Ready for bookmarks');

  await app.tab('Terminal');
  await expect(page.getByText('This shell works on a copy')).toBeVisible();
  await page.getByTestId('terminal').click();
  await page.keyboard.type('ls src\n');
  await expect(page.getByTestId('terminal')).toContainText(/app\.js\s+page\.js\s+server\.js/);

  const callsOf = (start: string) => calls.filter((call) => call.startsWith(start)).length;
  expect(['npm install', 'write source/src/app.js', 'write source/src/page.js'].map(callsOf)).toEqual([1, 2, 1]);
  expect(calls.join()).not.toContain(KEY);

  await page.goto(await app.link('final files'));
  const before = calls.length;
  await app.button('Verify here').click();
  await expect(page.getByTestId('received')).toContainText('as the sender said');
  await expect(page.getByTestId('runtime')).toHaveText('Embedded Node');
  expect(calls).toHaveLength(before);
  await page.getByLabel('Let its code use the network').check();
  await expect(page.getByTestId('runtime')).toHaveText('WebContainers');

  await app.tab('Preview');
  await app.button('Start the preview').click();
  await expect(page.frameLocator('iframe[title=Preview]').getByRole('heading')).toHaveText('Bookmarks');
  await page.getByLabel('Let its code use the network').uncheck();
  await expect(page.locator('iframe[title=Preview]')).toHaveAttribute('src', 'preview.html');
});

test('a WebContainer that cannot strip types runs TypeScript, and one that crashes is replaced', async ({
  page,
  standIn,
}) => {
  const host = await standIn('--no-experimental-strip-types');
  const { check } = (await openSandbox(page)).node('webcontainer');
  const report = await check(TYPESCRIPT);
  expect(report.notes).toEqual(['Checked on WebContainers.']);
  expect(Object.values(outcomes(report))).toEqual(['passed', 'passed', 'failed', 'skipped']);
  expect(report.tests[2]!.line).toBe(7);

  const unknown = await check({ ...ONE_TEST, 'package.json': manifest({ dependencies: { 'no-such-thing': '1' } }) });
  expect(unknown.aborted).toMatch(/^npm install failed: .*404/);

  host.crash('Out of memory');
  const after = await check(ONE_TEST);
  expect(outcomes(after)).toEqual({ 'a.test.js::works': 'passed' });
  expect(after.notes[0]).toContain('embedded Node runtime, since WebContainers crashed (Out of memory)');
});

test('a WebContainer boots with the key from Settings, and is not used if it hides a failing test', async ({
  app,
  page,
  standIn,
}) => {
  const { site } = await standIn('--test-skip-pattern=fails');
  site.apiKey = 'wc_api_site_0123';
  await page.goto('./#/settings');
  await page.getByLabel('WebContainers key').fill(KEY);
  await app.button('Save key').click();
  await expect(page.getByText('That is a model’s key')).toBeVisible();
  await page.getByLabel('WebContainers key').fill(` ${site.apiKey} `);
  await app.button('Save key').click();
  await page.goto('./#/');
  await app.unfold('Examples');
  await app.button('Time sheet').click();
  await expect(page.getByText('in the embedded runtime')).toBeVisible();
  await page.goto('./#/settings');
  await expect(page.getByTestId('containers-detail')).toHaveText(
    /one to fail\. It got:\s+check.test.mts::passes passed$/,
  );

  // The tab remembers the failure.
  expect(await checkOneTest(page)).toMatchObject({
    tests: { passed: 1, failed: 0 },
    lines: [expect.stringContaining('since WebContainers failed to run node --test in a self-check')],
  });
});

test('a host that never answers is given up within 15 s, once for the visit', async ({ app, page }) => {
  let requests = 0;
  const silent = await listen(() => requests++);
  await useHost(page, silent.origin);
  await page.clock.install();
  await page.goto('./');
  await expect(page.getByLabel('Spec')).toBeVisible();
  await page.clock.pauseAt(Date.now() + 600_000);
  await app.unfold('Examples');
  await app.button('Time sheet').click();
  await expect.poll(() => requests).toBeGreaterThan(0);
  await expect(page.getByText('in WebContainers, which load from StackBlitz')).toBeVisible();
  await page.clock.fastForward(15_000);
  await expect(page.getByText('in the embedded runtime')).toBeVisible();

  await page.clock.resume();
  await page.goto('about:blank');
  const asked = requests;
  expect(await checkOneTest(page)).toMatchObject({
    tests: { passed: 1, failed: 0 },
    lines: [expect.stringContaining('since WebContainers did not start within 10 s')],
  });
  expect(requests).toBe(asked);
  silent.close();

  await page.goto('./#/settings');
  await expect(page.getByText('since WebContainers did not start within 10 s')).toBeVisible();
  await expect(page.getByTestId('containers-detail')).toContainText('may want an API key for http://127.0.0.1');
  await expect(app.button('Reload and try again')).toBeVisible();
  await page.getByLabel('Run them in WebContainers').uncheck();
  await expect(app.button('Reload and try again')).toBeHidden();
});

test('the command builds a Node project, and knows one when it checks it', async ({ serve }) => {
  const model = await serve(program([write({ 'package.json': manifest(), ...ONE_TEST })]));
  const out = folderWith();
  const flags = ['--domain', 'node', '--out', out, '--base-url', model.url, '--window', '16000', '--json'];
  const built = await tabwright(['build', 'tasks/node/1-time-sheet.md', ...flags]);
  expect(JSON.parse(built.stdout)).toMatchObject({ status: 'complete', tests: { passed: 1 }, errors: 0 });

  const withJest = folderWith({ 'package.json': manifest({ scripts: { test: 'jest' } }), ...ONE_TEST });
  const { code, stdout } = await tabwright(['check', out, withJest]);
  expect(code).toBe(1);
  expect(stdout).toMatch(/1 passed.*\n.*embedded Node runtime[^]*package.json:4:1: Tests run only with node:test/);
});
