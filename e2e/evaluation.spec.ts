import { expect } from './support/app.ts';
import { withJudge } from '../test/support/judge.ts';
import { testFile } from '../test/support/node-projects.ts';
import { QUICK_FILES } from '../test/support/node-projects.ts';
import { test } from './support/quick.ts';
import { instructionOf, program, view, write } from '../test/support/script.ts';

test('a run is measured, judged and charted, and its missing feature is built in one click', async ({
  app,
  page,
  serve,
  stranger,
}) => {
  const first = program([write(QUICK_FILES), view('double.js')]);
  const second = program([], [write({ 'half.test.js': testFile(`test('halves', () => assert.ok(1));`) })]);
  const server = await serve(
    withJudge((asked) => (instructionOf(asked) === 2 ? second : first)(asked), 'double.js:2', 'missing', 'unreadable'),
  );
  await app.build(server.url, { spec: '# Sums\n\n1. Double.\n2. Halve.\n3. Be nice.' });
  await expect(app.status).toHaveText('Complete');

  await app.tab('Charts');
  await expect(page.getByRole('img', { name: 'Files read and written' })).toContainText('double.js');
  await expect(page.getByRole('img', { name: 'Tests and errors' })).toBeVisible();
  await expect(page.getByRole('img', { name: 'The size of each request' }).locator('circle')).toHaveCount(
    server.received.length,
  );

  await app.tab('Evaluation');
  await app.button('Measure').click();
  const lines = (QUICK_FILES['double.js'] + QUICK_FILES['double.test.js']).match(/\S.*/g)!.length;
  await expect(page.getByRole('region', { name: 'Measures' }).locator('dd')).toHaveText([
    `${lines}`,
    '0',
    '1',
    '0',
    '–',
  ]);
  await app.button('Judge the features').click();
  await expect(app.button('Judge again…')).toBeVisible();
  await page.reload();
  await app.tab('Evaluation');
  await expect(page.getByTestId('features')).toContainText(/50%\s+1 of 2 requirements\.\s+1 not judged.*Model-judged/s);
  await expect(page.getByRole('list', { name: 'Requirements' })).toContainText('It is <b>there</b>.');
  const link = await app.link('final files');
  await app.button('double.js:2').click();
  await expect(app.editor).toContainText('return 2 * number');

  await app.tab('Evaluation');
  await app.button('Build the 1 missing feature').click();
  await expect(page.getByTestId('report')).toContainText('2 passed, 0 failed');
  expect(server.received.at(-1)!.asked.turns[0].text).toMatch(/Halve\.\nA review found: No code does this/);
  await app.tab('Evaluation');
  await expect(page.getByTestId('features')).toBeHidden();

  const other = await stranger();
  await other.page.goto(link);
  await other.tab('Evaluation');
  await expect(other.page.getByTestId('features')).toContainText(/50%.*as the sender says/s);
});
