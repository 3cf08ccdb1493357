import { expect, test } from 'vitest';
import { detectKind } from './index.ts';

test.each([
  ['python', ['package.json', 'app.py', 'test_app.py', 'static/app.js']],
  ['python', ['app.py', 'static/app.js', 'static/more.js']],
  ['python', []],
  ['node', ['tools/release.py', 'requirements.txt', 'test/app.test.ts']],
  ['node', ['package.json', 'tools/release.py', 'test/app.js']],
  ['node', ['index.mjs']],
  ['node', ['package.json', 'server.js', 'public/index.html']],
  ['web', ['package.json', 'index.html', 'src/main.ts', 'test/a.test.js']],
  ['web', ['package.json', 'vite.config.js', 'client/index.html', 'tools/make.py', 'src/App.test.jsx']],
])('%s: %j', (kind, paths) => {
  expect(detectKind(paths).name).toBe(kind);
});
