import { expect, test } from 'vitest';
import { OFFERED } from './abilities.ts';
import { FOR_PROJECTS } from './archives.ts';

test('the model is offered only packages that are bundled', () => {
  expect(Object.keys(FOR_PROJECTS)).toEqual(expect.arrayContaining(OFFERED.map((name) => name.toLowerCase())));
});
