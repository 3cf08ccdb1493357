import { strFromU8, unzipSync } from 'fflate';
import { ARITHMETIC, arithmeticModel, FINDING, isImplementer, tiny } from '../test/support/arithmetic.ts';
import { App, expect, KEY, test } from './support/app.ts';
import { addModel, rowsOf, zipFile } from './support/experiments.ts';
import { gate } from '../test/support/model-server.ts';

// Worked out on paper. The reference has 2 lines, no branch, and a volume of 8 × log2(7).
// Designed: the solutions are no larger than that. One library passes all; the other passes half, which scores 0.25.
//   The mean is 0.625 and the standard error 0.375, and t for one degree of freedom is 12.7062: ± 4.7648.
// Production: one solution is the reference, and the other does not parse: (1 + 0) / 2.
// No library: 3 lines and a volume of 7 × log2(4), so (2/3 + 1 + 1 + 1) / 4.
const LEADERBOARD = [
  ['No library', '91.7', 'the attempts did not vary', '100.0', '91.7'],
  ['Designed by scripted', '62.5', '−414.0 to 539.0', '75.0', '100.0'],
  ['Production library', '50.0', 'the attempts did not vary', '50.0', '100.0'],
];

test('two phases run through a fault and a reload to a leaderboard, an audit and a revision', async ({
  app,
  page,
  serve,
  stranger,
}) => {
  const held = gate();
  let trials = 0;
  const server = await serve(arithmeticModel(['Number', 'parseInt']), {
    key: KEY,
    mishap: ({ asked }) => {
      if (isImplementer(asked)) trials++;
      if (isImplementer(asked) && trials === 2)
        return { status: 400, body: { error: { message: 'A passing fault.' } } };
      return isImplementer(asked) && trials === 4 && { holdAt: 0.5, until: held.until };
    },
  });

  await page.goto('./#/libraries/new');
  await page.getByLabel('Task zip').setInputFiles(zipFile('any.zip', ARITHMETIC, 'arithmetic/'));
  await addModel(app, 'designer', server.url, { price: [1, 1, 10] });
  await addModel(app, 'implementer', server.url, { price: [1, 1, 10] });
  await page.getByLabel('Attempts').fill('2');
  await page.getByLabel('Runs at once').fill('1');
  // 2 × (0.4 + 0.3) for the designs and 12 × (0.1 + 0.04) for the trials.
  await expect(page.getByTestId('forecast')).toContainText('2 designs, 12 trials: about $3.08');
  expect(server.received).toEqual([]);
  await app.button('Start').click();

  await expect(page.getByRole('link', { name: /failed to run, and is not scored/ })).toHaveCount(1);
  await expect.poll(() => trials).toBe(4);
  await expect(page.getByTestId('progress')).toContainText('2 of 12 trials');
  await page.getByRole('link', { name: /: running$/ }).click();
  await page.getByRole('link', { name: 'Watch the run' }).click();
  await expect(app.status).toHaveText('Running');
  await expect(app.button('Pause')).toBeHidden();
  await page.getByRole('link', { name: 'Open the experiment' }).click();
  await page.reload();
  held.open();
  await expect(app.status).toHaveText('Paused');
  await expect(page.getByTestId('progress')).toContainText('2 of 12 trials');
  await app.button('Resume').click();
  await expect(app.status).toHaveText('Complete');

  expect((await rowsOf(app, 'Leaderboard')).map((row) => row.slice(0, 5))).toEqual(LEADERBOARD);
  // The refused request and the one that the reload cut off were sent again, and no other.
  expect(trials).toBe(14);
  const designers = server.received.filter(({ asked }) => !isImplementer(asked));
  expect(JSON.stringify(designers)).not.toMatch(/times its argument|double|triple/);
  await expect(page.getByRole('img', { name: /^Score against/ })).toHaveCount(2);
  await app.tab('Designs');
  await expect(page.locator('pre')).toHaveText(['number(); // by Number', 'number(); // by parseInt']);

  await app.tab('Causes');
  await app.button('Audit').click();
  await app.button('Revise').click();
  await expect.poll(() => trials).toBe(15);
  await expect(app.status).toHaveText('Complete');
  const revising = JSON.stringify(server.received.filter(({ asked }) => asked.system.includes('The revision')));
  expect(revising).toContain(FINDING.change);
  expect(revising).not.toMatch(/times its argument|triple/);

  await app.button('Designed by scripted: Correctness 2').click();
  await page.getByRole('link', { name: 'arithmetic / double' }).click();
  await expect(page.getByTestId('score')).toHaveText('25.0');
  await expect(page.getByText(FINDING.change)).toBeVisible();
  await expect(page.getByRole('region', { name: 'Solution' })).toContainText('number()');
  await expect(page.getByRole('region', { name: 'Reference, with commander' })).toContainText('program');
  await page.goBack();
  await app.tab('Leaderboard');
  expect(await rowsOf(app, 'Revision')).toEqual([
    ['Designed by scripted', '25.0', '100.0', '+75.0', 'none: it takes two attempts or more'],
  ]);

  const file = await app.download(() => app.button('ldb-result.json').click());
  const result = JSON.parse(String(file));
  expect(result).toMatchObject({ schema_version: 1, meta: { complete: true } });
  expect(Object.keys(result.libraries).sort()).toEqual(
    ['a1', 'a2', 'existing/commander', 'no-library'].map((key) => `arithmetic/${key}`),
  );
  expect(result.trials).toContainEqual(
    expect.objectContaining({
      problem: 'triple',
      score: 0,
      incomplete_reason: expect.stringContaining('main.js cannot be formatted'),
    }),
  );
  const strict = JSON.parse(String(await app.download(() => app.button('Strict JSON').click())));
  expect([strict.meta.outcome_counts, strict.revised_trials]).toEqual([{ finished: result.trials.length }, undefined]);
  expect(String(await app.download(() => app.button('CSV').click())).match(/,finished,/g)).toHaveLength(13);

  const zip = await app.download(() => app.menu('More actions', 'Save with all its runs'));
  const other = await stranger();
  for (const [name, buffer] of [
    ['ldb-result.json', file],
    ['all.zip', zip],
  ] as const) {
    await other.page.goto('./#/libraries');
    await other.page.getByLabel('Result file').setInputFiles({ name, mimeType: '', buffer });
    expect((await rowsOf(other, 'Leaderboard')).map((row) => row.slice(0, 5))).toEqual(LEADERBOARD);
  }
  await expect(other.status).toHaveText('Received');
  await other.tab('Trials');
  await other.page.getByRole('link', { name: 'Designed by scripted, attempt 2', exact: true }).click();
  await expect(other.status).toHaveText('Sender says: complete');
  expect(await other.exportedFiles()).toEqual(tiny('parseInt'));
  expect(
    Object.values(unzipSync(zip))
      .map((bytes) => strFromU8(bytes))
      .join(),
  ).not.toContain(KEY);
});

