import { join } from 'node:path';
import sirv from 'sirv';
import { findBrowser } from '../src/cli/find-browser.ts';
import { execute } from '../test/support/execute.ts';
import { folderWith } from '../test/support/folders.ts';
import { lastWords, listen } from '../test/support/model-server.ts';
import { call, edit, program, write } from '../test/support/script.ts';
import { expect, type App } from './support/app.ts';
import { startRegistry } from './support/npm-registry.ts';
import { test } from './support/quick.ts';
import { ADD_AND_TICK, HABITS, SCAFFOLD } from './support/react-app.ts';
import { openSandbox, outcomes } from './support/sandbox.ts';
import { startStandIn } from './support/stand-in/host.ts';

const SPEC = '# Habits\n\nA React app that keeps habits, in PostgreSQL if it can.';
const FAULT = 'habits.at(9)!.name.trim();\n    const href =';

const previewOf = ({ page }: App) => page.frameLocator('iframe[title=Preview]').frameLocator('iframe');

test('a React app is built, used by the model and in the preview, and passes natively', async ({
  app,
  page,
  serve,
}) => {
  const server = await serve(
    program(
      [
        write({ ...HABITS, 'src/App.tsx': HABITS['src/App.tsx'].replace('const href =', FAULT) }),
        call('use_app', { steps: [{ action: 'click', role: 'button', name: 'Export' }] }),
        call('use_app', { steps: ADD_AND_TICK, journey: 'Adds and ticks a habit' }),
      ],
      [edit('src/App.tsx', FAULT, 'const href =')],
    ),
  );
  await app.prepare(server.url, { spec: SPEC, window: 32_000 });
  await expect(page.getByLabel('Project', { exact: true })).toHaveValue('web');
  await expect(page.getByText('The spec names PostgreSQL.')).toBeVisible();
  await page.getByLabel('Plan').selectOption('own');
  await page.getByLabel('Text of step 1').fill('Build it.');
  await app.button('Build').click();
  await expect(app.status).toHaveText('Complete');
  await expect(page.getByTestId('report')).toContainText('5 passed, 0 failed');
  const heard = server.received.at(-1)!.asked.turns.map(({ text }) => text);
  expect(heard).toContainEqual(
    expect.stringMatching(/FAILED[^]*Uncaught TypeError.*\(src\/App.tsx:16\)[^]*button "Export"/),
  );

  await app.button('Try the app').click();
  const [site, address] = [previewOf(app), page.getByLabel('Address', { exact: true })];
  await expect(site.getByRole('heading')).toHaveCSS('font-size', '32px');
  await site.getByLabel('New habit').fill('Swim');
  await site.getByRole('button', { name: 'Add' }).click();
  await site.getByRole('link', { name: 'Swim' }).click();
  await expect(address).toHaveValue('/habits/1');
  await app.button('Back').click();
  await app.button('Phone size').click();
  await expect.poll(() => site.locator('html').evaluate(() => innerWidth)).toBe(390);

  await site.getByRole('button', { name: 'Export' }).click();
  await app.tab('Problems');
  const problems = page.getByRole('region', { name: 'Progress' });
  await expect(problems.getByRole('button', { name: /Uncaught TypeError.*src\/App.tsx:16/ })).toBeVisible();
  await problems.getByRole('button', { name: 'Fix this' }).click();
  await expect(page.getByTestId('report')).toContainText('2 of 2 done');
  expect(server.received.at(-1)!.asked.turns[0].text).toMatch(/Uncaught TypeError.*src\/App.tsx:16/);
  expect(lastWords(server)).toContain('5 tests passed');
  // The preview has followed the change, and kept the habit.
  await expect(app.alert).toBeHidden();
  expect(String(await app.download(() => site.getByRole('button', { name: 'Export' }).click()))).toBe('Swim,false');

  await page.getByRole('link', { name: 'Settings' }).click();
  await page.goBack();
  await expect(site.getByRole('link', { name: 'Swim' })).toBeVisible();

  const host = await listen(sirv(folderWith(await app.exportedFiles('Export site'))));
  const visitor = await page.context().newPage();
  await visitor.goto(host.origin);
  await expect(visitor.getByRole('heading')).toHaveCSS('font-size', '32px');
  await expect(visitor.getByText('0 of 0 done')).toBeVisible();
  host.close();

  const [folder, registry] = [folderWith(await app.exportedFiles()), await startRegistry()];
  await page.goto('about:blank');
  const npm = async (cwd: string, ...args: string[]) => {
    const { code, stdout, stderr } = await execute('npm', args, {
      cwd,
      env: { ...registry.env, BROWSER_PATH: findBrowser()! },
    });
    expect(code, stdout + stderr).toBe(0);
    return stdout;
  };
  await Promise.all([folder, join(folder, 'journeys')].map((cwd) => npm(cwd, 'install')));
  expect(await npm(folder, 'test')).toMatch(/Tests.*4 passed/);
  expect(await npm(folder, 'run', 'build')).toContain('built in');
  expect(await npm(join(folder, 'journeys'), 'test')).toContain('1 passed');
  registry.close();
});

test('in WebContainers the project’s own Vitest and Vite run', async ({ page }) => {
  const standIn = await startStandIn(page);
  try {
    const sandbox = await openSandbox(page);
    const files = {
      'package.json': JSON.stringify({
        type: 'module',
        scripts: { test: 'vitest' },
        devDependencies: { vite: '*', vitest: '*' },
      }),
      'index.html': SCAFFOLD['index.html'].replace('.tsx', '.ts'),
      'src/main.ts': 'export const two: number = 2;\n',
      'src/a.test.ts': `import { expect, test } from 'vitest';
import { two } from './main';
test('passes', () => expect(two).toBe(2));
test('fails', () => expect(two).toBe(3));
test('leaks', () => void Promise.reject(new Error('Lost')));`,
    };
    const report = await sandbox.node('webcontainer').check(files, 120);
    expect(report.notes).toEqual(['Checked on WebContainers.']);
    expect(outcomes(report)).toEqual({
      'src/a.test.ts': 'failed',
      'src/a.test.ts::passes': 'passed',
      'src/a.test.ts::fails': 'failed',
      'src/a.test.ts::leaks': 'passed',
    });
    expect(report.tests[1]).toMatchObject({
      path: 'src/a.test.ts',
      line: 4,
      message: expect.stringContaining('expected 2 to be 3'),
    });

    const { url, follow } = await sandbox.host(files);
    const served = async () => (await fetch(`${url}src/main.ts`)).text();
    expect(await served()).toContain('two = 2');
    await follow({ ...files, 'src/main.ts': 'export const two: number = 22;\n' });
    await expect.poll(served).toContain('two = 22');
  } finally {
    await page.goto('about:blank');
    await standIn.close();
  }
});
