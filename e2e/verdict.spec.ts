// The wrong greens that only the real runtimes can show. The gates themselves are tested in src/machine/gates/.
import { expect } from '@playwright/test';
import { manifest, QUICK_FILES, testFile } from '../test/support/node-projects.ts';
import { SMALL_FILES } from '../test/support/projects.ts';
import { startIndex } from './support/python-index.ts';
import { outcomes, test } from './support/sandbox.ts';

const against = ({ findings }: { findings: { kind: string; severity: string; path?: string; line?: number }[] }) =>
  findings.flatMap(({ kind, severity, path, line }) =>
    severity === 'note' ? [] : `${severity} ${kind} ${path}:${line ?? ''}`,
  );

test('a Flask project’s scripts, templates, data and packages are all checked', async ({ sandbox }) => {
  const result = await sandbox.judge({
    ...SMALL_FILES,
    'app.py': 'import flask\n\ntry:\n    import requests\nexcept ImportError:\n    requests = None\n',
    'requirements.txt': 'pytest\nPyJWT==1.7.1\nleft-pad\n',
    'config.json': '{\n  "debug": True\n}',
    'static/app.js': 'let a;\nfunction ( {{{\n',
    'templates/list.html': '<p>\n{% if a = 1 %}{% endif %}',
    'templates/fine.html': '{% cache 5 %}{{ a|own_filter }}{% endcache %}',
  });
  expect(against(result)).toEqual([
    'failure lint templates/list.html:2',
    'failure lint config.json:2',
    'failure lint static/app.js:2',
    'failure undeclared app.py:1',
    'caveat substituted requirements.txt:',
    'caveat unavailable requirements.txt:',
  ]);
});

test('a pinned version of a bundled package is the one that runs, with the dependencies that it needs', async ({
  sandbox,
}) => {
  const index = await startIndex([
    'flask==2.3.3',
    'requests==2.27.1',
    'urllib3==1.26.20',
    'charset-normalizer==2.0.12',
  ]);
  await sandbox.call('usePackageIndex', `${index.origin}/simple`);
  const project = (requirements: string, versions: string) => ({
    'requirements.txt': requirements,
    'test_versions.py': `from importlib.metadata import version\n\nimport flask\nimport urllib3\n\n\ndef test_versions():\n    assert flask.Flask("a").test_client().get("/").status_code == 404\n    assert (version("flask")[0], urllib3.__version__[0]) == ${versions}\n`,
  });
  try {
    expect(await sandbox.judge(project('Flask\nrequests\n', '("3", "2")'))).toMatchObject({ verdict: 'green' });
    expect(await sandbox.judge(project('Flask==2.3.3\nrequests==2.27.1\n', '("2", "1")'))).toMatchObject({
      verdict: 'green',
    });
    expect(against(await sandbox.judge(project('Flask==0.1\nrequests\n', '("3", "2")')))).toEqual([
      'caveat substituted requirements.txt:',
    ]);
  } finally {
    await sandbox.call('usePackageIndex', 'none');
    index.close();
  }
});

const EMBEDDED = { kind: 'node', runtime: 'embedded' } as const;

test('a Node project’s TSX, browser scripts and packages are all checked', async ({ sandbox }) => {
  const files = {
    ...QUICK_FILES,
    'package.json': manifest({ dependencies: { preact: '^10', express: '4.0.0' } }),
    'src/App.tsx': 'let a;\nexport function Broken( { return <div>',
    'src/App.test.tsx': "test('shows', () => expect(1).toBe(1));",
    'public/broken.ts': 'let a: = 1;',
    'public/fine.ts': 'enum A { B }',
  };
  expect(against(await sandbox.judge(files, EMBEDDED))).toEqual([
    'failure lint public/broken.ts:1',
    'failure lint src/App.tsx:2',
    'caveat not-run src/App.test.tsx:',
    'caveat unavailable package.json:',
    'caveat substituted package.json:',
  ]);
});

test('test files share a disk, as they do on Node, and two that write one file are named', async ({ sandbox }) => {
  const adds = (before: string) =>
    testFile(`import fs from 'node:fs';
test('starts empty', () => {
  ${before}
  assert.ok(!fs.existsSync('todos.json'));
  fs.writeFileSync('todos.json', '[1]');
});`);
  const { check } = sandbox.node('embedded');
  expect(outcomes(await check({ 'a.test.js': adds(''), 'b.test.js': adds('') }))).toEqual({
    'a.test.js::starts empty': 'passed',
    'b.test.js::starts empty': 'failed',
  });
  const tidy = adds("fs.rmSync('todos.json', { force: true });");
  expect((await check({ 'a.test.js': tidy, 'b.test.js': tidy })).findings).toMatchObject([
    { kind: 'shared', subject: 'todos.json' },
  ]);
});

test('workspaces import each other, and what the runtime lacks is told from what is broken', async ({ sandbox }) => {
  const { check } = sandbox.node('embedded');
  const report = await check({
    'package.json': manifest({ workspaces: ['packages/*'], scripts: { test: 'npm test --workspaces --if-present' } }),
    'packages/core/package.json': manifest({ name: '@shop/core', main: 'double.js', scripts: {} }),
    'packages/core/double.js': QUICK_FILES['double.js'],
    'packages/app/package.json': manifest({ name: 'app', dependencies: { '@shop/core': '*', commander: '*' } }),
    'packages/app/app.test.js': testFile(`import 'commander';
import { double } from '@shop/core';
import { gzipSync } from 'node:zlib';
test('doubles', () => assert.deepEqual([double(2), process.cwd().endsWith('/app')], [4, true]));
test('is wrong', () => assert.equal(double(2), 5));
test('zips', () => gzipSync('a'));`),
  });
  expect(report.lint).toEqual([]);
  expect(report.tests.map(({ outcome, isUnsupported }) => [outcome, isUnsupported])).toEqual([
    ['passed', undefined],
    ['failed', undefined],
    ['failed', true],
  ]);
});
