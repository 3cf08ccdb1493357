// What a check finds in a project that has pages, and what `use_app` sees there.
import { expect } from '@playwright/test';
import type { Step } from '../src/run/browsing.ts';
import type { Finding } from '../src/run/findings.ts';
import { writeJourney } from '../src/run/journeys.ts';
import { listen } from '../test/support/model-server.ts';
import { manifest, QUICK_FILES, testFile } from '../test/support/node-projects.ts';
import { HABITS, SCAFFOLD } from './support/react-app.ts';
import { test } from './support/sandbox.ts';
import { startToyRegistry } from './support/toy-registry.ts';

const against = ({ findings }: { findings: Finding[] }) =>
  findings.flatMap(({ severity, kind, path = '', line = '' }) =>
    severity === 'note' ? [] : `${severity} ${kind} ${path}:${line}`,
  );
const click = (name: string): Step => ({ action: 'click', role: 'button', name });
const sees = (text: string): Step => ({ action: 'expect', text });

const PLAIN = { ...QUICK_FILES, 'package.json': manifest() };

test('in a Flask app, a handler that throws is found at its line, wherever it is written', async ({ sandbox }) => {
  const files = {
    'requirements.txt': 'flask\n',
    'app.py': `from flask import Flask, render_template
app = Flask(__name__)
@app.get("/")
def home():
    return render_template("home.html", rows=range(30))
@app.post("/save")
def save():
    return {}["missing"]
`,
    'static/app.js': `document.querySelector('#file').onclick = () => {\n  undefined.inFile();\n};\n`,
    'templates/home.html': `<!doctype html>{% for row in rows %}<p>{{ row }}</p>
{% endfor %}<button id="file">File</button> <button id="page">Page</button>
<button onclick="noSuchFunction()">Attribute</button>
<form method="post" action="/save"><button>Server</button></form>
<script src="/static/app.js"></script>
<script>
  document.querySelector('#page').onclick = () => {
    null.inPage({{ rows | length }});
  };
</script>`,
  };
  const { problems, done } = (await sandbox.browse(files, ['File', 'Page', 'Attribute', 'Server'].map(click)))!;
  expect(done).toBe(4);
  expect(problems.map(({ message, path, line }) => `${path}:${line} ${message}`)).toEqual([
    expect.stringMatching(/^static\/app.js:2 Uncaught TypeError.*inFile/),
    expect.stringMatching(/^templates\/home.html:8 Uncaught TypeError.*inPage/),
    expect.stringMatching(/^templates\/home.html:3 Uncaught ReferenceError/),
    "app.py:8 POST /save answered 500: KeyError: 'missing'",
  ]);
});

test('the gate follows the app’s links, and tells its faults from what needs a network', async ({ sandbox }) => {
  const links = ['throws', 'asset', 'empty', 'gone', 'cdn'].map((name) => `<a href="${name}.html">${name}</a>`);
  const result = await sandbox.judge({
    ...PLAIN,
    'public/index.html': `<link rel="stylesheet" href="https://cdn.invalid/a.css">${links.join('')}`,
    'public/throws.html':
      '<p>Hello</p>\n<script type="module">\nawait Promise.reject(new Error("Not today"));\n</script>',
    'public/asset.html': '<p>Hello</p>\n<img src="no-such-logo.png">',
    'public/empty.html': '<div id="root"></div>',
    'public/cdn.html':
      '<p>Hello</p><script src="https://cdn.invalid/chart.js"></script>\n<script>\nnew Chart("sales");</script>',
  });
  expect(against(result)).toEqual([
    'failure broken-app public/throws.html:3',
    'failure broken-app public/asset.html:2',
    'failure broken-app :',
    'caveat dead-link :',
    'caveat not-seen public/cdn.html:3',
  ]);
  expect(result.lines).toContain('note: Blocked https://cdn.invalid/a.css: the preview has no network.');
});

test('pages that went unseen are a caveat, and a file may be the first thing opened', async ({ sandbox }) => {
  const unbuilt = { 'public/index.html': '<script src="%PUBLIC_URL%/a.js"></script>', ...PLAIN };
  expect(new Set(against(await sandbox.judge(unbuilt)).map((line) => line.slice(0, 15)))).toEqual(
    new Set(['caveat not-seen']),
  );
  const homeless = {
    ...PLAIN,
    'views/login.html': '<p>Hello</p>',
    'server.js': `import { createServer } from 'node:http';
createServer(({ url }, response) =>
  response.writeHead(url === '/' ? 404 : 200, url === '/' ? {} : { 'content-disposition': 'attachment' }).end('a,b'),
).listen(3000);`,
  };
  expect(against(await sandbox.judge(homeless))).toEqual(['caveat not-seen :']);
  expect(await sandbox.browse(homeless, [{ action: 'open', path: '/all.csv' }])).toMatchObject({
    done: 1,
    events: ['The app sent the file all.csv, of 3 bytes.'],
  });
  const misplaced = {
    ...PLAIN,
    'package.json': manifest({ scripts: { build: 'vite build', test: 'node --test' } }),
    'vite.config.js': 'export default {};',
    'public/index.html': '<p>Hello</p>',
  };
  expect((await sandbox.check(misplaced)).lint).toMatchObject([
    { message: expect.stringContaining('needs index.html') },
  ]);
});

