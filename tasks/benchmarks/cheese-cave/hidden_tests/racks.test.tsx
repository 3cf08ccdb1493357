// These tests are model-written. They cover racks, placing and moving wheels, and weights.
import { expect, test } from 'vitest';
import {
  addRack,
  addWheel,
  addWheels,
  button,
  careDue,
  choose,
  headers,
  message,
  move,
  on,
  options,
  order,
  passDays,
  press,
  removeRack,
  rows,
  start,
  startWith,
  status,
  tendDays,
  textbox,
  used,
  weigh,
  weighAndRelease,
  wheel,
} from './support.tsx';

test('a new cave is empty on day 1', () => {
  start();
  expect([status('Today'), status('Effort'), status('Yield')]).toEqual(['Day 1', '10 left', '0 released, 0.00 kg']);
  expect(headers('Racks')).toEqual(['Rack', 'Climate', 'Used']);
  expect(headers('Wheels')).toEqual(['Wheel', 'Rack', 'Age', 'Weight', 'Loss', 'Marks', 'Status']);
  expect(headers('Released')).toEqual(['Wheel', 'Day', 'Weight', 'Grade']);
  expect([rows('Racks'), rows('Wheels'), rows('Released'), careDue()]).toEqual([[], [], [], []]);
  expect(message()).toBe('');
});

test('racks are listed by climate and then by name ignoring case', () => {
  start();
  addRack('Attic', 'Isolation', 1);
  addRack('Cellar', 'Humid', 12);
  addRack('Arch', 'Dry', ' 6 ');
  addRack('  bay ', 'Humid', 3);
  expect(rows('Racks')).toEqual([
    ['bay', 'Humid', '0 / 3'],
    ['Cellar', 'Humid', '0 / 12'],
    ['Arch', 'Dry', '0 / 6'],
    ['Attic', 'Isolation', '0 / 1'],
  ]);
});

test('a bad rack gets the first refusal that applies', () => {
  start();
  addRack('North', 'Humid', 4);
  addRack('  ', 'Dry', 0);
  expect(message()).toBe('Name is required');
  addRack(' nORTH ', 'Dry', 0);
  expect(message()).toBe('Name is taken');
  for (const slots of ['0', '13', '2.5', '1e1', '']) {
    addRack('South', 'Dry', slots);
    expect(message(), slots).toBe('Slots must be 1 to 12');
  }
  expect(order('Racks')).toEqual(['North']);
});

test('a refusal keeps the typed text and a success empties it and removes the message', () => {
  start();
  addWheel('Bloomy', '2.5');
  expect(message()).toBe('No rack has room');
  expect(textbox('Start weight')).toHaveValue('2.5');
  addRack('North', 'Humid', 40);
  expect(textbox('Rack name')).toHaveValue('North');
  expect(textbox('Slots')).toHaveValue('40');
  addRack('North', 'Humid', 4);
  expect(message()).toBe('');
  expect(textbox('Rack name')).toHaveValue('');
  expect(textbox('Slots')).toHaveValue('');
  addWheel('Bloomy', '2.5');
  expect(textbox('Start weight')).toHaveValue('');
  weigh('B-1', '3');
  expect(textbox('New weight')).toHaveValue('3');
  weigh('B-1', '2');
  expect(textbox('New weight')).toHaveValue('');
  expect(message()).toBe('');
});

test('a bad start weight is refused before room is looked for', () => {
  start();
  for (const weight of ['', '0.099', '50.001', '1.2345', '1,5', '1e1', '-2', '.5', '2.', '2 kg']) {
    addWheel('Alpine', weight);
    expect(message(), weight).toBe('Invalid weight');
  }
  addWheel('Alpine', '50');
  expect(message()).toBe('No rack has room');
});

test('weights are shown with two decimals and exact halves round up', () => {
  startWith();
  for (const weight of ['0.1', ' 50 ', '1.005', '1.004', '8.995', '1.255']) addWheel('Bloomy', weight);
  expect(rows('Wheels').map((row) => row[3])).toEqual([
    '0.10 kg',
    '50.00 kg',
    '1.01 kg',
    '1.00 kg',
    '9.00 kg',
    '1.26 kg',
  ]);
});

