// This file is model-written.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ditch, has, invalid, made, ok, refused, suspend } from './support.js';

test('each stage scales the base and rounds down', async () => {
  const d = await ditch({ shares: [1], pool: 999 });
  for (const [stage, allotment] of [
    [1, 799],
    [2, 549],
    [3, 299],
    [2, 549],
  ]) {
    has(await ok(d.stage(stage)), { stage, cut: [] });
    has(await d.row(1), { base: 999, allotment, balance: allotment });
  }
});

test('stages rise freely, fall singly and freeze when the season ends', async () => {
  const d = await ditch();
  await ok(d.stage(3));
  await refused(d.stage(1), 'stage_jump');
  has(await d.row(1), { allotment: 300 });
  d.clock('07-01 00:00');
  await refused(d.stage(0), 'season_over');
  await refused(d.give(1, 2, 9000), 'season_over');
});

test('capacity for new bookings follows the stage', async () => {
  const d = await ditch({ draws: [9, 8, 6, 5] });
  await ok(d.stage(1));
  await d.book(1, 1, '02 08:00');
  await ok(d.stage(2));
  await refused(d.tryBook(2, 1, '03 08:00'), 'over_capacity');
  await d.book(2, 2, '03 08:00');
  await ok(d.stage(3));
  await refused(d.tryBook(3, 3, '04 08:00'), 'over_capacity');
  await d.book(3, 4, '04 08:00');
});

test('overdrawn members lose their latest turns in member order', async () => {
  const d = await ditch();
  await d.book(2, 1, '20 08:00', 305);
  await d.book(1, 1, '08 08:00', 100);
  await d.book(1, 1, '09 08:00', 15);
  await d.book(1, 1, '05 08:00', 300);
  has(await ok(d.stage(3)), { cut: [3, 2, 1] });
  has(await d.turn(2), { status: 'cut', charge: 0 });
  has(await d.row(1), { charged: 300, balance: 0 });
});

test('the capacity step keeps turns in id order and ignores those it cut', async () => {
  const d = await ditch({ draws: [3, 3, 3] });
  await d.book(3, 1, '02 10:00');
  await d.book(2, 2, '02 09:30');
  await d.book(1, 3, '02 09:00');
  has(await ok(d.stage(3)), { cut: [2] });
});

test('the balance step comes first and makes room', async () => {
  const d = await ditch({ draws: [3, 3, 3] });
  await d.book(1, 1, '02 08:00');
  await d.book(2, 2, '02 08:00');
  await d.book(3, 1, '04 08:00', 360);
  await d.book(1, 2, '04 08:00');
  has(await ok(d.stage(3)), { cut: [3, 2] });
});

test('a refund from the capacity step does not undo the balance step', async () => {
  const d = await ditch({ draws: [6, 1] });
  await d.book(1, 1, '02 08:00', 280);
  await d.book(1, 2, '03 08:00');
  has(await ok(d.stage(3)), { cut: [2, 1] });
  has(await d.row(1), { balance: 300 });
});

test('a running turn survives a drought and outranks older bookings', async () => {
  const d = await ditch({ draws: [3, 3] });
  await d.book(1, 1, '02 09:00');
  await d.book(2, 2, '02 08:00', 360);
  d.clock('02 08:00');
  await ok(d.open(2));
  has(await ok(d.stage(3)), { cut: [1] });
  has(await d.turn(2), { status: 'running' });
  has(await d.row(2), { balance: -60 });
});

test('cut turns stay cut, earn no strike and spare other seasons', async () => {
  const d = await ditch({ draws: [6] });
  await d.july();
  await d.book(1, 1, '02 08:00', 360);
  await d.book(1, 1, '07-02 08:00', 360);
  has(await ok(d.stage(3)), { cut: [1] });
  await ok(d.stage(2));
  d.clock('03 00:00');
  has(await d.list('?status=cut'), { ids: [1] });
  has(await d.row(1), { strikes: 0, balance: 550 });
  has(await d.row(1, 2), { allotment: 1000, balance: 640 });
});

test('debt from fines cuts turns only when the stage rises', async () => {
  const d = await ditch({ pool: 300 });
  await ok(d.stage(2));
  await d.book(1, 1, '02 08:00', 40);
  await d.book(1, 1, '09 08:00', 15);
  d.clock('03 00:00');
  has(await ok(d.stage(2)), { cut: [] });
  has(await ok(d.stage(1)), { cut: [] });
  has(await d.row(1), { balance: -5 });
  has(await ok(d.stage(2)), { cut: [2] });
});

test('a transfer loses a tenth, rounded up each time', async () => {
  const d = await ditch();
  for (const minutes of [0, 10001, 1.5]) await invalid(d.give(1, 2, minutes));
  has(await made(d.give(1, 2, 101)), { fromId: 1, toId: 2, minutes: 101, delivered: 90 });
  has(await made(d.give(1, 2, 1)), { delivered: 0 });
  has(await made(d.give(1, 2, 30)), { delivered: 27 });
  has(await d.row(1), { given: 132, balance: 868 });
  has(await d.row(2), { received: 117, balance: 1117 });
});

test('the transfer limit is cumulative and follows the current allotment', async () => {
  const d = await ditch({ pool: 3006 });
  await made(d.give(1, 2, 200));
  await made(d.give(3, 1, 500));
  await ok(d.stage(2));
  await refused(d.give(1, 3, 76), 'transfer_limit');
  await made(d.give(1, 3, 75));
});

test('a giver needs the balance, checked after the limit', async () => {
  const d = await ditch({ pool: 1200 });
  await d.book(1, 1, '02 08:00', 300);
  await refused(d.give(1, 2, 201), 'transfer_limit');
  await refused(d.give(1, 2, 101), 'insufficient_balance');
  has(await d.row(2), { received: 0 });
  await made(d.give(1, 2, 100));
});

test('a suspended member may receive but not give', async () => {
  const d = await ditch();
  await suspend(d, 1);
  await refused(d.give(1, 2, 9000), 'suspended');
  await made(d.give(2, 1, 100));
});

test('transfers keep their size in a drought and decide who is cut', async () => {
  const d = await ditch();
  await made(d.give(1, 2, 100));
  await d.book(1, 1, '02 08:00', 205);
  await d.book(2, 1, '03 08:00', 360);
  has(await ok(d.stage(3)), { cut: [1] });
  has(await d.row(2), { received: 90, balance: 30 });
});

test('a statement adds everything up and orders by balance and id', async () => {
  const d = await ditch({ shares: [1, 1, 1, 1, 1], pool: 5000 });
  await d.book(3, 1, '01 08:00', 45);
  await ok(d.cancel(1));
  await d.book(3, 1, '02 02:00');
  await made(d.give(3, 1, 55));
  await made(d.give(4, 3, 20));
  await ok(d.stage(1));
  d.clock('08-01 00:00');
  const rows = await d.rows();
  assert.deepEqual(
    rows.map((row) => row.memberId),
    [3, 4, 2, 5, 1],
  );
  has(rows[0], {
    base: 1000,
    allotment: 800,
    received: 18,
    given: 55,
    charged: 68,
    fines: 30,
    strikes: 1,
    balance: 665,
  });
});
