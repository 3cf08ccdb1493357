import { strFromU8, unzipSync } from 'fflate';
import { expect, KEY, test } from './support/app.ts';
import { arithmeticModel, tiny } from '../test/support/arithmetic.ts';
import { filesIn, folderWith } from '../test/support/folders.ts';
import { addModel, rowsOf, zipFile } from './support/experiments.ts';
import { complete, instructionOf, together, write } from '../test/support/script.ts';

const reference = (factor: number) => `import { number } from 'tiny';\nconsole.log(${factor} * number());\n`;

test('a library is brought, given problems by hand and by a model, and scored', async ({ app, page, serve }) => {
  await page.goto('./#/libraries/mine');
  await page
    .getByLabel('Library file')
    .setInputFiles(
      zipFile('tiny.zip', { ...tiny('Number'), '.env': `KEY=${KEY}`, '.git/HEAD': 'ref: main' }, 'tiny-main/'),
    );
  await expect(page.getByText('JavaScript · 4 files')).toBeVisible();

  await app.button('Write a problem').click();
  await page.getByLabel('Name', { exact: true }).fill('double');
  await page.getByLabel('Instruction').fill('It prints 2 times its argument.');
  await page.getByLabel('Reference').fill(reference(2));
  await page.getByLabel('Arguments').fill(`"4" 'and more'`);
  await page.getByLabel('Expected output').fill('9');
  await app.button('Check and admit').click();
  await expect(app.alert).toHaveText('Case 1: Line 1 of stdout is "8", not "9".');
  await page.getByLabel('Expected output').fill('8');
  await app.button('Check and admit').click();
  await expect(page.getByTestId('admission')).toHaveText('Admitted');

  // The first draft's reference is wrong, and goes back to the model.
  const cases = JSON.stringify({ entry: 'main.js', cases: [{ name: 'a fraction', args: ['1.5'], stdout_json: 4.5 }] });
  const files = { 'instruction.md': '# Triple\n\nIt prints 3 times its argument.', 'cases.json': cases };
  const drafter = await serve((asked) =>
    together(write({ ...files, 'main.js': reference(instructionOf(asked) + 1) }), complete()),
  );
  await app.button('Draft with a model…').click();
  await app.fillModel(drafter.url);
  await app.button('Draft').click();
  await expect(page.getByTestId('admission')).toHaveText(['Admitted', 'Admitted']);
  expect(drafter.received.at(-1)?.asked.turns[0].text).toContain('a fraction: stdout is 3, not 4.5.');

  await page.reload();
  const task = unzipSync(await app.download(() => app.button('Export as a task').click()));
  expect(JSON.parse(strFromU8(task['tiny/evaluation/double/tests/cases.json'])).cases).toEqual([
    { name: 'Case 1', args: ['4', 'and more'], exit_code: 0, stdout: '8' },
  ]);

  const implementer = await serve(arithmeticModel([]));
  await app.button('Score it…').click();
  await app.button('Remove scripted').click();
  await addModel(app, 'implementer', implementer.url);
  await page.getByLabel('Attempts').fill('1');
  await app.button('Start').click();
  await expect(app.status).toHaveText('Complete');
  // The reference has 2 lines and a volume of 6 × log2(5); without the library it takes 3 lines and 7 × log2(4) or log2(5).
  expect((await rowsOf(app, 'Leaderboard')).map((row) => row.slice(0, 2))).toEqual([
    ['My library', '100.0'],
    ['No library', '89.8'],
  ]);

  await page.goto('./#/libraries/mine');
  await page.getByRole('link', { name: 'tiny' }).click();
  await page.getByLabel('Library folder').setInputFiles(folderWith(tiny('parseInt')));
  await expect(app.alert).toHaveText('a fraction: stdout is 3, not 4.5.');
  await expect(page.getByTestId('admission')).toHaveText(['Admitted', 'Not admitted']);
});

test('a real wheel is a library, and can be scored on a built-in task', async ({ app, page, serve }) => {
  const solutions = filesIn('tasks/libraries/simulation/evaluation');
  const server = await serve(({ system }) => {
    const [path] = Object.entries(solutions).find(
      ([name, text]) => name.endsWith('instruction.md') && system.includes(text.trim()),
    )!;
    return together(
      write({ 'main.py': solutions[path.replace('instruction.md', 'solution/simpy/main.py')] }),
      complete(),
    );
  });
  await page.goto('./#/libraries/mine');
  await page.getByLabel('Library file').setInputFiles('.cache/wheels/simpy-4.1.2-py3-none-any.whl');
  await app.button('Score it…').click();
  await page.getByRole('checkbox', { name: /^simulation/ }).check();
  for (const name of [/^Production/, /^No library/]) await page.getByRole('checkbox', { name }).uncheck();
  await addModel(app, 'implementer', server.url, { window: 32_000 });
  await page.getByLabel('Attempts').fill('1');
  await app.button('Start').click();
  await expect(app.status).toHaveText('Complete');
  expect((await rowsOf(app, 'Leaderboard'))[0].slice(0, 2)).toEqual(['My library', '100.0']);
});
