import type { Page } from '@playwright/test';
import { hashOf } from '../src/run/hash.ts';
import type { EventOf } from '../src/run/events.ts';
import { writeLink } from '../src/sharing/link.ts';
import { clickAway, expect, test, type App } from './support/app.ts';
import { listen } from '../test/support/model-server.ts';
import { manifest, testFile } from '../test/support/node-projects.ts';
import { sampleRun } from './support/samples.ts';
import { startStandIn } from './support/stand-in/host.ts';
import { WEB_APP } from './support/web-app.ts';

async function openRun(app: App, files: Record<string, string>, kind: string) {
  const [first] = (await sampleRun()).events as EventOf<'started'>[];
  const started = { ...first, settings: { ...first.settings, kind } };
  const changed = {
    type: 'changed',
    by: 'model',
    files: Object.entries(files).map(([path, text]) => ({ path, hash: hashOf(text) })),
  } as const;
  const contents = new Map(Object.values(files).map((text) => [hashOf(text), text]));
  await app.page.goto(`./${await writeLink({ title: 'Club', events: [started, changed], contents })}`);
}

async function openPreview(app: App, files: Record<string, string>, kind = 'python') {
  await openRun(app, files, kind);
  await app.tab('Preview');
  await app.button('Start the preview').click();
  return app.page.frameLocator('iframe[title=Preview]').frameLocator('iframe');
}

async function visit(page: Page, address: string) {
  await page.getByLabel('Address', { exact: true }).fill(address);
  await page.keyboard.press('Enter');
}

test('a user registers, logs in and follows redirects in the preview', async ({ app, page }) => {
  const site = await openPreview(app, WEB_APP);
  const [heading, address] = [site.getByRole('heading'), page.getByLabel('Address', { exact: true })];
  await expect(heading).toHaveCSS('color', 'rgb(1, 102, 3)');
  await expect(site.getByRole('img')).toHaveJSProperty('naturalWidth', 12);
  await clickAway(site.getByRole('link', { name: 'Members' }));
  await expect(address).toHaveValue('/login');

  await clickAway(site.getByRole('link', { name: 'Register' }));
  for (const title of ['Register', 'Log in']) {
    await expect(heading).toHaveText(title);
    await site.getByLabel('Name').fill('Zoë & co');
    await site.getByLabel('Password').fill('open sesame');
    if (title === 'Register')
      await site
        .getByLabel('Photo')
        .setInputFiles({ name: 'me.png', mimeType: 'image/png', buffer: Buffer.from([0, 255, 13]) });
    else await expect(site.getByText('Registered with a photo of 3 bytes')).toBeVisible();
    await clickAway(site.getByRole('button', { name: 'Send' }));
  }
  await expect(heading).toHaveText('Hello, Zoë & co');
  await expect(address).toHaveValue('/members?tab=new');

  // The session outlasts a look at the code, and its HttpOnly cookie is hidden from scripts.
  await app.tab('Code');
  await app.tab('Preview');
  await site.getByRole('button', { name: 'Echo' }).click();
  await expect(site.locator('output')).toHaveText('Zoë & co says hi on page 5, cookies: []');
  await clickAway(site.getByRole('button', { name: 'Log out' }));
  await expect(heading).toHaveText('Welcome');
  await app.button('Back').click();
  await expect(heading).toHaveText('Log in');

  await visit(page, 'away');
  await expect(site.getByText('The app redirects to https://example.invalid/far')).toBeVisible();
  await visit(page, '/broken');
  await expect(page.getByTestId('preview-log')).toContainText(/ZeroDivisionError.*GET \/broken 500/s);

  await app.tab('Console');
  await page.getByLabel('Script').selectOption('tool.py');
  await page.getByLabel('Arguments').fill('-n "two words"');
  await page.getByLabel('Input').fill('olleh');
  await app.button('Run').click();
  await expect(page.getByTestId('console-output')).toHaveText("['-n', 'two words'] hello Exit code 3");
});

