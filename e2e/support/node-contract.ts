// What every Node runtime must do. It is run against the embedded one, the stand-in, and on request StackBlitz.
import { expect, test } from '@playwright/test';
import { manifest, testFile } from '../../test/support/node-projects.ts';
import { outcomes, type Sandbox } from './sandbox.ts';

export const TYPESCRIPT = {
  'src/sum.ts': 'export const sum = (a: number, b: number): number => a + b;\n',
  'src/half.cts': 'module.exports = (n: number): number => n / 2;\n',
  'test/half.test.cjs': `require('node:test')('halves', () => require('node:assert').equal(require('../src/half.cts')(4), 2));`,
  'test/sum.test.ts': testFile(`import { sum } from '../src/sum.ts';
describe('sum', () => {
  test('adds', () => assert.equal(sum(1, 2), 3));
  test('is wrong', () => {
    assert.equal(sum(1, 2), 4);
  });
  test.skip('later', () => {});
});`),
};

/** `seconds` is the limit on the jobs that hang. It must leave the runtime time to reach the hang. */
export async function keepsTheContract(sandbox: Sandbox, runtime: 'embedded' | 'webcontainer', seconds = 3) {
  const { check, run } = sandbox.node(runtime);

  await test.step('reports each test, and where one failed', async () => {
    const report = await check({
      ...TYPESCRIPT,
      'test/[id].test.js': testFile(`test('twice', () => {});\ntest('twice', () => {});`),
      'test/broken.test.js': `throw new Error('no good');`,
      'test/empty.test.js': '',
    });
    // Without this, a fall-back would pass for WebContainers.
    expect(report.notes.at(-1)).toMatch(runtime === 'embedded' ? /^Checked on the embedded/ : /^Checked on WebCont/);
    expect(outcomes(report)).toEqual({
      'test/[id].test.js::twice': 'passed',
      'test/[id].test.js::twice (2)': 'passed',
      'test/broken.test.js': 'failed',
      'test/half.test.cjs::halves': 'passed',
      'test/sum.test.ts::sum::adds': 'passed',
      'test/sum.test.ts::sum::is wrong': 'failed',
      'test/sum.test.ts::sum::later': 'skipped',
    });
    const [broken, wrong] = report.tests.filter(({ outcome }) => outcome === 'failed');
    expect(broken!.message).toContain('no good');
    expect(wrong).toMatchObject({ path: 'test/sum.test.ts', line: 7, message: expect.stringContaining('3 !== 4') });
    expect(report).toMatchObject({ aborted: null, lint: [] });
  });

  const listens = `import { createServer } from 'node:http';
const server = createServer();
await new Promise((resolve, reject) => server.on('error', reject).listen(28431, resolve));`;

  await test.step('ends a test that hangs, and keeps the results before it', async () => {
    const files = {
      'a.test.js': testFile(`test('quick', () => {});`),
      'b.test.js': testFile(`${listens}\ntest('hangs', () => new Promise(() => {}));`),
    };
    const report = await check(files, seconds);
    expect(report.aborted).toBe(`Timed out after ${seconds} s while running b.test.js::hangs`);
    expect(outcomes(report)).toEqual({ 'a.test.js::quick': 'passed', 'b.test.js::hangs': 'failed' });
  });

  await test.step('starts each check clean', async () => {
    const files = {
      'data.txt': 'as written',
      'clean.test.js': testFile(`import fs from 'node:fs';
import { tmpdir } from 'node:os';
${listens}
server.close();
test('clean', () => {
  const made = ['made.txt', tmpdir() + '/made.txt'];
  assert.deepEqual([...made, 'src', 'b.test.js'].filter((path) => fs.existsSync(path)), []);
  assert.equal(fs.readFileSync('data.txt', 'utf8'), 'as written');
  for (const path of [...made, 'data.txt']) fs.writeFileSync(path, 'changed');
});`),
    };
    for (const _ of [1, 2]) expect(outcomes(await check(files))).toEqual({ 'clean.test.js::clean': 'passed' });
  });

  await test.step('gives a project the packages that it declares, and no others', async () => {
    const files = {
      'cli.test.js': testFile(`import { Command } from 'commander';
test('parses', () => assert.equal(new Command().option('-n <n>').parse(['-n', '2'], { from: 'user' }).opts().n, '2'));`),
    };
    const declared = { ...files, 'package.json': manifest({ dependencies: { commander: '^14.0.0' } }) };
    expect(outcomes(await check(declared))).toEqual({ 'cli.test.js::parses': 'passed' });
    expect(outcomes(await check(files))).toEqual({ 'cli.test.js': 'failed' });
  });

  await test.step('lets a project import its workspaces', async () => {
    const report = await check({
      'package.json': manifest({ workspaces: ['lib'] }),
      'lib/package.json': manifest({ name: '@own/lib', main: 'one.js' }),
      'lib/one.js': 'export const one = 1;',
      'one.test.js': testFile(`import { one } from '@own/lib';\ntest('one', () => assert.equal(one, 1));`),
    });
    expect([outcomes(report), report.lint]).toEqual([{ 'one.test.js::one': 'passed' }, []]);
  });

  await test.step('runs a script with arguments and input', async () => {
    const files = {
      'echo.ts': `import { createInterface } from 'node:readline';
for await (const line of createInterface({ input: process.stdin })) {
  console.log(process.argv[2] as string, line);
  console.error('é');
}
process.exitCode = 4;`,
      'spin.js': `console.log('started');\nsetTimeout(() => { for (;;); }, 50);`,
    };
    expect(await run(files, { path: 'echo.ts', args: ['a b'], stdin: 'one\ntwo\n' })).toEqual({
      output: 'a b one\né\na b two\né\n',
      exitCode: 4,
      aborted: null,
    });
    expect(await run(files, { path: 'spin.js', args: [], stdin: '' }, seconds)).toEqual({
      output: 'started\n',
      exitCode: null,
      aborted: `Timed out after ${seconds} s.`,
    });
  });
}
