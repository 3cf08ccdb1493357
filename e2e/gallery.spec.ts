import { clickAway, expect, test } from './support/app.ts';
import { rowsOf } from './support/experiments.ts';
import { nativeSummary } from './support/native-python.ts';

test('with no key, a click leads to code streaming in the editor, and on to tests run here', async ({ app, page }) => {
  await page.goto('./');
  await page.getByRole('link', { name: /Bookmarks service/ }).click();
  await expect(page.getByTestId('received')).toContainText(
    /recording of a model answering through a relay.*estimates/s,
  );
  await page.waitForFunction(() => {
    const isStreaming = document.querySelector('[aria-label="Editor"]')?.textContent.includes('being written');
    return isStreaming && document.querySelectorAll('.monaco-editor .view-line').length > 3;
  });
  await expect(app.status).toHaveText('As recorded: complete');
  await expect(page.getByTestId('report')).toContainText(/out, estimated/);

  await app.button('Run its tests here').click();
  await expect(page.getByTestId('received')).toContainText(
    /Verified here: \d+ passed.*as the recording said.*Proven here: 5 of 5/s,
  );
  await app.tab('Preview');
  const shown = page.frameLocator('iframe[title=Preview]').frameLocator('iframe');
  await expect(shown.getByRole('heading', { name: 'Bookmarks' }).first()).toBeVisible();
  expect(await app.stored('runs')).toEqual([]);
});

test('the recorded experiment is browsed down to the library that a trial read', async ({ app, page }) => {
  await page.goto('./');
  await page.getByRole('link', { name: /A validation library/ }).click();
  await expect(app.status).toHaveText('Recorded');
  expect((await rowsOf(app, 'Leaderboard')).map(([, score]) => score)).toEqual(['97.4', '93.8', '69.1']);
  await app.tab('Trials');
  await page
    .getByRole('row', { name: /^(Production|marshmallow)/ })
    .getByRole('link')
    .first()
    .click();
  await page.getByRole('link', { name: 'Open the run' }).click();
  await page.reload();
  expect((await app.exportedFiles())['library/marshmallow/schema.py']).toContain('class Schema');
});

test('the recorded URL shortener works in the preview, and its tests pass here and natively', async ({ app, page }) => {
  // The recording gives a check 60 s, and speed is not what this tests. A busy machine can need more.
  await page.addInitScript(() => {
    const { setTimeout: original } = window;
    window.setTimeout = ((run, ms, ...rest) => original(run, ms === 60_000 ? 180_000 : ms, ...rest)) as typeof original;
  });
  await page.goto('./#/gallery/url-shortener');
  await app.button('Skip to the end').click();
  await app.tab('Preview');
  const site = page.frameLocator('iframe[title=Preview]').frameLocator('iframe');
  await clickAway(site.getByRole('link', { name: 'Register' }));
  await site.getByLabel('Username').fill('maren');
  await site.getByLabel('Password').fill('keep the light');
  await clickAway(site.getByRole('button', { name: 'Register' }));
  await site.getByLabel('Address').fill('https://example.com/far');
  await site.getByLabel('Custom code').fill('near');
  await clickAway(site.getByRole('button', { name: 'Shorten' }));
  await clickAway(site.getByRole('link', { name: /near$/ }));
  await expect(site.locator('body')).toContainText('redirects to https://example.com/far');
  await page.getByLabel('Address', { exact: true }).fill('/links');
  await page.keyboard.press('Enter');
  await expect(site.getByRole('listitem').first()).toContainText('near: https://example.com/far (visits: 1)');

  await app.button('Run its tests here').click();
  // Faults are planted next, which the bookmarks service sees to its end.
  await expect(page.getByTestId('received')).toContainText(/208 passed/);
  await app.button('Stop').click();
  expect(await nativeSummary(await app.exportedFiles())).toMatch(/^208 passed/);
});

test('the first recording is a web app whose requirements are proven, and it can be used', async ({ app, page }) => {
  await page.goto('./');
  await page.getByRole('link', { name: 'Watch a recorded build' }).click();
  await app.button('Skip to the end').click();
  await expect(page.getByRole('heading', { name: '10 of 10 requirements proven' })).toBeVisible();
  await app.tab('Preview');
  const site = page.frameLocator('iframe[title=Preview]').frameLocator('iframe');
  await site.getByLabel('Habit name').fill('Swim');
  await site.getByRole('button', { name: 'Add habit' }).click();
  await site.getByRole('checkbox', { name: 'Swim' }).click();
  await expect(site.getByText('1 of 1 done')).toBeVisible();
});

test('the recorded book is read', async ({ app, page }) => {
  await page.goto('./#/gallery/lighthouse');
  await app.button('Skip to the end').click();
  await app.tab('Read');
  await expect(page.getByRole('article')).toContainText('Maren');
});
