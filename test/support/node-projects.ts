// Small Node projects, and models that write them.
import { edit, program, view, write } from './script.ts';

export const manifest = (more: object = {}) =>
  JSON.stringify({ type: 'module', scripts: { test: 'node --test' }, ...more }, null, 2);
export const testFile = (body: string) =>
  `import assert from 'node:assert/strict';\nimport { describe, test } from 'node:test';\n${body}\n`;

export const QUICK_FILES = {
  'package.json': manifest(),
  'double.js': 'export function double(number) {\n  return 2 * number;\n}\n',
  'double.test.js': testFile(
    `import { double } from './double.js';\ntest('doubles', () => assert.equal(double(2), 4));`,
  ),
};
export const QUICK = program([write(QUICK_FILES), view('double.js')]);

export const FAILING_TEST = testFile(`test('fails', () => assert.fail());`);

const TEST_TEXT = testFile(`import { double } from './double.js';
test('takes text', () => assert.equal(double('1,000'), 2000));`);
const MENDED = "2 * String(number).replace(',', '')";

/** The second instruction writes a failing test first, and then mends the code. */
export const TWO_PARTS = program(
  [write(QUICK_FILES)],
  [write({ 'text.test.js': TEST_TEXT }), view('double.js'), edit('double.js', '2 * number', MENDED)],
);
export const TWO_PARTS_FILES = {
  ...QUICK_FILES,
  'double.js': QUICK_FILES['double.js'].replace('2 * number', MENDED),
  'text.test.js': TEST_TEXT,
};
