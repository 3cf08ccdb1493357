import { expect, test } from 'vitest';
import { detectKind } from './index.ts';

test.each([
  ['python', ['package.json', 'app.py', 'test_app.py', 'static/app.js']],
  ['python', ['app.py', 'static/app.js', 'static/more.js']],
  ['python', []],
  ['node', ['tools/release.py', 'requirements.txt', 'test/app.test.ts']],
  ['node', ['package.json', 'tools/release.py', 'test/app.js']],
  ['node', ['index.mjs']],
])('%s: %j', (kind, paths) => {
  expect(detectKind(paths).name).toBe(kind);
});