test('ids count per style and a refused wheel takes no number', () => {
  start();
  addRack('Damp', 'Humid', 4);
  addWheels('Bloomy', 'Alpine');
  expect(message()).toBe('No rack has room');
  addRack('Airy', 'Dry', 7);
  addWheels('Alpine', 'Bloomy');
  expect(rows('Wheels')).toEqual([
    ['B-1', 'Damp', '0', '2.00 kg', '0.0%', '0', 'Ageing'],
    ['B-2', 'Damp', '0', '2.00 kg', '0.0%', '0', 'Ageing'],
    ['A-1', 'Airy', '0', '2.00 kg', '0.0%', '0', 'Ageing'],
  ]);
  expect([used('Damp'), used('Airy')]).toEqual(['2 / 4', '3 / 7']);
});

test('a wheel goes to the tightest rack that fits and to the earliest added on a tie', () => {
  start();
  addRack('Big', 'Dry', 9);
  addRack('Tiny', 'Dry', 2);
  addRack('Zed', 'Dry', 4);
  addRack('Abe', 'Dry', 4);
  addWheels('Alpine', 'Alpine', 'Alpine');
  addRack('Late', 'Dry', 7);
  addWheel('Alpine');
  expect(rows('Wheels').map((row) => row[1])).toEqual(['Zed', 'Abe', 'Big', 'Big']);
});

test('bloomy and washed wheels share a humid rack only one after the other', () => {
  start();
  addRack('One', 'Humid', 4);
  addRack('Sick', 'Isolation', 6);
  addWheels('Bloomy', 'Washed');
  expect(message()).toBe('No rack has room');
  on('B-1', 'Quarantine');
  addWheels('Washed', 'Bloomy');
  expect(message()).toBe('No rack has room');
  expect(wheel('W-1').rack).toBe('One');
  on('W-1', 'Quarantine');
  expect([used('One'), used('Sick')]).toEqual(['0 / 4', '3 / 6']);
});

test('wheels are ordered by days left to ripen and then by arrival', () => {
  startWith('Alpine', 'Washed');
  tendDays(2);
  addWheel('Bloomy');
  expect(order('Wheels')).toEqual(['W-1', 'B-1', 'A-1']);
  tendDays(1);
  addWheels('Washed', 'Bloomy');
  expect(order('Wheels')).toEqual(['W-1', 'B-1', 'B-2', 'A-1', 'W-2']);
});

test('ripe wheels keep arrival order and quarantined wheels come last', () => {
  startWith('Washed', 'Bloomy', 'Alpine', 'Bloomy');
  tendDays(6);
  expect(order('Wheels')).toEqual(['W-1', 'B-1', 'B-2', 'A-1']);
  on('A-1', 'Quarantine');
  on('B-2', 'Quarantine');
  addWheel('Alpine');
  expect(order('Wheels')).toEqual(['W-1', 'B-1', 'A-2', 'B-2', 'A-1']);
});

test('buttons are disabled only while a select that they need is empty', () => {
  const wheelButtons = ['Move', 'Turn', 'Wash', 'Weigh', 'Quarantine', 'Clear', 'Release'];
  start();
  for (const name of [...wheelButtons, 'Remove rack']) expect(button(name)).toBeDisabled();
  addRack('Damp', 'Humid', 4);
  expect(button('Remove rack')).toBeEnabled();
  for (const name of wheelButtons) expect(button(name)).toBeDisabled();
  addWheel('Bloomy');
  for (const name of wheelButtons) expect(button(name)).toBeEnabled();
  press('Move');
  expect(message()).toBe('Already there');
});

test('buttons act on what the selects show after the chosen wheel and rack are gone', () => {
  start();
  addRack('Damp', 'Humid', 4);
  addRack('Spare', 'Dry', 4);
  addWheel('Bloomy');
  tendDays(4);
  addWheel('Bloomy');
  weighAndRelease('B-1', '2');
  expect(options('Wheel')).toEqual(['B-2']);
  press('Release');
  expect(message()).toBe('Wheel is not ripe');
  choose('Rack', 'Spare');
  press('Remove rack');
  expect(options('Rack')).toEqual(['Damp']);
  press('Move');
  expect(message()).toBe('Already there');
});

