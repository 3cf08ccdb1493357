// Where the embedded runtime differs from Node on purpose.
import { expect } from '@playwright/test';
import { TEST_PAGE } from './support/ports.ts';
import { test } from './support/sandbox.ts';
import { testFile } from '../test/support/node-projects.ts';

test('what the embedded runtime lacks or cannot wait for never passes', async ({ sandbox }) => {
  const { check } = sandbox.node('embedded');
  const { tests } = await check({
    'caught.test.js': testFile(`import { gzipSync } from 'node:zlib';
test('throws', () => assert.throws(() => gzipSync(null)));`),
    'exits.test.js': testFile(`test('exits', () => process.exit(0));\ntest('never runs', () => assert.fail());`),
    'lingers.test.js': testFile(`test('ticks', () => void setInterval(() => {}, 50));`),
    'network.test.js': testFile(`test('fetches', () => fetch(${JSON.stringify(TEST_PAGE)}));`),
    'unused.test.js': testFile(`import { gzipSync } from 'node:zlib';
test('is no browser', () => assert.deepEqual([typeof self, typeof indexedDB], ['undefined', 'undefined']));`),
  });
  const failureIn = (file: string) => tests.find(({ id, outcome }) => id.startsWith(file) && outcome === 'failed');
  expect(failureIn('caught')?.message).toContain('gzipSync');
  expect(failureIn('exits')?.message).toContain('exit');
  expect(failureIn('lingers')?.message).toContain('a setInterval timer keeps the process alive');
  expect(failureIn('network')).toBeDefined();
  expect(tests.filter(({ id }) => id.startsWith('unused'))).toMatchObject([{ outcome: 'passed' }]);
});
