// These tests are model-written. They cover care, effort, marks and quarantine.
import { expect, test } from 'vitest';
import {
  addRack,
  addWheel,
  addWheels,
  careDue,
  message,
  move,
  on,
  passDays,
  press,
  removeRack,
  start,
  startWith,
  status,
  tendDays,
  used,
  weigh,
  wheel,
} from './support.tsx';

test('care is listed by lateness and then washes first and then by arrival', () => {
  startWith('Alpine', 'Washed', 'Bloomy');
  passDays(1);
  expect(careDue()).toEqual([]);
  passDays(1);
  expect(careDue()).toEqual(['W-1 Turn (due today)', 'B-1 Turn (due today)']);
  passDays(1);
  expect(careDue()).toEqual([
    'W-1 Turn (1 day late)',
    'B-1 Turn (1 day late)',
    'W-1 Wash (due today)',
    'A-1 Turn (due today)',
  ]);
  passDays(2);
  expect(careDue()).toEqual([
    'W-1 Turn (3 days late)',
    'B-1 Turn (3 days late)',
    'W-1 Wash (2 days late)',
    'A-1 Turn (2 days late)',
    'A-1 Wash (due today)',
  ]);
});

test('a late wash counts as a turn and both intervals run from that day', () => {
  startWith('Washed');
  passDays(4);
  on('W-1', 'Wash');
  expect([careDue(), status('Effort')]).toEqual([[], '6 left']);
  passDays(1);
  expect([careDue(), status('Effort')]).toEqual([[], '10 left']);
  passDays(2);
  expect(careDue()).toEqual(['W-1 Turn (1 day late)', 'W-1 Wash (due today)']);
});

test('the turn interval doubles only after a turn of a wheel that is already ripe', () => {
  startWith('Bloomy');
  passDays(3);
  on('B-1', 'Turn');
  expect(wheel('B-1')).toMatchObject({ age: '3', status: 'Ageing' });
  passDays(1);
  expect(wheel('B-1')).toMatchObject({ age: '4', status: 'Ripe' });
  passDays(1);
  expect(careDue()).toEqual(['B-1 Turn (due today)']);
  on('B-1', 'Turn');
  passDays(3);
  expect(careDue()).toEqual([]);
  passDays(1);
  expect(careDue()).toEqual(['B-1 Turn (due today)']);
});

test('washing a ripe wheel doubles its turn interval but not its wash interval', () => {
  startWith('Washed');
  tendDays(6);
  passDays(3);
  expect(careDue()).toEqual(['W-1 Wash (due today)']);
  passDays(1);
  expect(careDue()).toEqual(['W-1 Wash (1 day late)', 'W-1 Turn (due today)']);
});

test('care is refused in quarantine and when not due and beyond the effort left', () => {
  startWith('Alpine', 'Alpine', 'Bloomy', 'Washed');
  passDays(5);
  on('W-1', 'Quarantine');
  on('A-1', 'Wash');
  on('A-2', 'Wash');
  expect([message(), status('Effort')]).toEqual(['Not enough effort', '4 left']);
  on('A-2', 'Turn');
  on('B-1', 'Wash');
  expect(message()).toBe('Not due');
  on('W-1', 'Turn');
  expect(message()).toBe('Wheel is in quarantine');
  on('A-1', 'Turn');
  expect(message()).toBe('Not due');
  on('B-1', 'Turn');
  expect([careDue(), status('Effort')]).toEqual([['A-2 Wash (due today)'], '0 left']);
});

test('a round skips what it cannot afford and goes on down the list', () => {
  startWith('Alpine', 'Alpine', 'Alpine', 'Alpine');
  passDays(1);
  addWheel('Bloomy');
  passDays(2);
  press('Do round');
  expect([careDue(), status('Effort'), message()]).toEqual([['A-4 Turn (due today)'], '0 left', '']);
  press('Do round');
  expect(message()).toBe('Nothing can be done');
});

test('a round does not pay for a turn that its own wash has settled', () => {
  startWith('Washed');
  passDays(2);
  on('W-1', 'Turn');
  passDays(2);
  expect(careDue()).toEqual(['W-1 Wash (1 day late)', 'W-1 Turn (due today)']);
  press('Do round');
  expect([careDue(), status('Effort')]).toEqual([[], '6 left']);
  press('Do round');
  expect(message()).toBe('Nothing can be done');
});

test('a round pays for a turn that is listed before the wash of the same wheel', () => {
  startWith('Washed', 'Washed');
  passDays(3);
  press('Do round');
  expect([careDue(), status('Effort')]).toEqual([['W-2 Wash (due today)'], '2 left']);
});

test('a wheel gets one mark for each day that ends with care two days late', () => {
  startWith('Washed');
  passDays(4);
  expect(wheel('W-1').marks).toBe('0');
  passDays(1);
  expect(wheel('W-1').marks).toBe('1');
  passDays(1);
  expect(wheel('W-1').marks).toBe('2');
  on('W-1', 'Wash');
  passDays(1);
  expect(wheel('W-1')).toMatchObject({ marks: '2', status: 'Ripe' });
});

test('a quarantined wheel does not age or need care but can be weighed', () => {
  startWith('Washed');
  passDays(4);
  on('W-1', 'Quarantine');
  expect(careDue()).toEqual([]);
  passDays(4);
  weigh('W-1', '1.5');
  expect(careDue()).toEqual([]);
  expect(wheel('W-1')).toEqual({
    rack: 'Sick',
    age: '4',
    weight: '1.50 kg',
    loss: '25.0%',
    marks: '0',
    status: 'Quarantined',
  });
  on('W-1', 'Quarantine');
  expect(message()).toBe('Wheel is in quarantine');
});