test('a previewed page reaches neither our storage nor a server', async ({ app, page }) => {
  const received: string[] = [];
  const target = await listen((_, response) => response.writeHead(200, { 'access-control-allow-origin': '*' }).end());
  target.server.on('connection', (socket) => socket.on('data', (bytes) => received.push(String(bytes))));
  const { origin } = target;
  // The split name gets the frame's real location, past the preview's stand-in.
  const html = `<!doctype html><link rel="preconnect" href="${origin}"><link rel="stylesheet" href="${origin}/css">
    <link rel="prefetch" href="${origin}/prefetch"><script src="${origin}/js"></script><img src="${origin}/img">
    <iframe src="${origin}/frame"></iframe><iframe srcdoc="<script>fetch('${origin}/nested').catch(() => {})</script>"></iframe>
    <p style="background: url(${origin}/background)">Hostile</p><form action="${origin}/form" method="post"></form>
    <a href="sub">Sub</a> <button onclick="window['loca' + 'tion'].href = '${origin}/navigate'">Leave</button> <output></output>
    <script type="module">
      const attempts = {
        database: () => indexedDB.open('tabwright'),
        caches: () => caches.keys(),
        parent: () => parent.document.title,
        key: () => top.sessionStorage.length,
        leaveTop: () => (top.location.href = '${origin}/top'),
        popup: () => open('${origin}/popup').name,
        module: () => import('${origin}/module'),
        socket: () => new Promise((onopen, onerror) => Object.assign(new WebSocket('${origin.replace('http', 'ws')}'), { onopen, onerror })),
        xhr: () => { const request = new XMLHttpRequest(); request.open('GET', '${origin}/xhr', false); request.send(); },
        fetch: async () => { if (!(await fetch('${origin}/fetch')).ok) throw new Error(); },
        peer: () => new RTCPeerConnection(),
      };
      const reached = [];
      for (const [name, attempt] of Object.entries(attempts)) await (async () => attempt())().then(() => reached.push(name), () => {});
      navigator.sendBeacon('${origin}/beacon');
      document.querySelector('output').textContent = 'reached [' + reached + '], stored ' + localStorage.length;
    </script>`;
  await page.goto('./icon.svg');
  await page.evaluate(() => localStorage.setItem('tabwright.key:x', 'secret'));
  const site = await openPreview(app, { 'site/index.html': html, 'site/sub/index.html': '<h1>Below</h1>' });
  await expect(site.locator('output')).toHaveText('reached [], stored 0');
  await clickAway(site.getByRole('link', { name: 'Sub' }));
  await expect(site.getByRole('heading')).toHaveText('Below');
  await app.button('Back').click();
  await clickAway(site.getByRole('button', { name: 'Leave' }));
  await expect(site.getByRole('button', { name: 'Leave' }).or(site.getByText('outside the app'))).toBeVisible();
  await visit(page, '/sub/');
  await expect(site.getByRole('heading')).toHaveText('Below');
  expect(received).toEqual([]);

  await page.goto(origin);
  expect(received.join()).toContain('GET /');
  target.close();
});

const FRAIL_APP = {
  'package.json': manifest({ scripts: { start: 'node server.js', test: 'node --test' } }),
  'server.js': `import { createServer } from 'node:http';
    const save = "Object.assign(document.createElement('a'), { download: 'made.txt', href: window.URL.createObjectURL(new Blob(['made'])) }).click()";
    createServer(({ url }, response) => {
      if (url === '/crash') process.exit(3);
      if (url === '/later') setTimeout(() => { throw new Error('Too late'); }, 300);
      if (url === '/export') response.writeHead(200, { 'content-disposition': 'attachment; filename="rows.csv"' }).end('a,b');
      else response.end('<a href="/export">Export</a> <a href="/crash">Crash</a> <a href="/later">Later</a> <button onclick="' + save + '">Make</button>');
    }).listen(process.env.PORT ?? 3000, '127.0.0.1');`,
  'loop.js': `console.log('begun'); for (;;);`,
  'wait.js': `console.log('begun'); setInterval(() => {}, 1000);`,
  'slow.test.js': testFile(`test('never ends', () => { for (;;); });`),
};

async function expectLiveOutput(app: App, script: string) {
  const { page } = app;
  await app.tab('Console');
  await page.getByLabel('Script').selectOption(script);
  await app.button('Run').click();
  await expect(page.getByTestId('console-output')).toHaveText('begun Running…');
  // A narrow window makes every pane anew.
  await page.setViewportSize({ width: 700, height: 900 });
  await app.button('Stop the script').click();
  await expect(page.getByTestId('console-output')).toHaveText('begun Stopped.');
}

test('an attachment is saved, a crashed app restarts, and a stopped script keeps its output', async ({ app, page }) => {
  const site = await openPreview(app, FRAIL_APP, 'node');
  expect(String(await app.download(() => site.getByRole('link', { name: 'Export' }).click()))).toBe('a,b');
  // A file that no click asked for waits.
  await app.tab('Code');
  await site.locator('button').evaluate((button: HTMLElement) => button.click());
  await app.tab('Preview');
  await expect(page.getByText('The app sent made.txt.')).toBeVisible();
  expect(String(await app.download(() => app.button('Download').click()))).toBe('made');

  await clickAway(site.getByRole('link', { name: 'Crash' }));
  await expect(app.alert).toContainText('The app has stopped. The process exited with code 3.');
  await app.button('Restart').click();
  await expect(site.getByRole('link', { name: 'Export' })).toBeVisible();

  await clickAway(site.getByRole('link', { name: 'Later' }));
  await expect(app.alert).toContainText('The process exited with code 1.');
  await expect(page.getByTestId('preview-log').getByText('Too late')).toBeVisible();

  await expectLiveOutput(app, 'loop.js');
});

