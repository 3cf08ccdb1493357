// This file is model-written.
import { test } from 'node:test';
import { at, ditch, has, invalid, ok, refused, suspend } from './support.js';

test('a booking returns the whole turn and is charged', async () => {
  const d = await ditch();
  const turn = {
    id: 1,
    memberId: 2,
    gateId: 3,
    seasonId: 1,
    start: at('02 08:07'),
    end: at('02 09:37'),
    minutes: 90,
    status: 'booked',
    charge: 90,
    promoted: false,
  };
  has(await d.book(2, 3, '02 08:07', 90), turn);
  has(await d.turn(1), turn);
  has(await d.row(2), { charged: 90, balance: 910 });
});

test('booked minutes are multiples of five within range', async () => {
  const d = await ditch();
  for (const minutes of [10, 365, 62, '60']) await invalid(d.tryBook(1, 1, '02 08:00', minutes));
  has(await d.book(1, 1, '02 08:00', 360), { id: 1 });
});

test('night minutes are cheaper and the sum is rounded up once', async () => {
  const d = await ditch();
  has(await d.book(1, 1, '02 21:50', 25), { charge: 22 });
  has(await d.book(1, 1, '04 05:53', 20), { charge: 19 });
  has(await d.book(1, 1, '05 23:59', 20), { charge: 15 });
});

test('a turn lies ahead and wholly inside one season', async () => {
  const d = await ditch();
  await d.july();
  await refused(d.tryBook(1, 1, '01 00:00'), 'too_late');
  await refused(d.tryBook(1, 1, '05-20 08:00'), 'too_late');
  await refused(d.tryBook(1, 1, '30 23:30'), 'out_of_season');
  has(await d.book(1, 1, '30 23:00'), { seasonId: 1 });
  has(await d.book(1, 1, '07-01 00:00'), { seasonId: 2 });
});

test('flush time separates different members on both sides', async () => {
  const d = await ditch({ flush: 20 });
  await d.book(1, 1, '02 10:00');
  await refused(d.tryBook(2, 1, '02 11:19'), 'gate_busy');
  await refused(d.tryBook(2, 1, '02 08:41'), 'gate_busy');
  await d.book(2, 1, '02 11:20');
  await d.book(2, 1, '02 08:40');
  await d.book(3, 2, '02 11:00');
});

test('one member needs no flush but cannot overlap at any gate', async () => {
  const d = await ditch({ flush: 20 });
  await d.book(1, 1, '02 10:00');
  await d.book(1, 1, '02 11:00');
  await refused(d.tryBook(1, 2, '02 11:59'), 'member_busy');
  await refused(d.tryBook(1, 1, '02 10:30'), 'member_busy');
});

test('capacity is judged at each instant', async () => {
  const d = await ditch({ shares: [1, 1, 1, 1], draws: [6, 6, 4, 1] });
  await d.book(1, 1, '02 08:00');
  await d.book(2, 2, '02 09:00');
  await d.book(3, 3, '02 07:00', 240);
  await refused(d.tryBook(4, 4, '02 07:30', 180), 'over_capacity');
  await d.book(4, 4, '02 10:00');
});

test('the daily limit splits at midnight and counts clock minutes', async () => {
  const d = await ditch({ pool: 9000 });
  await d.book(1, 1, '02 22:00', 360);
  await d.book(1, 1, '02 08:00', 360);
  await d.book(1, 1, '03 08:00', 240);
  await refused(d.tryBook(1, 1, '02 16:00', 15), 'daily_limit');
  await refused(d.tryBook(1, 1, '03 16:00', 15), 'daily_limit');
  await refused(d.tryBook(1, 1, '01 23:50', 15), 'daily_limit');
});

test('the daily limit and flush reach across seasons', async () => {
  const d = await ditch({ flush: 30 });
  await ok(d.season('07-01 00:00', '07-02 12:00', 3000), 201);
  await ok(d.season('07-02 12:00', '07-09 00:00', 3000), 201);
  await d.book(1, 1, '07-02 06:00', 360);
  await refused(d.tryBook(1, 2, '07-02 13:00', 125), 'daily_limit');
  await refused(d.tryBook(2, 1, '07-02 12:00'), 'gate_busy');
});

test('the balance is compared with cost and may be spent exactly', async () => {
  const d = await ditch({ pool: 270 });
  await refused(d.tryBook(1, 1, '02 08:00', 95), 'insufficient_balance');
  has(await d.book(1, 1, '02 01:00', 120), { id: 1, charge: 90 });
  has(await d.row(1), { balance: 0 });
});

test('booking refusals come in their stated order', async () => {
  const d = await ditch({ draws: [6, 6, 1], pool: 1500 });
  await d.book(1, 1, '02 06:00', 360);
  await d.book(2, 1, '02 13:00', 360);
  await refused(d.tryBook(1, 1, '02 13:00', 200), 'gate_busy');
  await refused(d.tryBook(1, 2, '02 13:00', 200), 'over_capacity');
  await refused(d.tryBook(1, 3, '02 13:00', 200), 'daily_limit');
  await refused(d.tryBook(1, 3, '03 13:00', 200), 'insufficient_balance');
});

