import { expect, test } from 'vitest';
import { CATALOGUE } from './archives.ts';
import { PACKAGE_NAMES } from './package-names.ts';

test('messages name every bundled package, and no other', () => {
  expect(new Set(PACKAGE_NAMES.split(/, | and /))).toEqual(new Set(CATALOGUE.packages.map(({ name }) => name)));
});