test('what an app has stored outlasts its crash and a reload, until it is cleared', async ({ app, page }) => {
  const server = `import { appendFileSync, existsSync, readFileSync } from 'node:fs';
    import { createServer } from 'node:http';
    createServer(({ url, method, headers }, response) => {
      if (url === '/crash') process.exit(3);
      if (method === 'POST') appendFileSync('rows.txt', 'row'), response.setHeader('set-cookie', 'user=zoe');
      const rows = existsSync('rows.txt') ? readFileSync('rows.txt') : 'none';
      response.end('<h1>' + rows + '</h1><form method="post"><button onclick="localStorage.added = 1">Add</button></form><a href="/crash">Crash</a>'
        + '<output>' + headers.cookie + '</output><script>document.querySelector("output").append(" ", localStorage.length)</script>');
    }).listen(3000);`;
  const site = page.frameLocator('iframe[title=Preview]').frameLocator('iframe');
  async function start() {
    await app.tab('Preview');
    await app.button('Start the preview').click();
  }
  await openRun(app, { ...FRAIL_APP, 'server.js': server }, 'node');
  await start();
  await clickAway(site.getByRole('button', { name: 'Add' }));
  await expect(site.getByRole('heading')).toHaveText('row');
  await app.button('Keep in my runs').click();
  await expect(app.button('Keep in my runs')).toBeHidden();
  await page.waitForURL(/#\/run\//);
  await start();
  await expect(site.locator('body')).toContainText(/^row.*user=zoe 1/);
  await clickAway(site.getByRole('button', { name: 'Add' }));
  await expect(site.getByRole('heading')).toHaveText('rowrow');
  await clickAway(site.getByRole('link', { name: 'Crash' }));
  await app.button('Restart').click();
  await expect(site.getByRole('heading')).toHaveText('rowrow');

  await page.reload();
  await start();
  await expect(site.locator('body')).toContainText(/^rowrow.*user=zoe 1/);
  await app.button('Clear the app’s data').click();
  await expect(site.getByRole('heading')).toHaveText('none');
  await page.reload();
  await start();
  await expect(site.locator('body')).toContainText(/^none.*undefined 0/);

  await test.step('a recording’s preview says that it does not follow the timeline', async () => {
    await page.goto('./#/gallery/bookmarks');
    await app.button('Skip to the end').click();
    await page.getByRole('slider', { name: 'Moment' }).fill('2');
    await app.tab('Preview');
    await expect(page.getByText('the recording’s finished app')).toBeVisible();
    await app.button('Latest').click();
    await expect(page.getByText('the recording’s finished app')).toBeHidden();
  });
});

test('in WebContainers too, a crashed app restarts and a stopped script keeps its output', async ({ app, page }) => {
  const standIn = await startStandIn(page);
  try {
    await openRun(app, FRAIL_APP, 'node');
    await page.getByLabel('Let its code use the network').check();
    await expect(page.getByTestId('runtime')).toHaveText('WebContainers');
    await app.tab('Preview');
    await app.button('Start the preview').click();
    const crash = page.frameLocator('iframe[title=Preview]').getByRole('link', { name: 'Crash' });
    await crash.click();
    await expect(app.alert).toContainText('The app has stopped.');
    await app.button('Restart').click();
    await expect(crash).toBeVisible();
    await expect(app.alert).toBeHidden();
    await expectLiveOutput(app, 'wait.js');
  } finally {
    // The page is still tidying its job away, and would find its host gone.
    await page.goto('about:blank');
    await standIn.close();
  }
});

test('a Python script’s output shows as it comes', async ({ app }) => {
  await openRun(app, { 'loop.py': 'print("begun")\nwhile True:\n    pass\n' }, 'python');
  await expectLiveOutput(app, 'loop.py');
});

test('a Verify that runs out of time says so, and leaves the sender’s word standing', async ({ app, page }) => {
  await app.setLimit('Check time limit', 1);
  await openRun(app, FRAIL_APP, 'node');
  await app.button('Verify here').click();
  await expect(page.getByTestId('received')).toContainText('Not verified. Time ran out');
  await expect(app.status).toContainText('Sender says');
});
