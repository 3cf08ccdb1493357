import { expect, test } from 'vitest';
import { abilitiesWith, OFFERED } from './abilities.ts';
import { FOR_PROJECTS } from './archives.ts';

test('the model is offered only packages that are bundled', () => {
  expect(Object.keys(FOR_PROJECTS)).toEqual(expect.arrayContaining(OFFERED.map((name) => name.toLowerCase())));
});

test('the model is promised only what this browser and these settings can give', () => {
  expect(abilitiesWith({ hasIndex: true, hasThreads: true })).toMatch(/pandas.*Threads work/);
  expect(abilitiesWith({ hasIndex: false, hasThreads: false })).not.toMatch(/pandas|Threads work/);
});
