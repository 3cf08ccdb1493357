import { ARITHMETIC } from '../test/support/arithmetic.ts';
import { folderWith } from '../test/support/folders.ts';
import { TOKEN } from '../test/support/secrets.ts';
import { docx, DOCX_TEXT, pdf } from '../test/support/documents.ts';
import { gate, lastWords } from '../test/support/model-server.ts';
import { QUICK, TWO_PARTS } from '../test/support/node-projects.ts';
import { expect, KEY, type App } from './support/app.ts';
import { test } from './support/quick.ts';

const draftsOf = ({ page }: App) =>
  page.evaluate(() => Object.keys(localStorage).filter((name) => /draft|spec/.test(name)));

test('what is typed on Start outlasts examples and a reload, and is for one build', async ({
  app,
  page,
  serve,
  stranger,
}) => {
  const server = await serve(QUICK);
  const [spec, cap, step] = ['Spec', 'Spending cap', 'Text of step 1'].map((label) => page.getByLabel(label));
  await app.prepare(server.url, { spec: 'Mine.' });
  await page.getByLabel('Plan').selectOption('own');
  await step.fill('My own step.');
  await cap.fill('2');
  const examples = page.locator('.chip[aria-pressed]');
  await app.unfold('Examples');
  await examples.first().click();
  await page.reload();
  await app.unfold('Examples');
  await examples.nth(1).click();
  await spec.fill('An example, changed.');
  await examples.first().click();
  await page.getByRole('link', { name: 'Settings' }).click();
  await page.goBack();
  await expect(app.button('Put my own spec back')).toHaveCount(2);
  await app.button('Put my own spec back').last().click();
  await expect(spec).toHaveValue('Mine.');
  await expect(step).toHaveValue('My own step.');
  await expect(cap).toHaveValue('2');

  await app.button('Build').click();
  await expect(app.status).toHaveText('Complete');
  expect(server.received[0].asked.turns[0].text).toContain('My own step.');
  const other = await stranger();
  await other.page.goto(await app.link('spec'));
  await other.button('Use this spec').click();
  await expect(other.page.getByLabel('Text of step 1')).toHaveValue('My own step.');

  await page.goto('./#/');
  await page.reload();
  await expect(spec).toHaveValue('');
  await expect(cap).toHaveValue('5');
  await expect(step).toBeHidden();
});

test('a spec is read from a Word document or a PDF, and a bad one replaces nothing', async ({ app, page }) => {
  const open = (name: string, bytes: Uint8Array) =>
    page.getByLabel('Text file').setInputFiles({ name, mimeType: '', buffer: Buffer.from(bytes) });
  await page.goto('./');
  await open('a.docx', docx());
  await expect(page.getByLabel('Spec')).toHaveValue(DOCX_TEXT);
  await open('scan.pdf', pdf());
  await expect(app.alert).toContainText('scan.pdf: The PDF holds no text');
  await open('half.pdf', pdf('Shop').subarray(0, 40));
  await expect(app.alert).toContainText(/half.pdf: The PDF could not be read.*paste its text/);
  await expect(page.getByLabel('Spec')).toHaveValue(DOCX_TEXT);
  await open('a.pdf', pdf('Shop', '1. Sell things.'));
  await expect(page.getByLabel('Spec')).toHaveValue('Shop\n1. Sell things.');
});

test('an edit of the plan and a message outlast the run’s next step and a reload', async ({ app, page, serve }) => {
  const held = gate();
  const server = await serve(TWO_PARTS, { mishap: (_, serial) => serial === 2 && { holdAt: 0, until: held.until } });
  await app.build(server.url);
  await expect.poll(() => server.received.length).toBe(2);
  await page.getByLabel('Hint').fill('Half a thought');
  await app.button('Edit the plan').click();
  await page.getByLabel('Text of step 2').fill('Take text too.');
  held.open();
  await expect(app.status).toHaveText('Complete');
  await app.button('Save').click();
  await expect(app.dialog.getByRole('alert')).toContainText('The run moved on while you edited');

  await page.reload();
  await expect(page.getByLabel('Text of step 3')).toHaveValue('Take text too.');
  await app.button('Save').click();
  await app.button('Resume').click();
  await expect(page.getByTestId('report')).toContainText('3 of 3 done');
  expect(lastWords(server)).toContain('Take text too.');
  const message = page.getByLabel('Follow-up request');
  await expect(message).toHaveValue('Half a thought');
  await message.fill(`My key is ${KEY}`);
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain(KEY);

  const exportedName = async () =>
    (await Promise.all([page.waitForEvent('download'), app.button('Export zip').click()]))[0].suggestedFilename();
  const whole = await exportedName();
  await page.getByLabel('Moment', { exact: true }).fill('9');
  expect(await exportedName()).toBe(whole.replace('.zip', '-at-moment-9.zip'));
  await app.button('Latest').click();
  await message.fill('More.');
  await app.button('Send').click();
  await expect.poll(() => draftsOf(app)).toEqual([]);
});