test('steps find things as Playwright does, and a failed one says why', async ({ sandbox }) => {
  const html = `<!doctype html><form onsubmit="event.preventDefault(); said.textContent = 'Sent ' + size.value + ' ' + who.value">
<label>Who <input id="who" name="who" required></label><label>Size <select id="size"><option>S<option value="l">Large</select></label>
<button type="button" aria-label="Reset size">×</button><button>Send</button><button type="button" disabled>Send later</button></form><p id="said"></p><div style="width: 600px">Wide</div>
<button onclick="if (confirm('Sure?')) location.hash = '#/gone'">Delete</button>
<script>onhashchange = () => {
  const request = new XMLHttpRequest();
  request.onload = () => (said.textContent = request.response + ' at ' + location.pathname + location.hash);
  request.open('GET', 'word.txt');
  request.send();
};</script>`;
  const files = { ...PLAIN, 'index.html': html, 'word.txt': 'Deleted' };
  const send: Step = { ...click('Send'), exact: true };
  const steps: Step[] = [
    send,
    { action: 'expect_absent', text: 'Sent' },
    { action: 'select', name: 'Size', value: 'Large' },
    { action: 'fill', role: 'textbox', value: 'Zoë' },
    { action: 'press', key: 'Enter' },
    sees('Sent l Zoë'),
    click('Delete'),
    sees('Deleted at /#/gone'),
    { action: 'width', width: 390 },
    click('Send'),
  ];
  expect(await sandbox.browse(files, steps)).toMatchObject({
    done: 9,
    failure: expect.stringContaining('2 things match'),
    problems: [],
    events: [expect.stringContaining('who is not valid'), 'The page’s confirm("Sure?") was accepted.'],
    page: {
      url: '/#/gone',
      outline: expect.stringContaining('button "Send later" [disabled]'),
      overflow: ['The page is 608 pixels wide in a window of 390.', expect.stringContaining('Wide')],
    },
  });
});

test('an endless loop in a component, a missing package and a failing journey each give a finding', async ({
  sandbox,
}) => {
  const { 'src/App.test.tsx': _, ...files } = { ...SCAFFOLD, ...HABITS };
  const withApp = (old: string, text: string) => ({ ...files, 'src/App.tsx': files['src/App.tsx'].replace(old, text) });
  const looping = withApp('  const tick', '  while (habits.length === 0);\n  const tick');
  expect(against(await sandbox.judge(looping))).toContain('failure broken-app src/App.tsx:14');
  expect(against(await sandbox.judge(withApp('lucide-react', 'no-such-icons')))).toEqual([
    'failure lint src/App.tsx:1',
  ]);
  expect(
    against(await sandbox.judge({ ...files, 'src/index.css': '@import "tailwindcss";\np { @apply no-such-class; }' })),
  ).toEqual(['failure lint src/index.css:1']);
  const journey = writeJourney({
    name: 'Starts',
    steps: [sees('0 of 0 done'), { action: 'fill', role: 'heading', value: 'x' }],
  });
  expect(against(await sandbox.judge({ ...files, 'journeys/a.journey.json': journey }))).toEqual([
    'failure failed journeys/a.journey.json:5',
  ]);
});

test('a Vitest test that never ends is named, and a snapshot that is not stored is no proof', async ({ sandbox }) => {
  const { check } = sandbox.node('embedded');
  const declared = { 'package.json': manifest({ scripts: { test: 'vitest run' }, devDependencies: { vitest: '*' } }) };
  const withTests = (body: string) => ({ ...declared, 'a.test.js': `import { expect, test } from 'vitest';\n${body}` });
  const spun = await check(withTests(`test('ends', () => {});\ntest('spins', () => { for (;;); });`), 3);
  expect([spun.aborted, spun.tests[0].outcome]).toEqual([
    'Timed out after 3 s while running a.test.js::spins',
    'passed',
  ]);
  const snapshots = await check(
    withTests(
      `test('a', () => expect(1).toMatchSnapshot());\ntest('b', () => {\n  expect(1).toMatchInlineSnapshot();\n});`,
    ),
  );
  expect(snapshots).toMatchObject({
    tests: [{ outcome: 'passed' }, { outcome: 'passed' }],
    findings: [{ kind: 'hollow' }],
  });
});

