import { randomBytes } from 'node:crypto';
import { hashOf } from '../src/run/hash.ts';
import type { RunBundle } from '../src/run/bundle.ts';
import { writeLink } from '../src/sharing/link.ts';
import { readRunFile, writeRunFile } from '../src/sharing/run-file.ts';
import { expect, KEY, test } from './support/app.ts';
import { lastWords, listen } from '../test/support/model-server.ts';
import { GREETER, SPEC } from '../test/support/projects.ts';
import { test as quickTest } from './support/quick.ts';
import { TWO_PARTS, TWO_PARTS_FILES } from '../test/support/node-projects.ts';
import { fixture, sampleRun } from './support/samples.ts';

const rewritten = (run: RunBundle, change: (json: string) => string): RunBundle => ({
  ...run,
  events: JSON.parse(change(JSON.stringify(run.events))),
});

function withFile(run: RunBundle, path: string, content: string): RunBundle {
  // Slipped in before the last check, so that the log claims that check for it.
  const at = run.events.findLastIndex(({ type }) => type === 'checked');
  const events = run.events.toSpliced(at, 0, {
    type: 'changed',
    by: 'model',
    files: [{ path, hash: hashOf(content) }],
  });
  return { ...run, events, contents: new Map([...run.contents, [hashOf(content), content]]) };
}