test('cancelling is free at 24 hours and half price a millisecond later', async () => {
  const d = await ditch();
  await d.book(1, 1, '03 01:00');
  await d.book(2, 2, '03 01:00');
  d.clock('02 01:00');
  has(await ok(d.cancel(1)), { status: 'cancelled', charge: 0 });
  d.clock('02 01:00', 1);
  has(await ok(d.cancel(2)), { status: 'cancelled', charge: 23 });
  has(await d.row(2), { charged: 23, fines: 0, balance: 977 });
});

test('a cancelled turn frees gate, capacity and day, and is never missed', async () => {
  const d = await ditch({ draws: [10] });
  await d.book(1, 1, '01 08:00', 360);
  await ok(d.cancel(1));
  await refused(d.cancel(1), 'not_booked');
  await d.book(1, 1, '01 09:00', 360);
  d.clock('01 08:30');
  has(await d.turn(1), { status: 'cancelled', charge: 180 });
});

test('at its start a turn can be opened but no longer cancelled', async () => {
  const d = await ditch();
  await d.book(1, 1, '02 08:00');
  d.clock('02 08:00', -1);
  await refused(d.open(1), 'too_early');
  d.clock('02 08:00');
  await refused(d.cancel(1), 'too_late');
  await refused(d.close(1), 'not_running');
  has(await ok(d.open(1)), { status: 'running' });
  await refused(d.open(1), 'not_booked');
  await refused(d.cancel(1), 'not_booked');
});

test('a turn opened late still finishes at its end', async () => {
  const d = await ditch();
  await d.book(1, 1, '02 08:00');
  d.clock('02 08:15', -1);
  has(await ok(d.open(1)), { start: at('02 08:00'), end: at('02 09:00') });
  d.clock('02 09:00', -1);
  has(await d.turn(1), { status: 'running' });
  d.clock('02 09:00');
  await refused(d.close(1), 'not_running');
  has(await d.turn(1), { status: 'done', charge: 60 });
});

test('closing rounds up and prices the shortened turn afresh', async () => {
  const d = await ditch();
  await d.book(1, 1, '02 21:30', 120);
  d.clock('02 21:40');
  await ok(d.open(1));
  d.clock('02 22:06', 1);
  has(await ok(d.close(1)), { status: 'done', end: at('02 22:07'), minutes: 37, charge: 36 });
  has(await d.row(1), { balance: 964 });
});

test('a turn closed at once holds fifteen minutes and its flush', async () => {
  const d = await ditch({ flush: 10 });
  await d.book(1, 1, '02 08:00');
  d.clock('02 08:02');
  await ok(d.open(1));
  has(await ok(d.close(1)), { status: 'done', end: at('02 08:15'), minutes: 15, charge: 15 });
  await refused(d.tryBook(2, 1, '02 08:24'), 'gate_busy');
  await d.book(2, 1, '02 08:25');
});

test('a missed turn is charged and fined but holds nothing', async () => {
  const d = await ditch();
  await d.book(1, 1, '02 08:00', 360);
  d.clock('02 08:15');
  await refused(d.open(1), 'not_booked');
  has(await d.turn(1), { status: 'missed', charge: 360 });
  has(await d.row(1), { charged: 360, fines: 30, strikes: 1, balance: 610 });
  has(await d.member(1), { suspendedUntil: null });
  await d.book(1, 1, '02 08:30', 360);
});

test('fines grow and suspension runs from the latest miss', async () => {
  const d = await ditch({ pool: 600 });
  await d.book(1, 1, '04 08:00');
  await d.book(1, 1, '02 08:00');
  await d.book(1, 1, '03 08:00');
  d.clock('06 12:00');
  has(await d.member(1), { suspendedUntil: at('07 08:15') });
  has(await d.row(1), { strikes: 3, fines: 180, balance: -160 });
});

test('suspension bars booking in every season until exactly 72 hours', async () => {
  const d = await ditch();
  await d.july();
  await suspend(d, 1);
  await refused(d.tryBook(1, 1, '09-01 08:00'), 'out_of_season');
  d.clock('04 09:15', -1);
  await refused(d.tryBook(1, 1, '07-05 08:00'), 'suspended');
  d.clock('04 09:15');
  has(await d.member(1), { suspendedUntil: null });
  await d.book(1, 1, '07-05 08:00');
});

test('a suspended member may still use and cancel turns', async () => {
  const d = await ditch();
  await d.book(1, 1, '02 08:00');
  await d.book(1, 1, '09 08:00');
  await suspend(d, 1);
  await refused(d.tryBook(1, 1, '02 08:00'), 'suspended');
  has(await ok(d.cancel(2)), { charge: 0 });
  d.clock('02 08:00');
  await ok(d.open(1));
  d.clock('02 08:40');
  has(await ok(d.close(1)), { minutes: 40 });
});

test('strikes belong to the season of the turn', async () => {
  const d = await ditch();
  await d.july();
  await d.book(1, 1, '30 23:45', 15);
  await d.book(1, 1, '07-01 08:00');
  d.clock('07-01 09:00');
  has(await d.member(1), { suspendedUntil: null });
  has(await d.row(1, 1), { strikes: 1, fines: 30, charged: 12 });
  has(await d.row(1, 2), { strikes: 1, fines: 30, charged: 60 });
});
