// These tests are model-written. They cover release, grades, undo and persistence.
import { expect, test } from 'vitest';
import {
  addRack,
  addWheel,
  button,
  careDue,
  message,
  on,
  order,
  passDays,
  press,
  reload,
  removeRack,
  rows,
  start,
  startWith,
  status,
  tendDays,
  used,
  weigh,
  weighAndRelease,
  wheel,
} from './support.tsx';

test('release needs a ripe wheel with no care due that was weighed today', () => {
  startWith('Bloomy', 'Bloomy');
  tendDays(2);
  passDays(1);
  on('B-1', 'Release');
  expect(message()).toBe('Wheel is not ripe');
  weigh('B-1', '1.95');
  passDays(1);
  on('B-1', 'Release');
  expect(message()).toBe('Care is due');
  on('B-1', 'Turn');
  on('B-1', 'Release');
  expect(message()).toBe('Weigh the wheel today');
  weighAndRelease('B-1', '1.95');
  expect(rows('Released')).toEqual([['B-1', '5', '1.95 kg', 'A']]);
  expect([order('Wheels'), used('Soft'), status('Yield')]).toEqual([['B-2'], '1 / 8', '1 released, 1.95 kg']);
});

test('quarantine and watch block release first and a past watch costs no grade', () => {
  startWith('Bloomy', 'Bloomy');
  tendDays(2);
  on('B-1', 'Quarantine');
  on('B-1', 'Release');
  expect(message()).toBe('Wheel is in quarantine');
  on('B-2', 'Release');
  expect(message()).toBe('Wheel is on watch');
  tendDays(2);
  weighAndRelease('B-2', '2');
  expect(message()).toBe('Wheel is on watch');
  passDays(1);
  weighAndRelease('B-2', '2');
  expect(rows('Released')).toEqual([['B-2', '6', '2.00 kg', 'A']]);
});

test('the grade compares the loss as shown with the limit of the style', () => {
  startWith();
  for (const style of ['Washed', 'Washed', 'Alpine', 'Alpine']) addWheel(style, '10');
  tendDays(12);
  weighAndRelease('W-1', '8.796');
  weighAndRelease('W-2', '8.795');
  weighAndRelease('A-1', '8.496');
  weighAndRelease('A-2', '8.495');
  expect(rows('Released').map((row) => `${row[0]} ${row[3]}`)).toEqual(['W-1 A', 'A-1 A', 'W-2 B', 'A-2 B']);
});

test('marks and quarantine and loss each cost one letter', () => {
  startWith('Bloomy', 'Bloomy', 'Bloomy', 'Bloomy');
  passDays(4);
  on('B-1', 'Quarantine');
  passDays(2);
  on('B-2', 'Turn');
  passDays(4);
  press('Do round');
  for (const id of ['B-1', 'B-3', 'B-4']) on(id, 'Clear');
  weighAndRelease('B-4', '1.799');
  weighAndRelease('B-3', '1.8');
  weighAndRelease('B-2', '1.9');
  weighAndRelease('B-1', '1.95');
  expect(rows('Released').map((row) => `${row[0]} ${row[3]}`)).toEqual(['B-1 B', 'B-2 B', 'B-3 C', 'B-4 D']);
});

test('released wheels are ordered by grade and then exact weight and then latest release', () => {
  startWith('Bloomy', 'Bloomy', 'Bloomy', 'Bloomy');
  addWheel('Bloomy', '9');
  tendDays(4);
  weighAndRelease('B-4', '1.902');
  weighAndRelease('B-1', '1.901');
  weighAndRelease('B-3', '1.901');
  weighAndRelease('B-2', '1.901');
  weighAndRelease('B-5', '5');
  expect(order('Released')).toEqual(['B-4', 'B-2', 'B-3', 'B-1', 'B-5']);
  expect(status('Yield')).toBe('5 released, 12.61 kg');
});

test('the number of a released wheel is not reused even after a reload', () => {
  startWith('Bloomy');
  tendDays(4);
  weighAndRelease('B-1', '1.9');
  reload();
  addWheel('Bloomy');
  expect(order('Wheels')).toEqual(['B-2']);
  expect(rows('Released')).toEqual([['B-1', '5', '1.90 kg', 'A']]);
});

