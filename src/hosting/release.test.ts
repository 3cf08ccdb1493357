import { expect, test } from 'vitest';
import { successorsOf, withNeeds } from './release.ts';

const files = Object.entries({
  'assets/engine-NEW_-new.js': ['assets/split-off-22222222.js'],
  'assets/split-off-22222222.js': ['assets/engine-NEW_-new.js', 'assets/split-off-33333333.css'],
  'assets/split-off-33333333.css': [],
  'assets/engine-44444444.css': [],
  'assets/lib-same0000.js': [],
  'assets/lib-unused00.js': [],
}).map(([url, needs]) => ({ url, needs, revision: null, bytes: 1 }));

test('a script brings all that it loads, also round a cycle', () => {
  expect(withNeeds(files, ['assets/split-off-22222222.js'])).toHaveLength(3);
});

test('only a saved file that has changed has a successor', () => {
  const saved = ['assets/engine-old-_old.js', 'assets/lib-same0000.js', 'assets/dropped-55555555.js'];
  expect(successorsOf(files, saved)).toEqual(files.slice(0, 3).map(({ url }) => url));
});
