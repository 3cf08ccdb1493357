import { expect, test } from 'vitest';
import { AppData } from './app-data.ts';

const bytes = (...values: number[]) => new Uint8Array(values);
const project = (files: Record<string, string>) => new Map(Object.entries(files));

test('each server starts with what the last one left, unless the project’s own file has changed', () => {
  const [data, first] = [new AppData(), project({ 'seed.json': 'a', 'old.txt': 'a' })];
  const { keep } = data.forServer(first, first);
  keep(new Map([['brief.tmp', bytes(0)]]));
  keep(new Map(Object.entries({ 'seed.json': bytes(1), 'old.txt': null, 'upload.png': bytes(2) })));
  const second = data.forServer(first, first);
  expect(Object.fromEntries(second.files)).toEqual({ 'seed.json': bytes(1), 'upload.png': bytes(2) });

  second.keep(new Map([['upload.png', null]]));
  const edited = project({ 'seed.json': 'b', 'old.txt': 'a' });
  expect(Object.fromEntries(data.forServer(edited, edited).files)).toEqual({ 'seed.json': 'b' });
});
