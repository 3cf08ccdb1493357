// For tests that are not about a runtime. A check of a Node project is far cheaper than a Python one.
import { test as base } from './app.ts';
import { manifest, testFile } from './node-contract.ts';
import { edit, program, view, write } from './script.ts';

/** Its browser builds Node projects, in the embedded runtime. */
export const test = base.extend({
  storageState: async ({ baseURL }, use) => {
    const value = JSON.stringify({ webContainers: false, defaults: { domain: 'node' } });
    const localStorage = [{ name: 'tabwright.preferences', value }];
    await use({ cookies: [], origins: [{ origin: new URL(baseURL!).origin, localStorage }] });
  },
});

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
