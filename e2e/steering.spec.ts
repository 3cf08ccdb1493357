import { expect, test } from './support/app.ts';
import { gate, lastWords } from './support/model-server.ts';
import { GREETER, SMALL, SMALL_FILES } from './support/projects.ts';
import { edit, inOrder, program, view, write } from './support/script.ts';

test('Pause keeps the reply under way, and Stop drops it at once', async ({ app, page, serve }) => {
  const held = gate();
  const server = await serve(SMALL, {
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
    write(SMALL_FILES),
    write({ 'double.py': '', 'test_double.py': '' }),
    view('double.py'),
    edit('double.py', '2 * number', 'number * 2'),
  ];
  const server = await serve(inOrder(...steps), {
    mishap: (_, serial) => serial === 3 && { holdAt: 0, until: held.until },
  });
  await app.build(server.url);
  await expect.poll(() => server.received.length).toBe(3);

  await app.openFile('double.py');
  await app.editor.getByText('return').click();
  await page.keyboard.press('Control+End');
  await page.keyboard.type('# mine');
  await expect(page.getByText('edited by hand')).toBeVisible();
  await app.openFile('test_double.py');
  await app.button('Lock this file against the model').click();
  await page.getByLabel('Hint').fill('Put the number first.');
  await app.button('Send').click();
  await expect(page.getByText('Hint: Put the number first.')).toBeVisible();
  held.open();

  await expect(app.status).toHaveText('Complete');
  expect(lastWords(server)).toMatch(
    /double.py: the user edited.*test_double.py: the user locked.*The user adds: Put the number first/s,
  );
  expect(await app.exportedFiles()).toEqual({
    ...SMALL_FILES,
    'double.py': 'def double(number):\n    return number * 2\n# mine',
  });

  await app.button('New file').click();
  await page.getByLabel('Path').fill('test_mine.py');
  await app.button('Create').click();
  await expect(page.getByTestId('open-file')).toHaveText('test_mine.py');
  await app.editor.click();
  await page.keyboard.type('def test_mine(): assert False');
  await app.button('Run the checks').click();
  await expect(app.status).toHaveText('Ended with failures');
});

test('a stuck run can be skipped, rolled back, replanned, handed to another model and followed up', async ({
  app,
  page,
  serve,
}) => {
  const weak = await serve(program([write(SMALL_FILES)], [write({ 'test_more.py': 'def test_more(): assert False' })]));
  const strong = await serve(program([], [write({ 'notes.txt': 'Better.' })]));
  await app.build(weak.url);
  await expect(app.alert).toContainText('Instruction 2 met 30 setbacks');
  await app.button('Skip it').click();
  await expect(app.status).toHaveText('Ended with failures');

  await app.menu('Actions for instruction 2', 'Roll back');
  await app.button('Roll back').click();
  await expect(app.status).toHaveText('Paused');
  expect(await app.exportedFiles()).toEqual(SMALL_FILES);
  await app.button('Edit the plan').click();
  await page.getByLabel('Text of instruction 2').fill('Write notes.');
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
  const server = await serve(GREETER);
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
