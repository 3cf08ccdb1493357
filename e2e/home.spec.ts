// Taking the work home and bringing it back, and talking with the model on the way.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { filesIn, folderWith } from '../test/support/folders.ts';
import { commitsIn, complaintsOf, filesAt, git, subjectsIn, unpack } from '../test/support/git.ts';
import { startGitHub, TOKEN } from '../test/support/github.ts';
import { QUICK_FILES, TWO_PARTS, TWO_PARTS_FILES } from '../test/support/node-projects.ts';
import { call, complete, instructionOf, together, write, type ModelScript } from '../test/support/script.ts';
import { expect, test, type App } from './support/app.ts';

const SPEC = 'I want a small Node.js library that doubles numbers. It takes text too.';
const MINE = `// Mine.\n${TWO_PARTS_FILES['double.js']}`;

const model: ModelScript = (asked) => {
  if (asked.tools.includes('ask_user')) return call('ask_user', { questions: ['Commas or <b>points</b>?'] });
  if (asked.tools.includes('submit_answer')) return { text: 'It is in <i>double.js</i>.' };
  if (asked.tools.includes('submit_plan'))
    return call(
      'submit_plan',
      asked.system.includes('Later, the user')
        ? { instructions: ['Add a README.'] }
        : { instructions: ['Double.', 'Take text.'], title: 'Doubler' },
    );
  return instructionOf(asked) < 3
    ? TWO_PARTS(asked)
    : together(write({ 'README.md': '# Doubler\n\nDoubles numbers.\n' }), complete());
};

async function followUp(app: App) {
  await app.page.getByLabel('Follow-up request').fill('Add a README.');
  await app.button('Send').click();
}

/** Reads a file of the folder that the picker gives, after writing it if there is a `text`. */
const onDisk = (page: Page, name: string, text?: string) =>
  page.evaluate(
    async ([name, text]) => {
      const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle('doubler');
      const file = await folder.getFileHandle(name!).catch(() => null);
      const stream = text === undefined ? undefined : await file!.createWritable();
      await stream?.write(text!);
      await stream?.close();
      return (await file?.getFile())?.text();
    },
    [name, text],
  );

test('a build goes into a linked folder, and a follow-up keeps what was edited there', async ({ app, page, serve }) => {
  // No test can work the system's picker. The handle that stands in for its answer is a real one.
  await page.addInitScript(() => {
    Object.assign(window, {
      showDirectoryPicker: async () =>
        (await navigator.storage.getDirectory()).getDirectoryHandle('doubler', { create: true }),
    });
  });
  const server = await serve(model);
  await app.prepare(server.url, { spec: SPEC });
  await page.getByLabel('Plan').selectOption('review');
  await app.button('Build').click();
  await page.getByLabel('Commas or <b>points</b>?').fill('Commas');
  await page.reload();
  await app.button('Answer and plan').click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Doubler');
  await app.button('Take it home').click();
  await app.button('Link a folder…').click();
  await expect(app.dialog).toContainText('written to “doubler”');
  await app.button('Close').click();
  await app.button('Approve and build').click();
  await expect(app.status).toHaveText('Complete');
  await expect.poll(() => onDisk(page, 'double.js')).toBe(TWO_PARTS_FILES['double.js']);
  expect(await onDisk(page, 'SPEC.md')).toContain('Commas');

  await page.reload();
  await onDisk(page, 'double.js', MINE);
  await followUp(app);
  await app.button('Let it decide').click();
  await app.button('Approve and build').click();
  await expect.poll(() => onDisk(page, 'README.md')).toContain('Doubles numbers.');
  await expect(page.getByTestId('report')).toContainText(
    /What was built\s*Doubles numbers\..*How to start it.*npm install.*What is not done.*Figures/s,
  );
  expect([await onDisk(page, 'double.js'), (await app.exportedFiles())['double.js']]).toEqual([MINE, MINE]);

  await app.menu('Actions for step 3', 'Roll back');
  await onDisk(page, 'README.md', 'My own words.');
  await app.button('Roll back').click();
  await app.menu('Actions for step 2', 'Roll back');
  await app.button('Roll back').click();
  await page.getByTestId('clash').filter({ hasText: 'double.js' }).getByRole('button', { name: 'Compare' }).click();
  await expect(app.dialog).toContainText('+// Mine.');
  await app.button('Keep that one').click();
  await expect(app.dialog).toBeHidden();
  expect([await onDisk(page, 'README.md'), (await app.exportedFiles())['double.js']]).toEqual(['My own words.', MINE]);

  const questions = () => server.received.filter(({ asked }) => asked.tools.includes('submit_answer')).length;
  const answer = page.getByRole('region', { name: 'Answer' });
  server.behaviour.mishap = () => questions() === 1 && { stallAt: 0 };
  await page.getByLabel('Hint').fill('Where is it?');
  await app.button('Ask').dblclick();
  await expect.poll(questions).toBe(1);
  await page.reload();
  await expect(answer).toContainText(/Where is it\?\s*The answer was interrupted/);
  await app.button('Ask again').click();
  await expect(answer).toContainText('It is in <i>double.js</i>.');
  await expect(page.getByLabel('Hint')).toHaveValue('');
  expect(questions()).toBe(2);
  await page.keyboard.press('Control+Shift+F');
  await page.keyboard.type('mine');
  await app.button(/^double\.js, line 1/).click();
  await expect(page.getByTestId('open-file')).toHaveText('double.js');
});

test('the export is a repository, whose edits come back, take a patch and reach GitHub', async ({
  app,
  page,
  serve,
}) => {
  await app.build((await serve(model)).url, { spec: SPEC });
  await expect(app.status).toHaveText('Complete');
  await app.button('Take it home').click();
  const folder = unpack(await app.download(() => app.button('Download the repository').click()));
  expect(complaintsOf(folder)).toBe('');
  expect(commitsIn(folder).map(({ id }) => filesAt(folder, id))).toMatchObject([
    { 'SPEC.md': `${SPEC}\n` },
    QUICK_FILES,
    TWO_PARTS_FILES,
  ]);
  expect(filesIn(folder)['.github/workflows/tests.yml']).toContain('node-version: 22');

  writeFileSync(join(folder, 'double.js'), MINE);
  await page.getByLabel('Edited folder').setInputFiles(folder);
  await app.button('Compare').click();
  await expect(app.dialog).toContainText('+// Mine.');
  await app.button('Bring in 1 file').click();
  await expect(app.dialog).toBeHidden();
  await expect(app.status).toHaveText('Complete');
  await followUp(app);
  await expect(page.getByTestId('report')).toContainText('Doubles numbers.');
  await app.button('Take it home').click();
  const patch = await app.download(() => app.button('Download the patch').click());
  git(folder, 'apply', join(folderWith({ patch }), 'patch'));
  expect(git(folder, 'status', '--porcelain')).toBe(' M SPEC.md\n M double.js\n?? README.md\n');

  const github = await startGitHub();
  await app.button('Push to GitHub…').click();
  await app.dialog.getByText('GitHub Enterprise Server').click();
  await app.dialog.getByLabel('API address').fill(github.url);
  await app.dialog.getByLabel('Token').fill(TOKEN);
  await app.button('Push').click();
  await expect(page.getByText('Pushed 5 commits')).toBeVisible();
  github.close();
  expect(subjectsIn(github.folderOf('doubler'), 'main').slice(-2)).toEqual(['Edit double.js by hand', 'Add a README']);
  expect(JSON.stringify([await page.evaluate(() => ({ ...localStorage })), await app.stored('events')])).not.toContain(
    TOKEN,
  );
});
