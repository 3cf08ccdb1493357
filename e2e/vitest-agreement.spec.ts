import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { FOR_PAGES, FOR_VITEST } from '../src/runtimes/node/bundled.ts';
import { nativeVitestOutcomes } from './support/native-vitest.ts';
import { VITEST_CASES } from './support/node-cases.ts';
import { remembered } from './support/remember.ts';
import { outcomes, test } from './support/sandbox.ts';

const CONDITIONS = ['package-lock.json', 'e2e/support/native-vitest.ts'].map((path) => readFileSync(path, 'utf8'));
const PACKAGES = [
  ...FOR_PAGES,
  ...FOR_VITEST,
  'vite',
  '@vitejs/plugin-react',
  '@tailwindcss/vite',
  'tailwindcss',
  'express',
  'supertest',
  'cors',
  'zod',
];
const MANIFEST = JSON.stringify({
  type: 'module',
  scripts: { test: 'vitest run' },
  dependencies: Object.fromEntries(PACKAGES.map((name) => [name, '*'])),
});

test('the docs count the Vitest cases rightly', () => {
  const failing = VITEST_CASES.filter(({ passes }) => !passes);
  expect(readFileSync('docs/figures.md', 'utf8')).toContain(
    `${VITEST_CASES.length} small Vitest projects, ${failing.length} of them meant to fail`,
  );
});

for (const topic of new Set(VITEST_CASES.map((each) => each.topic)))
  test(`the sandbox agrees with native Vitest on every test of every case: ${topic}`, async ({ sandbox }) => {
    for (const { name, passes, files: given } of VITEST_CASES.filter((each) => each.topic === topic)) {
      const files = { 'package.json': MANIFEST, ...given };
      const [native, report] = await Promise.all([
        remembered([CONDITIONS, files], () => nativeVitestOutcomes(files)),
        sandbox.testsOf(files),
      ]);
      const said = `${name}: ${JSON.stringify([report.lint, report.tests.filter(({ outcome }) => outcome === 'failed')])}`;
      expect.soft(native.passes, `whether Vitest passes "${name}"`).toBe(passes);
      const ours = Object.entries(outcomes(report));
      expect.soft(ours.length > 0 && ours.every(([, outcome]) => outcome !== 'failed'), said).toBe(passes);
      // A file or a suite that fails by itself has a result here, and none in Vitest's report.
      const isWhole = (id: string) =>
        !id.includes('::') || Object.keys(native.outcomes).some((each) => each.startsWith(`${id}::`));
      expect.soft(Object.fromEntries(ours.filter(([id]) => !isWhole(id))), said).toEqual(native.outcomes);
    }
  });