test('a later Vitest, and a build option that is not applied, are caveats', async ({ sandbox }) => {
  const result = await sandbox.judge({
    'package.json': manifest({ scripts: { test: 'vitest run' }, devDependencies: { vitest: '^5' } }),
    'vite.config.js': `export default { build: { outDir: 'out', minify: 'terser' } };`,
    'index.html': '<p>Hello</p>',
    'a.test.js': `import { expect, test, vi } from 'vitest';
const shared = vi.fn();
test.each([1, 2])('has its mocks cleared %i', () => (shared(), expect(shared).toHaveBeenCalledOnce()));
test('does not await', () => void expect(Promise.resolve(shared)).resolves.toBe(shared));`,
  });
  expect([result.tests.passed, result.tests.failed]).toEqual([2, 1]);
  expect(against(result)).toEqual(
    expect.arrayContaining(['caveat substituted package.json:', 'caveat not-checked vite.config.js:']),
  );
});

test('a test script that runs both Vitest and node:test has both run', async ({ sandbox }) => {
  const { tests } = await sandbox.node('embedded').check({
    'package.json': manifest({ scripts: { test: 'vitest run && node --test' }, devDependencies: { vitest: '*' } }),
    'a.spec.js': `import { test } from 'vitest';\ntest('first', () => {});`,
    'test/b.js': testFile(`test('second', () => assert.fail());`),
  });
  expect(tests.map(({ id, outcome }) => `${id} ${outcome}`)).toEqual([
    'a.spec.js::first passed',
    'test/b.js::second failed',
  ]);
});

test('pages reach the project’s Express API, and its SQLite file, through Vite’s proxy', async ({ sandbox }) => {
  const server = (port: number) => `import { DatabaseSync } from 'node:sqlite';
import express from 'express';
const database = new DatabaseSync('visits.db');
database.exec('create table if not exists visits (id integer primary key)');
express()
  .get('/api/visit', (_, response) => response.json(database.prepare('insert into visits default values').run()))
  .get('/api/bad', () => database.exec('drop table nothing_here'))
  .listen(${port});`;
  const files = (port: number) => ({
    'package.json': manifest({
      scripts: { server: 'node server/index.ts' },
      dependencies: { express: '5', vite: '8' },
    }),
    'vite.config.js': `export default { server: { proxy: { '/api': 'http://localhost:3001' } } };`,
    'server/index.ts': server(port),
    'index.html': '<button>Bad</button><p></p><script type="module" src="/src/main.ts"></script>',
    'src/main.ts': `document.querySelector('button')!.onclick = () => fetch('/api/bad');
const answer = await fetch('/api/visit');
if (answer.ok) document.querySelector('p')!.textContent = 'Visit ' + (await answer.json()).lastInsertRowid;`,
  });
  expect(await sandbox.browse(files(3001), [{ action: 'reload' }, sees('Visit 2'), click('Bad')])).toMatchObject({
    done: 3,
    problems: [{ path: 'server/index.ts', line: 7, message: expect.stringContaining('no such table') }],
    servers: [{ command: 'npm run server', port: 3001 }, {}],
  });
  expect((await sandbox.browse(files(4000), 'links'))!.problems[0].message).toContain('listens on port 4000');

  const asking = async (url: string) => {
    const project = { ...files(3001), 'vite.config.js': 'export default {};', 'src/main.ts': `fetch('${url}');` };
    return (await sandbox.browse(project, [{ action: 'reload' }]))!.problems[0].message;
  };
  expect(await asking('/api/visit')).toBe('GET /api/visit answered 404.');
  expect(await asking('http://localhost:5000/api/visit')).toContain('asks port 5000');
  expect(await asking('http://localhost:3001/api/visit')).toContain('sends no CORS header');
});

