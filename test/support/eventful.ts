// The model of the samples in test/fixtures whose names begin with "eventful". They can be resumed only if it stays so.
import { manifest, QUICK_FILES, testFile } from './node-projects.ts';
import { call, program, write } from './script.ts';

const FIRST = { 'package.json': manifest(), 'half.js': 'export const half = (number) => number / 2;\n' };
const LAST = {
  'last.test.js': testFile(`import { half } from './half.js';\ntest('is last', () => assert.equal(half(2), 1));`),
};

/** It completes an instruction with no test, and later drops a test. It is warned of each, and goes on. */
export const EVENTFUL = program(
  [write(FIRST)],
  [write({ ...QUICK_FILES, 'spare.test.js': testFile(`test('is spare', () => assert.ok(1));`) })],
  [call('delete_files', { paths: ['spare.test.js'] })],
  [write(LAST)],
);
export const EVENTFUL_FILES = { ...FIRST, ...QUICK_FILES, ...LAST };
