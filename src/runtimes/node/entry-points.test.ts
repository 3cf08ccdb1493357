import { expect, test } from 'vitest';
import { missingEntryPoints } from './entry-points.ts';

test.each([
  [{ scripts: { start: 'node server.js' } }, 1],
  [{ scripts: { dev: 'PORT=1 node --watch ./src/gone.js' }, bin: { a: 'cli.js' } }, 2],
  [{ scripts: { start: 'node src/app' }, main: 'index.js' }, 0],
  [{ scripts: { start: 'node lib/app.js', build: 'tsc' } }, 0],
  [{ scripts: { start: 'node -e "1"' } }, 0],
])('%j names %d files that are not there', (manifest, count) => {
  const files = new Map(Object.entries({ 'package.json': JSON.stringify(manifest), 'src/app.js': '' }));
  expect(missingEntryPoints(files)).toHaveLength(count);
});