test('packages come from the registry, checked and cached, and none of their scripts runs', async ({ sandbox }) => {
  const exporting = (value: string) => ({
    'index.js': `module.exports = ${value};`,
    'index.d.ts': 'declare const value: string;\nexport = value;',
  });
  const registry = await startToyRegistry([
    { name: 'word', version: '1.0.0', files: exporting('"old"') },
    { name: 'word', version: '2.0.0', files: exporting('"new"') },
    {
      name: '@toy/phrase',
      version: '1.2.0',
      dependencies: { word: '1' },
      hasInstallScript: true,
      scripts: { postinstall: 'exit 1' },
      files: exporting('require("word") + " phrase"'),
    },
    { name: 'tampered', version: '1.0.0', isTampered: true, files: exporting('""') },
    { name: 'native', version: '1.0.0', files: { 'binding.gyp': '{}' } },
  ]);
  const project = (dependencies: object, more = '') => ({
    'package.json': manifest({ dependencies: { word: '^2', '@toy/phrase': '^1', ...dependencies } }),
    'index.html': '<script type="module" src="/src/main.ts"></script>',
    'src/both.ts': `import phrase from '@toy/phrase';\nimport word from 'word';\nexport const both = word + ' ' + phrase;\n${more}`,
    'src/main.ts': `import { both } from './both';\ndocument.body.append(both);`,
    'a.test.js': testFile(
      `import { both } from './src/both.ts';\ntest('both', () => assert.equal(both, 'new old phrase'));`,
    ),
    'journeys/a.journey.json': writeJourney({ name: 'Shows both', steps: [sees('new old phrase')] }),
  });
  await sandbox.call('useNpmRegistry', registry.origin);
  try {
    const sound = await sandbox.judge(project({}));
    expect([sound.verdict, sound.tests.passed], sound.lines.join('\n')).toEqual(['green', 2]);
    expect(sound.lines).toContain('note: The install scripts of @toy/phrase were not run.');
    expect(against(await sandbox.judge(project({}, 'export const count: number = word;')))).toEqual([
      'failure lint src/both.ts:4',
    ]);

    const troubled = await sandbox.check(
      project(
        { tampered: '1', native: '1', unheard: '1', 'eslint-plugin-unheard': '1' },
        `export const later = ['tampered', 'native'];`,
      ),
    );
    expect(troubled.findings!.map(({ severity, message }) => `${severity}: ${message}`).sort()).toEqual([
      expect.stringMatching(/^caveat: native .*native addon/),
      expect.stringMatching(/^caveat: tampered .*does not match its published hash/),
      expect.stringMatching(/^failure: npm install would fail on eslint-plugin-unheard/),
      expect.stringMatching(/^failure: npm install would fail on unheard/),
    ]);
    const steered = { ...project({ '@company/own': '1' }), '.npmrc': '@company:registry=https://npm.invalid' };
    expect((await sandbox.check(steered)).findings).toMatchObject([{ severity: 'caveat', subject: '@company/own' }]);
    expect(registry.asked.filter((path) => path === '1.tgz')).toHaveLength(1);

    // What it has fetched before serves when the registry is gone.
    registry.close();
    expect((await sandbox.judge(project({ word: '2.0.0' }))).verdict).toBe('green');
  } finally {
    await sandbox.call('useNpmRegistry', 'none');
  }
});

test('a page in the hidden preview, and a Vite config, reach neither our storage nor a server', async ({ sandbox }) => {
  const received: string[] = [];
  const target = await listen((_, response) => response.writeHead(200, { 'access-control-allow-origin': '*' }).end());
  target.server.on('connection', (socket) => socket.on('data', (bytes) => received.push(String(bytes))));
  const { origin } = target;
  const attempts = `Object.entries({
  database: () => indexedDB.open('tabwright'), caches: () => caches.keys(), parent: () => parent.document.title,
  key: () => top.sessionStorage.length, popup: () => open('${origin}/popup').name, peer: () => new RTCPeerConnection(),
  fetch: async () => { if (!(await fetch('${origin}/fetch')).ok) throw new Error(); },
  socket: () => new Promise((onopen, onerror) => Object.assign(new WebSocket('${origin.replace('http', 'ws')}'), { onopen, onerror })),
  xhr: () => new Promise((onload, onerror) => { const r = Object.assign(new XMLHttpRequest(), { onloadend: () => (r.status === 200 ? onload : onerror)() }); r.open('GET', '${origin}/xhr'); r.send(); }),
})`;
  const reached = `Promise.all(${attempts}.map(([name, attempt]) => (async () => attempt())().then(() => name, () => '')))`;
  const files = {
    'package.json': manifest({ devDependencies: { vite: '*' } }),
    'vite.config.js': `export default async () => ({ define: { BY_CONFIG: JSON.stringify((await ${reached}).join('')) } });`,
    'index.html': `<img src="${origin}/img"><iframe src="${origin}/frame"></iframe><input autofocus><script type="module">
navigator.sendBeacon('${origin}/beacon');
document.querySelector('input').focus();
document.body.append('reached [' + (await ${reached}).join('') + BY_CONFIG + '], focus ' + document.hasFocus());</script>`,
  };
  expect((await sandbox.browse(files, [sees('reached')]))!.page!.outline).toContain('reached [], focus false');
  expect(received).toEqual([]);
  target.close();
});