test('a refused key is changed, a second tab watches, and a trial forks and is deleted with its experiment', async ({
  app,
  page,
  serve,
}) => {
  const held = gate();
  const server = await serve(arithmeticModel([]), {
    key: KEY,
    mishap: (_, serial) => serial === 1 && { holdAt: 0.5, until: held.until },
  });
  await page.goto('./#/libraries/new');
  await page
    .getByLabel('Task zip')
    .setInputFiles(zipFile('arithmetic.zip', { ...ARITHMETIC, 'task.yaml': 'language: Go' }));
  await expect(app.alert).toHaveText('arithmetic/task.yaml, library_name: it is missing.');
  await page.getByLabel('Task zip').setInputFiles(zipFile('arithmetic.zip', ARITHMETIC));
  await app.button('LibraryUseBench').click();
  await addModel(app, 'implementer', server.url, { key: 'sk-a-key-that-is-wrong' });
  await page.getByLabel('Attempts').fill('1');
  await page.getByLabel('Runs at once').fill('1');
  await app.button('Start').click();

  await app.button('Change the key').click();
  await app.dialog.getByLabel('API key').fill(KEY);
  await app.button('Save and resume').click();
  await expect.poll(() => server.received.length).toBe(1);
  expect(server.received[0].asked.system).toMatch(
    /^You solve one programming problem with the library that is installed/,
  );
  const other = new App(await page.context().newPage());
  await other.page.goto(page.url());
  await expect(other.page.getByText('Another tab is running this experiment')).toBeVisible();
  await app.button('Pause').click();
  held.open();
  await expect(other.status).toHaveText('Paused');
  await other.page.close();
  await app.button('Resume').click();
  await expect(app.status).toHaveText('Complete');
  expect(server.received).toHaveLength(2);

  await app.tab('Trials');
  await page.getByRole('link', { name: 'double, scripted: 100.0' }).click();
  await page.getByRole('link', { name: 'Open the run' }).click();
  await page.getByRole('slider').press('ArrowLeft');
  await app.button('Fork from here').click();
  await app.dialog.getByRole('button', { name: /^Fork/ }).click();
  await expect(page.getByRole('heading', { name: /\(fork\)$/ })).toBeVisible();
  await expect(app.status).toHaveText('Ended');
  const fork = page.url();

  await page.goto('./#/libraries');
  await app.menu('Actions for arithmetic', 'Delete…');
  await app.button('Delete').click();
  await expect(page.getByRole('link', { name: 'Bring your library' })).toBeVisible();
  expect(await app.stored('runs')).toHaveLength(1);
  await page.goto(fork);
  expect(Object.keys(await app.exportedFiles())).toContain('main.js');
});
