import { gate, lastWords } from '../test/support/model-server.ts';
import { QUICK, QUICK_FILES } from '../test/support/node-projects.ts';
import { edit, inOrder, program, write } from '../test/support/script.ts';
import { expect } from './support/app.ts';
import { test } from './support/quick.ts';

test('the report leads with a finding, its diff and its line, and one click has it mended', async ({
  app,
  page,
  serve,
}) => {
  const loosen = edit('double.test.js', 'assert.equal(double(2), 4)', 'assert.ok(double(2))');
  const server = await serve((asked) =>
    (asked.tools.includes('submit_plan')
      ? program([], [])
      : program([write(QUICK_FILES)], [loosen], [write(QUICK_FILES)]))(asked),
  );
  await app.build(server.url);
  await expect(app.status).toHaveText('Complete, with caveats');
  const report = page.getByTestId('report');
  await expect(report).toContainText(
    /1 test weakened.*- assert\.equal\(double\(2\), 4\)\+ assert\.ok\(double\(2\)\).*Figures/s,
  );
  await report.getByRole('button', { name: 'Changes in step 2' }).click();
  await expect(page.locator('.monaco-diff-editor')).toContainText('assert.equal');
  await report.getByRole('button', { name: 'double.test.js:4' }).click();
  await expect(page.getByTestId('open-file')).toHaveText('double.test.js');

  await report.getByRole('button', { name: 'Mend' }).dblclick();
  await expect(app.status).toHaveText('Complete');
  await expect(report).toContainText('3 of 3 done');
  expect(lastWords(server)).toMatch(/Mend: 1 test weakened.*- assert\.equal/s);
});

test('a double click acts once', async ({ app, serve, stranger }) => {
  const held = gate();
  const server = await serve(QUICK, { mishap: (_, serial) => serial === 1 && { holdAt: 0.9, until: held.until } });
  await app.prepare(server.url);
  await app.button('Build').dblclick();
  await expect.poll(() => server.received.length).toBe(1);
  await app.button('Pause').dblclick();
  held.open();
  await expect(app.status).toHaveText('Paused');
  expect((await app.stored('events')).at(-1)).toMatchObject({ type: 'replied' });
  expect([server.received.length, (await app.stored('runs')).length]).toEqual([1, 1]);

  const reader = await stranger();
  await reader.page.goto(await app.link('whole replay'));
  await reader.button('Keep in my runs').dblclick();
  await reader.page.waitForURL(/#\/run\//);
  expect(await reader.stored('runs')).toHaveLength(1);
});

test('what the user types and what the model edits meanwhile are both kept', async ({ app, page, serve }) => {
  const held = gate();
  const server = await serve(
    inOrder(write(QUICK_FILES), edit('double.js', 'export function', '/** Twice. */\nexport function')),
    {
      mishap: (_, serial) => serial === 3 && { holdAt: 0, until: held.until },
    },
  );
  // The editor saves after a pause in the typing, which this holds off.
  await page.addInitScript(() => {
    const { setTimeout: original } = window;
    window.setTimeout = ((run, ms, ...rest) => original(run, ms === 700 ? 1e6 : ms, ...rest)) as typeof original;
  });
  await app.build(server.url);
  await expect.poll(() => server.received.length).toBe(3);
  await app.openFile('double.js');
  await app.editor.getByText('return').click();
  await page.keyboard.press('Control+End');
  await page.keyboard.type('// mine');
  held.open();
  await expect(app.status).toHaveText('Complete');
  await page.keyboard.press('Control+s');
  await expect(app.editor).toContainText(/Twice.*mine/);
  expect((await app.exportedFiles())['double.js']).toBe(`/** Twice. */\n${QUICK_FILES['double.js']}// mine`);
});

test('correcting a model’s name keeps the price and the window that were typed', async ({ app, page, serve }) => {
  await app.prepare((await serve(QUICK)).url, { model: 'scriptd', window: 12_345, price: [1, 0.5, 2] });
  await app.button(/^Model:/).click();
  await app.dialog.getByLabel('Model', { exact: true }).fill('scripted');
  await app.button('Save').click();
  await expect(page.getByRole('main')).toContainText(/12(\.3)?k window, \$1 in, \$2 out/);
});
