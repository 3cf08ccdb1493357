import { expect } from './support/app.ts';
import { gate, lastWords } from '../test/support/model-server.ts';
import { FAILING_TEST, TWO_PARTS, QUICK, QUICK_FILES } from '../test/support/node-projects.ts';
import { test } from './support/quick.ts';
import { edit, inOrder, program, view, write } from '../test/support/script.ts';

test('Pause keeps the reply under way, and Stop drops it at once', async ({ app, page, serve }) => {
  const held = gate();
  const server = await serve(QUICK, {
    mishap: (_, serial) => (serial === 1 ? { holdAt: 0.9, until: held.until } : serial === 2 && { stallAt: 0.9 }),
  });
  await app.build(server.url);
  await expect.poll(() => server.received.length).toBe(1);
  await app.button('Pause').click();
  held.open();
  await expect(app.status).toHaveText('Paused');
  await app.button('Resume').click();
  await expect(page.getByTestId('live-step')).toContainText('Writing');
  expect(server.received).toHaveLength(2);

  await app.button('Stop').click();
  await expect(app.status).toHaveText('Paused');
  await expect(page.getByText('No files yet.')).toBeVisible();
  await app.button('Resume').click();
  await expect(app.status).toHaveText('Complete');
});

test('an edit in Monaco, a lock and a hint all reach a model that is in mid-reply', async ({ app, page, serve }) => {
  const held = gate();
  const steps = [
    write(QUICK_FILES),
    write({ 'double.js': '', 'double.test.js': '' }),
    view('double.js'),
    edit('double.js', '2 * number', 'number * 2'),
  ];
  const server = await serve(inOrder(...steps), {
    mishap: (_, serial) => serial === 3 && { holdAt: 0, until: held.until },
  });
  await app.build(server.url);
  await expect.poll(() => server.received.length).toBe(3);

  await app.openFile('double.js');
  await app.editor.getByText('return').click();
  await page.keyboard.press('Control+End');
  await page.keyboard.type('// mine');
  await expect(page.getByText('edited by hand')).toBeVisible();
  await app.openFile('double.test.js');
  await app.button('Lock this file against the model').click();
  await page.getByLabel('Hint').fill('Put the number first.');
  await app.button('Send').click();
  await expect(page.getByText('Hint: Put the number first.')).toBeVisible();
  held.open();

  await expect(app.status).toHaveText('Complete');
  expect(lastWords(server)).toMatch(
    /double.js: the user edited.*double.test.js: the user locked.*The user adds: Put the number first/s,
  );
  expect(await app.exportedFiles()).toEqual({
    ...QUICK_FILES,
    'double.js': 'export function double(number) {\n  return number * 2;\n}\n// mine',
  });

  await app.button('New file').click();
  await page.getByLabel('Path').fill('mine.test.js');
  await app.button('Create').click();
  await expect(page.getByTestId('open-file')).toHaveText('mine.test.js');
  await expect(app.editor).toHaveText('');
  await expect(app.dialog).toBeHidden();
  await app.editor.click();
  await page.keyboard.type('throw 1;');
  await expect(app.editor).toHaveText('throw 1;');
  await expect(app.status).toHaveText('Needs a check');
  await app.button('Run the checks').click();
  await expect(app.status).toHaveText('Ended with failures');
});

test('a stuck run can be skipped, rolled back, replanned, handed to another model and followed up', async ({
  app,
  page,
  serve,
}) => {
  const weak = await serve(program([write(QUICK_FILES)], [write({ 'more.test.js': FAILING_TEST })]));
  const strong = await serve(program([], [write({ 'notes.txt': 'Better.' })]));
  await app.build(weak.url);
  await expect(app.alert).toContainText('Step 2 got no further');
  await app.button('Skip it').click();
  await expect(app.status).toHaveText('Ended with failures');

  await app.menu('Actions for step 2', 'Roll back');
  await app.button('Roll back').click();
  await expect(app.status).toHaveText('Paused');
  expect(await app.exportedFiles()).toEqual(QUICK_FILES);
  await app.button('Edit the plan').click();
  await page.getByLabel('Text of step 2').fill('Write notes.');
  await app.button('Save').click();
  await app.menu('More actions', 'Change model');
  await app.fillModel(strong.url, { model: 'strong' });
  await app.button('Save').click();
  await app.button('Resume').click();
  await expect(app.status).toHaveText('Complete');
  expect(lastWords(strong)).toContain('Instruction 2 of 2:\nWrite notes.');

  await page.getByLabel('Follow-up request').fill('Add a changelog.');
  await page.keyboard.press('Enter');
  await expect(page.getByTestId('report')).toContainText('4 of 4 done');
  expect(strong.received.at(-1)?.asked.system).toContain('Add a changelog.');
});

test('no request starts once the cap is reached, and raising it resumes', async ({ app, page, serve }) => {
  const server = await serve(TWO_PARTS);
  // Each reply has 100 output tokens, so costs $1.
  await app.prepare(server.url, { price: [0, 0, 10_000] });
  await page.getByLabel('Spending cap').fill('2,50');
  await app.button('Build').click();
  await expect(app.alert).toContainText('The spending cap must be an amount');
  await page.getByLabel('Spending cap').fill('$3');
  await app.button('Build').click();
  await expect(app.status).toHaveText('Cap reached');
  await expect(page.getByTestId('cost')).toHaveText('$3.00 of $3.00');

  await page.reload();
  await app.button('Resume').click();
  await expect.poll(async () => (await app.stored('events')).filter(({ type }) => type === 'halted').length).toBe(2);
  expect(server.received).toHaveLength(3);
  await app.button('Raise the limit').click();
  await page.getByLabel('Spending cap').fill('20');
  await app.button('Save and resume').click();
  await expect(app.status).toHaveText('Complete');
  await expect(page.getByTestId('cost')).toHaveText('$7.00 of $20.00');
});

test('a plan can be reviewed and edited before anything is built', async ({ app, page, serve }) => {
  const server = await serve(QUICK);
  await app.prepare(server.url);
  await page.getByLabel('Plan').selectOption('review');
  await app.button('Build').click();
  await expect(app.status).toHaveText('Waiting for you');
  expect(server.received).toHaveLength(1);
  await app.button('Read and edit').click();
  await page.getByLabel('Text of step 1').fill('Double it, <b>please</b>.');
  await app.dialog.getByRole('button', { name: 'Approve and build' }).click();
  await expect(app.status).toHaveText('Complete');
  expect(lastWords(server)).toContain('Instruction 1 of 1:\nDouble it, <b>please</b>.');
  await expect(page.getByRole('region', { name: 'Plan' })).toContainText('<b>please</b>');
});

test('the user’s own plan spares the planning call', async ({ app, page, serve }) => {
  const server = await serve(QUICK);
  await app.prepare(server.url);
  await page.getByLabel('Plan').selectOption('own');
  await page.getByLabel('Text of step 1').fill('My own step.');
  await app.button('Build').click();
  await expect(app.status).toHaveText('Complete');
  expect(server.received[0].asked.turns[0].text).toContain('My own step.');
});
