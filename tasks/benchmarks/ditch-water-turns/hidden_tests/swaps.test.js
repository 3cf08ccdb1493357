// This file is model-written.
import { test } from 'node:test';
import { at, ditch, has, ok, refused, suspend } from './support.js';

test('a swap moves members, charges and later strikes', async () => {
  const d = await ditch();
  await d.book(1, 1, '02 08:00', 100);
  await d.book(2, 2, '03 01:00');
  const { first, second } = await ok(d.swap(2, 1));
  has(first, { id: 2, memberId: 1, gateId: 2, start: at('03 01:00'), charge: 45, status: 'booked' });
  has(second, { id: 1, memberId: 2, gateId: 1, charge: 100 });
  d.clock('02 12:00');
  has(await d.row(1), { charged: 45, strikes: 0 });
  has(await d.row(2), { charged: 100, strikes: 1 });
});

test('the first swap refusals come in their stated order', async () => {
  const d = await ditch();
  await d.july();
  await d.book(1, 1, '01 00:30');
  await d.book(1, 1, '05 08:00');
  await d.book(1, 1, '07-05 08:00');
  await d.book(2, 1, '07-06 08:00');
  await ok(d.cancel(2));
  await refused(d.swap(1, 2), 'not_booked');
  await refused(d.swap(1, 3), 'same_member');
  await refused(d.swap(1, 4), 'different_seasons');
});

test('a swap needs a full hour of notice', async () => {
  const d = await ditch();
  await d.book(1, 1, '05 08:00');
  await d.book(2, 1, '02 08:00');
  d.clock('02 07:00');
  await ok(d.swap(1, 2));
  d.clock('02 07:00', 1);
  await refused(d.swap(1, 2), 'too_late');
  await refused(d.swap(2, 1), 'too_late');
});

test('suspension on either side bars a swap', async () => {
  const d = await ditch();
  await d.book(1, 1, '10 08:00');
  await d.book(2, 1, '11 08:00');
  await suspend(d, 2);
  await refused(d.swap(1, 2), 'suspended');
  await refused(d.swap(2, 1), 'suspended');
});

test('what a member gives up in a swap no longer counts against them', async () => {
  const d = await ditch({ draws: [5, 5], pool: 1080 });
  await d.book(1, 1, '02 08:00', 360);
  await d.book(2, 2, '02 09:00', 300);
  has((await ok(d.swap(1, 2))).first, { memberId: 2 });
  has(await d.row(2), { balance: 0 });
});

test('a swap that would need a flush is refused and changes nothing', async () => {
  const d = await ditch({ flush: 15 });
  await d.book(1, 1, '02 08:00');
  await d.book(1, 1, '02 09:00');
  await d.book(2, 2, '03 08:00', 30);
  await refused(d.swap(3, 2), 'gate_busy');
  has(await d.turn(2), { memberId: 1 });
  has(await d.turn(3), { memberId: 2 });
  has(await d.row(1), { charged: 120 });
});

test('each swap code is checked on both sides before the next', async () => {
  const d = await ditch({ flush: 15 });
  await d.book(1, 1, '02 08:00');
  await d.book(1, 1, '02 09:00');
  await d.book(2, 2, '03 08:00');
  await d.book(1, 3, '03 08:30');
  await refused(d.swap(2, 3), 'member_busy');
  await refused(d.swap(3, 2), 'member_busy');
});

test('a swap respects the daily limit and then the balance', async () => {
  const d = await ditch({ pool: 1500 });
  await d.book(1, 1, '02 06:00', 360);
  await d.book(1, 1, '03 08:00');
  await d.book(2, 2, '02 13:00', 200);
  await d.book(3, 2, '04 13:00', 145);
  await refused(d.swap(2, 3), 'daily_limit');
  await refused(d.swap(2, 4), 'insufficient_balance');
  await refused(d.swap(4, 2), 'insufficient_balance');
});

test('a member in debt may swap so long as the balance does not fall', async () => {
  const d = await ditch({ pool: 360 });
  await d.book(1, 1, '01 08:00');
  await d.book(1, 1, '05 08:00');
  await d.book(2, 1, '06 08:00');
  await d.book(3, 1, '07 08:00', 50);
  d.clock('02 00:00');
  await ok(d.swap(2, 3));
  await ok(d.swap(3, 4));
  has(await d.row(1), { balance: -20 });
  await refused(d.swap(4, 2), 'insufficient_balance');
});