test('a move gets the first refusal that applies or shifts the slots', () => {
  start();
  addRack('One', 'Humid', 1);
  addRack('Two', 'Humid', 2);
  addRack('Airy', 'Dry', 1);
  addWheels('Bloomy', 'Washed');
  addRack('Slim', 'Humid', 1);
  move('W-1', 'Two');
  expect(message()).toBe('Already there');
  move('W-1', 'Airy');
  expect(message()).toBe('Wrong climate');
  move('W-1', 'One');
  expect(message()).toBe('Styles cannot mix');
  move('W-1', 'Slim');
  expect(message()).toBe('Not enough room');
  move('B-1', 'Slim');
  expect([wheel('B-1').rack, used('One'), used('Slim'), status('Effort')]).toEqual([
    'Slim',
    '0 / 1',
    '1 / 1',
    '10 left',
  ]);
});

test('removing a rack places its wheels one by one in arrival order and frees its name', () => {
  start();
  addRack('Old', 'Humid', 3);
  addWheels('Bloomy', 'Bloomy', 'Bloomy');
  addRack('Wide', 'Humid', 5);
  addRack('Slim', 'Humid', 2);
  removeRack('Old');
  expect(rows('Wheels').map((row) => row[1])).toEqual(['Slim', 'Slim', 'Wide']);
  addRack('old', 'Dry', 3);
  expect(rows('Racks')).toEqual([
    ['Slim', 'Humid', '2 / 2'],
    ['Wide', 'Humid', '1 / 5'],
    ['old', 'Dry', '0 / 3'],
  ]);
});

test('removing a rack is refused whole when one wheel would be left over', () => {
  start();
  addRack('Old', 'Humid', 4);
  addWheels('Washed', 'Washed');
  addRack('Soft', 'Humid', 6);
  addWheel('Bloomy');
  addRack('Slim', 'Humid', 3);
  removeRack('Old');
  expect(message()).toBe('No rack has room');
  expect([used('Old'), used('Slim'), used('Soft')]).toEqual(['4 / 4', '0 / 3', '1 / 6']);
});

test('removing an isolation rack places the largest wheels first', () => {
  startWith('Bloomy', 'Washed', 'Alpine');
  for (const id of ['B-1', 'W-1', 'A-1']) on(id, 'Quarantine');
  addRack('East', 'Isolation', 3);
  addRack('West', 'Isolation', 3);
  removeRack('Sick');
  expect([wheel('A-1').rack, wheel('W-1').rack, wheel('B-1').rack]).toEqual(['East', 'West', 'West']);
  expect(wheel('B-1').status).toBe('Quarantined');
});

test('loss comes from exact weights and exact halves round up', () => {
  startWith('Bloomy');
  weigh('B-1', '1.999');
  expect(wheel('B-1')).toMatchObject({ weight: '2.00 kg', loss: '0.1%' });
  weigh('B-1', '1.977');
  expect(wheel('B-1')).toMatchObject({ weight: '1.98 kg', loss: '1.2%' });
  weigh('B-1', '1.971');
  expect(wheel('B-1').loss).toBe('1.5%');
  passDays(1);
  weigh('B-1', '1.005');
  expect(wheel('B-1')).toMatchObject({ weight: '1.01 kg', loss: '49.8%' });
});

test('a weight can be corrected upwards only as far as that of an earlier day', () => {
  startWith('Alpine');
  weigh('A-1', '60');
  expect(message()).toBe('Invalid weight');
  weigh('A-1', '2.001');
  expect(message()).toBe('Weight cannot rise');
  weigh('A-1', '1.5');
  weigh('A-1', '1.9');
  passDays(2);
  weigh('A-1', '1.2');
  weigh('A-1', '1.3');
  weigh('A-1', '1.901');
  expect(message()).toBe('Weight cannot rise');
  expect(wheel('A-1').weight).toBe('1.30 kg');
  weigh('A-1', '1.9');
  expect(wheel('A-1')).toMatchObject({ weight: '1.90 kg', loss: '5.0%' });
});
