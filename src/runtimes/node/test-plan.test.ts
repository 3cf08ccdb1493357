import { expect, test } from 'vitest';
import { serverEntry } from './server-entry.ts';
import { planTests } from './test-plan.ts';

const BY_DEFAULT = ['src/a.test.ts', 'test/b.test.js', 'test/deep/c.test.js', 'test/helper.cjs'];
const PATHS = [...BY_DEFAULT, 'src/latest.js', 'spec/d.spec.js', '.hidden/e.test.js', 'node_modules/x/test.js'];

const project = (manifest: object, files: Record<string, string>) =>
  new Map(Object.entries({ 'package.json': JSON.stringify(manifest, null, 2), ...files }));
const planOf = (script: string | undefined) =>
  planTests(
    project(
      { scripts: { test: script, unit: 'node --test "src/*.test.ts"', loop: 'npm run loop' } },
      Object.fromEntries(PATHS.map((path) => [path, ''])),
    ),
  );

test.each([
  ['node --test', BY_DEFAULT],
  ['c8 --reporter text node --no-warnings --test-reporter spec --test > log.txt', BY_DEFAULT],
  ['node --test "test/**/*.test.js"', ['test/b.test.js', 'test/deep/c.test.js']],
  // The shell gets to an unquoted pattern first, and does not know **.
  ['node --test test/**/*.test.js', ['test/deep/c.test.js']],
  ['node --test spec/**/*.js', ['spec/d.spec.js']],
  ['node --test ./spec/d.spec.js && npm run -s unit', ['spec/d.spec.js', 'src/a.test.ts']],
  ['node --test "later/*.js"', []],
])('%s runs %j', (script, paths) => {
  expect(planOf(script)).toEqual({ paths, folders: new Map(), lint: [], notes: [] });
});

test('what a check leaves out of the script is named', () => {
  expect(planOf('tsc --noEmit && NODE_ENV=test node --test')).toMatchObject({
    paths: BY_DEFAULT,
    notes: ['Checks run only node --test, without: tsc --noEmit; NODE_ENV=test.'],
  });
});

test.each([
  ['jest', 'only with node:test'],
  ['echo node --test', 'only with node:test'],
  ['node test/b.test.js --test', 'only with node:test'],
  ['npm run loop', 'only with node:test'],
  ['node --test ${', 'only with node:test'],
  ['node --test test/', 'cannot run a folder (test/)'],
  ['node --test test/*', 'cannot run a folder (test/deep)'],
  ['node --test .', 'cannot run a folder (.)'],
  ['node --test gone.js', 'names gone.js'],
  ['node --import tsx --test', 'with --import'],
])('%s is an error on its line', (script, words) => {
  expect(planOf(script)).toMatchObject({
    paths: BY_DEFAULT,
    lint: [{ path: 'package.json', line: 3, message: expect.stringContaining(words) }],
  });
});

test('with no test script the tests run, and the project is not ready', () => {
  expect(planOf(undefined)).toMatchObject({
    paths: BY_DEFAULT,
    lint: [],
    findings: [{ kind: 'incomplete', severity: 'caveat', message: expect.stringContaining('npm test') }],
  });
});

test.each([
  [{ scripts: { start: 'node --watch ./bin/www' } }, 'bin/www'],
  [{ scripts: { start: 'node .' }, main: 'lib/other.js' }, 'lib/other.js'],
  [{ scripts: { start: 'nodemon' } }, 'src/server.ts'],
])('with %j the server is %s', (manifest, entry) => {
  const files = { 'bin/www': '', 'lib/other.js': 'a.listen(1)', 'src/server.ts': 'a.listen(1)' };
  expect(serverEntry(project(manifest, files))).toBe(entry);
});

test('a project in which only tests listen has no server', () => {
  const files = { 'cli.js': '', 'test/a.js': 'a.listen(0)' };
  expect(serverEntry(project({ scripts: { start: 'node cli.js' } }, files))).toBeNull();
});

test.each([
  [{ test: 'vitest run && node --test' }, ['test/a.js'], []],
  [{ test: 'tsc && vitest run a', posttest: 'vitest run b' }, [], ['vitest run b']],
  [{ pretest: 'npx playwright test', test: 'node --test' }, ['test/a.js'], ['npx playwright test']],
])('of %j, each test runner is run or is a caveat', (scripts, paths, leftOut) => {
  const plan = planTests(project({ scripts, devDependencies: { vitest: '4' } }, { 'test/a.js': '' }));
  expect([plan.paths, plan.findings?.map(({ subject }) => subject) ?? []]).toEqual([paths, leftOut]);
});

test('beside Vite, a store or a router that listens is no server', () => {
  const files = { 'vite.config.js': '', 'index.html': '', 'src/main.js': 'history.listen(onChange);' };
  const withServer = { ...files, 'api/app.js': 'app.listen(process.env.PORT ?? 3001);' };
  expect([files, withServer].map((each) => serverEntry(project({}, each)))).toEqual([null, 'api/app.js']);
});