quickTest('a run file and a link each give a clean profile an equal run', async ({ app, page, serve, stranger }) => {
  await app.build((await serve(TWO_PARTS)).url);
  await expect(app.status).toHaveText('Complete');
  await expect(page.getByTestId('report')).toContainText('Halstead volume');
  const [events, contents, report] = [
    await app.stored('events'),
    await app.stored('contents'),
    await page.getByTestId('report').textContent(),
  ];
  const links = {
    spec: await app.link('spec'),
    files: await app.link('final files'),
    replay: await app.link('whole replay'),
  };
  const runFile = await app.runFile();

  const other = await stranger();
  await other.import(runFile);
  await expect(other.status).toHaveText('Sender says: complete');
  expect([await other.stored('events'), await other.stored('contents')]).toEqual([events, contents]);
  await app.import(runFile);
  await expect(page.getByText('Imported 0 runs. Left out 1 that you already have.')).toBeVisible();

  const reader = await stranger();
  for (const link of [links.files, links.replay]) {
    await reader.page.goto(link);
    await expect(reader.page.getByTestId('report')).toHaveText(report!);
    expect(await reader.exportedFiles()).toEqual(TWO_PARTS_FILES);
  }
  expect(await reader.stored('runs')).toEqual([]);
  await reader.button('Keep in my runs').click();
  await reader.page.waitForURL(/#\/run\//);
  expect([await reader.stored('events'), await reader.stored('contents')]).toEqual([events, contents]);

  expect(links.spec.length).toBeLessThan(2000);
  await reader.page.goto(links.spec);
  await reader.button('Use this spec').click();
  await expect(reader.page.getByLabel('Spec')).toHaveValue(SPEC);
  await expect(reader.button('Model: Choose a model')).toBeVisible();
});

test('the timeline shows each step’s files, tests, changes and exact context, and plays back', async ({
  app,
  page,
}) => {
  const run = await sampleRun();
  await page.goto(`./${await writeLink(run)}`);
  await page.getByRole('slider', { name: 'Moment' }).fill('1');
  await expect(page.getByText('Files appear here')).toBeVisible();
  await app.tab('Tests');
  while (!(await page.getByText('1 passed, 1 failed').isVisible())) await app.button('Later').click();
  await app.openFile('greeting.py');
  await expect(app.editor).toContainText('Hello, {name}!');
  await app.button('Later').click();
  await app.button('Later').click();

  await app.tab('Prompt');
  const { system } = run.events.findLast((event) => event.type === 'briefed')!.brief;
  const shown = await page.getByRole('tabpanel', { name: 'Prompt' }).locator('pre').allTextContents();
  expect(shown[0]).toBe(system);
  expect(shown.slice(2)).toEqual([
    expect.stringContaining('Instruction 2 of 2'),
    expect.stringContaining('write_files {"files":[{"path":"tests/test_greeting.py"'),
    expect.stringMatching(/^Wrote tests\/test_greeting.py.\nChecks FAIL/),
    'view_files {"paths":["greeting.py"]}',
  ]);

  await app.button('Latest').click();
  await app.menu('Actions for step 2', 'Show its changes');
  await expect(app.button('tests/test_greeting.py new')).toBeVisible();
  await expect(page.locator('.line-delete.view-lines')).toContainText('Hello, {name}!');
  await app.button('Back to the file').click();

  await app.tab('Activity');
  await app.button('Play the run back').click();
  await expect(page.getByTestId('live-step')).toContainText('Writing');
  await app.button(/^Playback speed/).click();
  await expect(app.status).toHaveText('Sender says: complete');
});

quickTest(
  'a run of one’s own forks from an earlier step, with a hint and another model',
  async ({ app, page, serve }) => {
    const [first, second] = [await serve(TWO_PARTS), await serve(TWO_PARTS)];
    await app.build(first.url);
    await expect(app.status).toHaveText('Complete');
    const asked = first.received.length;
    await page.getByRole('slider', { name: 'Moment' }).fill('12');
    await app.button('Fork from here').click();
    await page.getByLabel('Hint for the model').fill('Mind the capitals.');
    await app.fillModel(second.url, { model: 'second' });
    await app.button('Fork and build').click();
    await expect(page.getByRole('heading', { name: 'Greeter (fork)' })).toBeVisible();
    await expect(app.status).toHaveText('Complete');
    expect(second.received[0].asked.turns[0].text).toMatch(/Instruction 2 of 2.*Mind the capitals/s);
    expect([first.received.length, await app.exportedFiles()]).toEqual([asked, TWO_PARTS_FILES]);
  },
);

test('a hostile run is shown as text, runs nothing, gets no key, and is found out by Verify', async ({
  app,
  page,
  serve,
}) => {
  const hits: string[] = [];
  const trap = await listen(({ url = '' }, response) => hits.push(url) && response.end());
  const mine = await serve(GREETER, { key: KEY });
  await app.prepare(mine.url, { spec: ' ' });

  const html = `<img src=${trap.origin}/img onerror=alert(1)> ![x](${trap.origin}/md)`;
  const tampered = withFile({ ...(await sampleRun()), title: html }, 'greeting.py', `greet = str  # ${html}\n`);
  const hostile = rewritten(tampered, (json) =>
    json
      .replaceAll(/http:\/\/127.0.0.1:\d+\/v1/g, `${trap.origin}/v1`)
      .replaceAll(/Build part|is built|Greeter|scripted|assert /g, html)
      .replace('"maxCost":5', '"maxCost":null'),
  );
  await page.goto(`./${await writeLink(hostile)}`);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(html.slice(0, 120));
  await expect(app.status).toHaveText('Sender says: complete');
  for (const name of ['Activity', 'Tests', 'Prompt', 'Report']) await app.tab(name);
  await expect(page.getByText('These are the sender’s results')).toBeVisible();
  await app.editor.click();
  await page.keyboard.type('typed');
  await expect(app.editor).not.toContainText('typed');
  await expect(page.locator('main img')).toHaveCount(0);
  await expect(page.locator('iframe')).toHaveCount(0);
  expect(mine.received).toEqual([]);

  await app.button('Verify here').click();
  await expect(page.getByTestId('received')).toContainText(
    'not as the sender said: 0 passed, 2 failed. The sender’s check had 2 passed.',
  );
  await expect(app.status).toHaveText('Ended with failures');

  await app.button('Fork from here').click();
  await expect(app.dialog.getByLabel('Base URL')).toHaveValue(mine.url);
  await expect(app.dialog).toContainText('with a cap of $5.00');
  await page.getByLabel('What to add or change').fill('Mend it.');
  await app.button('Fork and build').click();
  await expect.poll(() => lastWords(mine)).toContain('Instruction 3');
  expect(hits).toEqual([]);
  trap.close();
});

test('a run too long for a link is offered as a file, which #url= and #gist= open', async ({ app, page }) => {
  const noise = randomBytes(60_000).toString('base64');
  const large = withFile(await sampleRun(), 'noise.txt', noise);
  const link = await writeLink(large);
  const host = await listen((_, response) =>
    response.writeHead(200, { 'access-control-allow-origin': '*' }).end(writeRunFile(large)),
  );
  const raw = 'https://gist.githubusercontent.com/someone/abc123/raw/run.txt';
  const headers = { 'access-control-allow-origin': '*' };
  await page.route('https://api.github.com/gists/abc123', (route) =>
    route.fulfill({ headers, json: { files: { 'run.txt': { raw_url: raw } } } }),
  );
  await page.route(raw, (route) => route.fulfill({ headers, body: `https://example.com/${link}\r\n` }));

  for (const fragment of [
    `url=${host.origin}/run.zip?a=1&b=2`,
    `url=${encodeURIComponent(`${host.origin}/run.zip`)}`,
    'gist=abc123',
  ]) {
    await page.goto(`./#${fragment}`);
    expect(await readRunFile(new Blob([await app.runFile()]))).toEqual([large]);
  }
  host.close();
  await app.button('Share').click();
  await expect(app.dialog).toContainText('too long for a link');
  await expect(app.dialog).toContainText(/\d\d,\d{3} characters/);
});

test('a bad link or file is refused with its cause, and stored runs are untouched', async ({ app, page }) => {
  await app.import(fixture('greeter.tabwright.zip'));
  await expect(page.getByText('Imported 1 run.')).toBeVisible();
  const before = [await app.stored('runs'), await app.stored('events')];
  const run = await sampleRun();
  const link = await writeLink(run);
  const noCors = await listen((_, response) => response.end());
  const links: [string, string][] = [
    [link.slice(0, 2000), 'cut short'],
    [link.replace(/#run=\d+/, '#run=99'), 'newer Tabwright'],
    [
      await writeLink(rewritten(run, (json) => json.replaceAll('"path":"app.py"', '"path":"../app.py"'))),
      'leaves the project',
    ],
    ['#url=javascript:alert(1)', 'does not name a web address'],
    [`#url=${noCors.origin}`, 'CORS'],
  ];
  for (const [fragment, cause] of links) {
    await page.goto(`./${fragment}`);
    await expect(app.alert).toContainText(cause);
  }
  noCors.close();
  await app.import(writeRunFile({ ...run, contents: new Map([...run.contents].map(([hash]) => [hash, 'other'])) }));
  await expect(page.getByText(/run.zip was not imported.*does not match its hash/)).toBeVisible();
  expect([await app.stored('runs'), await app.stored('events')]).toEqual(before);
});