test('a fork’s request and the Console’s input outlast a reload, and go with their run', async ({
  app,
  page,
  serve,
}) => {
  await app.build((await serve(QUICK)).url);
  await expect(app.status).toHaveText('Complete');
  await app.tab('Console');
  await page.getByLabel('Arguments').fill('--twice 4');
  await app.button('Fork from here').click();
  await page.getByLabel('What to add or change').fill('Triple it.');

  await page.reload();
  await app.tab('Console');
  await expect(page.getByLabel('Arguments')).toHaveValue('--twice 4');
  await app.button('Fork from here').click();
  await expect(page.getByLabel('What to add or change')).toHaveValue('Triple it.');

  await page.goto('./#/runs');
  await app.menu('Actions for Greeter', 'Delete');
  await app.button('Delete').click();
  await expect.poll(() => draftsOf(app)).toEqual([]);
});

test('each of two tabs finds its own spec after a reload', async ({ page, context }) => {
  const other = await context.newPage();
  for (const tab of [page, other]) await tab.goto('./');
  await other.getByLabel('Spec').fill('The second.');
  await page.getByLabel('Spec').fill('The first.');
  for (const tab of [other, page]) await tab.reload();
  await expect(page.getByLabel('Spec')).toHaveValue('The first.');
  await expect(other.getByLabel('Spec')).toHaveValue('The second.');
});

test('the drafts of two closed tabs both survive, each with its plan', async ({ page, context }) => {
  const first = await context.newPage();
  await first.goto('./');
  await first.getByLabel('Spec').fill('The first.');
  await first.getByRole('button', { name: 'Options' }).click();
  await first.getByLabel('Plan').selectOption('own');
  await first.getByLabel('Text of step 1').fill('Its step.');
  await first.reload();
  const second = await context.newPage();
  await second.goto('./');
  await second.getByLabel('Spec').fill('The second.');
  await second.getByLabel('Text of step 1').fill('Another step.');
  await expect.poll(() => second.evaluate(() => localStorage['tabwright.spec.others'])).toContain('The first.');
  for (const tab of [first, second]) await tab.close();

  await page.goto('./');
  const shown = async () =>
    `${await page.getByLabel('Spec').inputValue()} ${await page.getByLabel('Text of step 1').inputValue()}`;
  const before = await shown();
  await page.getByRole('button', { name: 'Switch to another draft' }).click();
  expect([before, await shown()].sort()).toEqual(['The first. Its step.', 'The second. Another step.']);
  await page.getByRole('button', { name: 'Discard it' }).click();
  await page.reload();
  expect(await shown()).not.toBe(before);
  await expect(page.getByRole('button', { name: 'Switch to another draft' })).toBeHidden();
});

test('a secret in a task’s folder is not stored, and one that was is removed', async ({ page }) => {
  const files = { ...ARITHMETIC, 'evaluation/double/tests/.env': `GITHUB_TOKEN=${TOKEN}\n` };
  const stored = () => page.evaluate(() => JSON.stringify([localStorage, sessionStorage]));
  await page.goto('./');
  const earlier = JSON.stringify({ folders: [{ name: 'arithmetic', files: Object.entries(files) }] });
  await page.evaluate((text) => localStorage.setItem('tabwright-files.experiment', text), earlier);
  await page.goto('./#/libraries/new');
  const note = page.getByText('evaluation/double/tests/.env holds a secret');
  await expect(note).toBeVisible();
  expect(await stored()).not.toContain(TOKEN);

  await page.reload();
  await expect(page.getByRole('heading', { name: 'New experiment' })).toBeVisible();
  await expect(note).toBeHidden();
  await page.locator('input[webkitdirectory]').setInputFiles(folderWith(files));
  await expect(note).toBeVisible();
  expect(await stored()).not.toContain(TOKEN);
});
