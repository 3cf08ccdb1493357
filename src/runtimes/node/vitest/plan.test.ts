import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DEFAULT_CONFIG } from '../vite/config.ts';
import { envFrom } from '../vite/env.ts';
import { looseJson } from '../vite/literals.ts';
import { vitestCommandOf } from './command.ts';
import { planVitest } from './plan.ts';

function planOf(script: string, options: Record<string, unknown> = {}) {
  const files = new Map([
    ['package.json', JSON.stringify({ scripts: { test: script, unit: 'vitest run unit' } })],
    ...['src/a.test.tsx', 'unit/b.spec.js', 'src/c.ts'].map((path) => [path, ''] as const),
  ]);
  const { jobs, findings } = planVitest(files, { ...DEFAULT_CONFIG, test: options }, vitestCommandOf(files)!);
  return [
    ...jobs.map(({ file, environment }) => `${file.slice('/project/'.length)} ${environment.name}`),
    ...findings.map(({ subject }) => subject),
  ];
}

test.each([
  ['vitest', {}, ['src/a.test.tsx node', 'unit/b.spec.js node']],
  ['tsc && npm run unit', {}, ['unit/b.spec.js node']],
  ['cross-env A=1 vitest run --reporter verbose --environment jsdom ./src', {}, ['src/a.test.tsx jsdom']],
  ['vitest', { include: ['./src/*.ts'], reporters: ['dot'] }, ['src/c.ts node']],
  ['vitest', { exclude: ['node_modules', './unit/'] }, ['src/a.test.tsx node']],
  ['vitest', { include: ['**/*.{test,spec}.*', '!unit/**'] }, ['src/a.test.tsx node']],
  ['vitest --coverage src', {}, ['src/a.test.tsx node', '@vitest/coverage-v8']],
  [
    'vitest --no-isolate src',
    { globalSetup: 'a.js', coverage: { thresholds: { lines: 90 } } },
    ['src/a.test.tsx node', 'globalSetup', 'no-isolate', 'coverage.thresholds'],
  ],
])('%s with %j', (script, options, expected) => expect(planOf(script, options)).toEqual(expected));

test('a .env file reads the same however it was saved', () => {
  const value = fc.stringMatching(/^[a-z0-9:/.]+$/);
  fc.assert(
    fc.property(value, fc.constantFrom('', '"', "'"), fc.constantFrom('\n', '\r\n'), (text, quote, end) => {
      const saved = ['# VITE_OFF=1', `export VITE_A = ${quote}${text}${quote} # why`, '', 'SECRET=1', ''].join(end);
      expect(envFrom((name) => (name === '.env' ? saved : ''), 'test', ['VITE_'])).toEqual({ VITE_A: text });
    }),
    { seed: 1 },
  );
});

test('a tsconfig.json may have comments and a last comma, and nothing in it runs', () => {
  expect(looseJson('// Hello\n{ "a": ["@/*", true,], /* b */ }')).toEqual({ a: ['@/*', true] });
  expect(looseJson('{ "a": process.exit() }')).toBeNull();
});