test('a quarantine without room is refused and puts nobody on watch', () => {
  start();
  addRack('Airy', 'Dry', 6);
  addRack('Sick', 'Isolation', 2);
  addWheels('Alpine', 'Alpine');
  on('A-1', 'Quarantine');
  expect(message()).toBe('No rack has room');
  expect([wheel('A-1').rack, wheel('A-1').status, wheel('A-2').status]).toEqual(['Airy', 'Ageing', 'Ageing']);
});

test('a watch follows the wheel for three days and spares newcomers and other racks', () => {
  startWith('Bloomy', 'Bloomy', 'Alpine');
  on('B-1', 'Quarantine');
  addWheel('Bloomy');
  move('B-2', 'Smear');
  expect(['B-2', 'B-3', 'A-1'].map((id) => wheel(id).status)).toEqual(['Watch', 'Ageing', 'Ageing']);
  passDays(2);
  expect(wheel('B-2')).toMatchObject({ rack: 'Smear', age: '2', status: 'Watch' });
  expect(careDue()).toEqual(['B-2 Turn (due today)', 'B-3 Turn (due today)']);
  passDays(1);
  expect(wheel('B-2').status).toBe('Ageing');
});

test('a second quarantine restarts a watch and a turn on watch still counts as ripe', () => {
  startWith('Bloomy', 'Bloomy', 'Bloomy');
  tendDays(2);
  on('B-1', 'Quarantine');
  passDays(2);
  on('B-2', 'Quarantine');
  on('B-3', 'Turn');
  passDays(2);
  expect([wheel('B-3').status, careDue()]).toEqual(['Watch', []]);
  passDays(1);
  expect(wheel('B-3').status).toBe('Ripe');
});

test('the third mark quarantines a wheel on the new day after it has aged', () => {
  startWith('Bloomy');
  passDays(6);
  addWheel('Bloomy');
  expect(wheel('B-1')).toMatchObject({ marks: '2', status: 'Ripe' });
  passDays(1);
  expect(wheel('B-1')).toMatchObject({ rack: 'Sick', age: '7', marks: '3', status: 'Quarantined' });
  passDays(2);
  expect(wheel('B-2').status).toBe('Watch');
  on('B-1', 'Clear');
  expect(message()).toBe('Cannot clear before day 11');
});

test('automatic quarantines go in arrival order and one without room waits for its next mark', () => {
  start();
  addRack('One', 'Humid', 2);
  addRack('Two', 'Humid', 2);
  addRack('Sick', 'Isolation', 2);
  addWheels('Washed', 'Bloomy');
  passDays(6);
  addWheel('Bloomy');
  passDays(1);
  expect([wheel('W-1').status, wheel('B-2').status, message()]).toEqual(['Quarantined', 'Ageing', '']);
  expect(wheel('B-1')).toMatchObject({ rack: 'Two', marks: '3', status: 'Ripe' });
  addRack('Annex', 'Isolation', 2);
  expect(wheel('B-1').rack).toBe('Two');
  passDays(1);
  expect(wheel('B-1')).toMatchObject({ rack: 'Annex', marks: '4', status: 'Quarantined' });
});

test('a cleared ripe wheel keeps its marks and stays out until it gets another', () => {
  startWith('Bloomy');
  passDays(10);
  on('B-1', 'Clear');
  passDays(4);
  expect(wheel('B-1')).toMatchObject({ rack: 'Soft', age: '11', marks: '3', status: 'Ripe' });
  expect(careDue()).toEqual(['B-1 Turn (due today)']);
  passDays(3);
  expect(wheel('B-1')).toMatchObject({ marks: '4', status: 'Quarantined' });
  on('B-1', 'Clear');
  expect(message()).toBe('Cannot clear before day 21');
});

test('a wheel moved within isolation is cleared to its old rack with fresh care intervals', () => {
  startWith('Washed');
  on('W-1', 'Clear');
  expect(message()).toBe('Wheel is not in quarantine');
  addRack('Annex', 'Isolation', 2);
  addRack('Snug', 'Humid', 2);
  move('W-1', 'Annex');
  expect(message()).toBe('Wrong climate');
  on('W-1', 'Quarantine');
  expect(wheel('W-1').rack).toBe('Annex');
  passDays(2);
  move('W-1', 'Snug');
  expect(message()).toBe('Wrong climate');
  move('W-1', 'Sick');
  expect(used('Sick')).toBe('2 / 12');
  passDays(1);
  on('W-1', 'Clear');
  expect([wheel('W-1').rack, careDue(), status('Effort')]).toEqual(['Soft', [], '10 left']);
  passDays(3);
  expect(careDue()).toEqual(['W-1 Turn (1 day late)', 'W-1 Wash (due today)']);
});

test('a cleared wheel is placed anew when its old rack is gone or holds the other style', () => {
  start();
  addRack('One', 'Humid', 6);
  addRack('Airy', 'Dry', 3);
  addRack('Sick', 'Isolation', 6);
  addWheels('Bloomy', 'Alpine');
  on('B-1', 'Quarantine');
  on('A-1', 'Quarantine');
  addWheel('Washed');
  removeRack('Airy');
  on('B-1', 'Clear');
  expect(message()).toBe('Cannot clear before day 4');
  passDays(3);
  on('B-1', 'Clear');
  expect([message(), wheel('B-1').status]).toEqual(['No rack has room', 'Quarantined']);
  addRack('Two', 'Humid', 9);
  addRack('Loft', 'Dry', 9);
  on('B-1', 'Clear');
  on('A-1', 'Clear');
  expect(wheel('B-1')).toMatchObject({ rack: 'Two', status: 'Ageing' });
  expect(wheel('A-1')).toMatchObject({ rack: 'Loft', status: 'Ageing' });
});
