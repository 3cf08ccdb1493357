import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect } from '@playwright/test';
import { folderWith } from '../test/support/folders.ts';
import { manifest } from '../test/support/node-projects.ts';
import { NATIVE_NODE, nativeNodeOutcomes, REPORTER } from './support/native-node.ts';
import { NODE_CASES } from './support/node-cases.ts';
import { remembered } from './support/remember.ts';
import { outcomes, test } from './support/sandbox.ts';

/** Beside the case itself, what its native result depends on. */
const CONDITIONS = [
  String(execFileSync(NATIVE_NODE, ['--version'])),
  ...['package-lock.json', REPORTER, 'e2e/support/native-node.ts'].map((path) => readFileSync(path, 'utf8')),
];

function runNatively(files: Record<string, string>) {
  const folder = folderWith(files);
  mkdirSync(join(folder, 'node_modules'), { recursive: true });
  for (const [name, range] of Object.entries<string>(JSON.parse(files['package.json']!).dependencies ?? {})) {
    const installed = [name + range.replace('^', ''), name]
      .map((each) => resolve('node_modules', each))
      .find(existsSync);
    if (installed) symlinkSync(installed, join(folder, 'node_modules', name), 'junction');
  }
  return nativeNodeOutcomes(folder);
}

test('the docs count the cases rightly', () => {
  const failing = NODE_CASES.filter(({ passes }) => !passes);
  const figures = readFileSync('docs/figures.md', 'utf8');
  expect(figures).toContain(`runs ${NODE_CASES.length} small projects, ${failing.length} of them meant to fail`);
});

for (const topic of new Set(NODE_CASES.map((each) => each.topic)))
  test(`the embedded runtime agrees with Node 22 on every test of every case: ${topic}`, async ({ sandbox }) => {
    for (const { name, passes, files: given } of NODE_CASES.filter((each) => each.topic === topic)) {
      const files = { 'package.json': manifest({ type: undefined }), ...given };
      const [native, report] = await Promise.all([
        remembered([CONDITIONS, files], () => runNatively(files)),
        sandbox.node('embedded').check(files, 15),
      ]);
      expect.soft(Object.values(native.outcomes).includes('failed'), `whether Node fails "${name}"`).toBe(!passes);
      expect.soft(outcomes(report), `${name}: ${JSON.stringify(report.tests)}`).toEqual(native.outcomes);
    }
  });