test('undo restores the id counter and a new action discards redo', () => {
  startWith('Bloomy', 'Bloomy');
  press('Undo');
  expect(button('Redo')).toBeEnabled();
  addWheel('Bloomy', '3');
  expect(order('Wheels')).toEqual(['B-1', 'B-2']);
  expect(wheel('B-2').weight).toBe('3.00 kg');
  expect(button('Redo')).toBeDisabled();
});

test('a refusal leaves both histories alone and undo and redo remove its message', () => {
  start();
  expect(button('Undo')).toBeDisabled();
  passDays(2);
  press('Do round');
  expect(message()).toBe('Nothing can be done');
  press('Undo');
  expect([status('Today'), message()]).toEqual(['Day 2', '']);
  addRack('', 'Dry', 3);
  expect(message()).toBe('Name is required');
  press('Redo');
  expect([status('Today'), message()]).toEqual(['Day 3', '']);
});

test('undo goes back ten actions and redo comes all the way forward', () => {
  start();
  passDays(13);
  press('Undo', 10);
  expect(status('Today')).toBe('Day 4');
  expect(button('Undo')).toBeDisabled();
  press('Redo', 10);
  expect(status('Today')).toBe('Day 14');
  expect(button('Redo')).toBeDisabled();
});

test('one undo takes back a whole round or a day with its automatic quarantine', () => {
  startWith('Bloomy');
  passDays(4);
  addWheel('Bloomy');
  passDays(2);
  const snapshot = (): unknown[] => [status('Today'), status('Effort'), rows('Racks'), rows('Wheels'), careDue()];
  const before = snapshot();
  press('Do round');
  expect(status('Effort')).toBe('8 left');
  press('Undo');
  expect(snapshot()).toEqual(before);
  passDays(1);
  expect([wheel('B-1').status, wheel('B-2').status]).toEqual(['Quarantined', 'Watch']);
  press('Undo');
  expect(snapshot()).toEqual(before);
});

test('undoing the removal of a rack restores its wheels and its seniority', () => {
  start();
  addRack('Zed', 'Dry', 6);
  addRack('Abe', 'Dry', 3);
  addWheel('Alpine');
  addRack('Mid', 'Dry', 6);
  removeRack('Abe');
  expect(wheel('A-1').rack).toBe('Zed');
  press('Undo');
  removeRack('Zed');
  press('Undo');
  addWheel('Alpine');
  expect([wheel('A-1').rack, wheel('A-2').rack]).toEqual(['Abe', 'Zed']);
});

test('a reload keeps effort and care and watch and weighings but not the message', () => {
  startWith('Bloomy', 'Bloomy', 'Washed');
  weigh('W-1', '1.9');
  passDays(3);
  on('B-1', 'Quarantine');
  on('W-1', 'Turn');
  weigh('W-1', '1.5');
  on('W-1', 'Turn');
  expect(message()).toBe('Not due');
  reload();
  expect([status('Today'), status('Effort'), message(), wheel('B-2').status]).toEqual(['Day 4', '8 left', '', 'Watch']);
  expect(careDue()).toEqual(['B-2 Turn (1 day late)', 'W-1 Wash (due today)']);
  weigh('W-1', '1.8');
  weigh('W-1', '1.95');
  expect([message(), wheel('W-1').weight]).toEqual(['Weight cannot rise', '1.80 kg']);
  on('B-1', 'Clear');
  expect(message()).toBe('Cannot clear before day 7');
});

test('both histories survive a reload', () => {
  start();
  addRack('Damp', 'Humid', 4);
  addWheel('Bloomy');
  passDays(1);
  press('Undo');
  reload();
  expect(status('Today')).toBe('Day 1');
  press('Redo');
  expect(wheel('B-1').age).toBe('1');
  press('Undo', 3);
  expect([rows('Racks'), rows('Wheels')]).toEqual([[], []]);
  expect(button('Undo')).toBeDisabled();
});

test('stored data that is not JSON gives a fresh cave that works', () => {
  startWith('Bloomy');
  passDays(1);
  reload(() => {
    const keys = Array.from({ length: localStorage.length }, (_, index) => localStorage.key(index) ?? '');
    for (const key of keys) localStorage.setItem(key, '{not json');
  });
  expect([status('Today'), rows('Racks'), rows('Wheels')]).toEqual(['Day 1', [], []]);
  addRack('Damp', 'Humid', 4);
  reload();
  expect(order('Racks')).toEqual(['Damp']);
});
