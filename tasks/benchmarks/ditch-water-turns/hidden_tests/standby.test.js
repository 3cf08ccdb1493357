// This file is model-written.
import { test } from 'node:test';
import { at, ditch, has, made, ok, refused, suspend } from './support.js';

test('an entry waits without charge and expires at its start', async () => {
  const d = await ditch();
  await d.book(1, 1, '02 08:00');
  has(await d.wait(2, 1, '02 08:00', 30), {
    id: 1,
    memberId: 2,
    gateId: 1,
    start: at('02 08:00'),
    minutes: 30,
    status: 'waiting',
    turnId: null,
  });
  has(await d.row(2), { balance: 1000 });
  d.clock('02 08:00', -1);
  has(await d.entry(1), { status: 'waiting' });
  d.clock('02 08:00');
  has(await d.entry(1), { status: 'expired', turnId: null });
});

test('standby shares the first booking refusals and rejects bookable wishes', async () => {
  const d = await ditch();
  await suspend(d, 1);
  await refused(d.tryWait(1, 1, '01 09:15'), 'too_late');
  await refused(d.tryWait(1, 1, '07-02 08:00'), 'out_of_season');
  await refused(d.tryWait(1, 1, '09 08:00'), 'suspended');
  await refused(d.tryWait(2, 1, '09 08:00'), 'bookable');
  has(await d.list(), { total: 2 });
});

test('duplicates and the limit of three count waiting entries only', async () => {
  const d = await ditch({ pool: 90 });
  for (const start of ['02 08:00', '02 09:00', '03 08:00']) await d.wait(1, 1, start);
  await refused(d.tryWait(1, 2, '02 09:30', 15), 'duplicate');
  await refused(d.tryWait(1, 2, '05 08:00', 15), 'standby_limit');
  d.clock('02 08:00');
  has(await d.wait(1, 1, '02 08:05', 45), { id: 4 });
});

test('a cancellation places an entry, whose turn is free to cancel', async () => {
  const d = await ditch();
  await d.book(1, 1, '01 08:00');
  await d.wait(2, 1, '01 08:30');
  await ok(d.cancel(1));
  has(await d.entry(1), { status: 'placed', turnId: 2 });
  has(await d.turn(2), { memberId: 2, start: at('01 08:30'), status: 'booked', charge: 60, promoted: true });
  has(await ok(d.cancel(2)), { charge: 0 });
  has(await d.entry(1), { status: 'placed', turnId: 2 });
});

test('swapping a promoted turn ends its free cancellation', async () => {
  const d = await ditch();
  await d.book(1, 1, '01 08:00');
  await d.wait(2, 1, '01 08:00');
  await ok(d.cancel(1));
  await d.book(3, 1, '01 12:00');
  const { first, second } = await ok(d.swap(3, 2));
  has(first, { promoted: false });
  has(second, { promoted: false });
  has(await ok(d.cancel(2)), { charge: 30 });
});

test('the pass prefers more shares and then the earlier entry', async () => {
  const d = await ditch({ shares: [1, 1, 2, 2] });
  await d.book(1, 1, '05 08:00');
  for (const member of [2, 4, 3]) await d.wait(member, 1, '05 08:00');
  await ok(d.cancel(1));
  has(await d.turn(2), { memberId: 4 });
  has(await d.entry(1), { status: 'waiting' });
  has(await d.entry(3), { status: 'waiting' });
});

test('strikes outrank shares, but only in the season of the entry', async () => {
  const d = await ditch({ shares: [1, 1, 2] });
  await d.july();
  await d.book(1, 1, '05 08:00');
  await d.book(1, 1, '07-05 08:00');
  await d.book(3, 1, '02 08:00');
  for (const start of ['05 08:00', '07-05 08:00']) {
    await d.wait(3, 1, start);
    await d.wait(2, 1, start);
  }
  d.clock('03 00:00');
  await ok(d.cancel(1));
  await ok(d.cancel(2));
  has(await d.turn(4), { memberId: 2, seasonId: 1 });
  has(await d.turn(5), { memberId: 3, seasonId: 2 });
});

test('one pass skips blocked entries and places all that fit', async () => {
  const d = await ditch({ shares: [1, 1, 1, 1], flush: 10 });
  await d.book(1, 1, '05 08:00', 240);
  await d.wait(2, 1, '05 10:00');
  await d.wait(3, 1, '05 11:00');
  await d.wait(4, 1, '05 08:00');
  await ok(d.cancel(1));
  has(await d.entry(1), { turnId: 2 });
  has(await d.entry(2), { status: 'waiting', turnId: null });
  has(await d.entry(3), { turnId: 3 });
});

test('a transfer funds the waiting entry of a later member', async () => {
  const d = await ditch();
  await made(d.post('/members', { name: 'Late', shares: 1 }));
  await d.wait(4, 1, '05 08:00');
  await d.wait(4, 1, '04 08:00');
  await made(d.give(1, 4, 100));
  has(await d.entry(1), { status: 'placed', turnId: 1 });
  has(await d.entry(2), { status: 'waiting' });
  has(await d.row(4), { balance: 30 });
});

test('raising and lowering the stage both run a pass', async () => {
  const d = await ditch({ draws: [1, 6] });
  await d.book(1, 1, '05 08:00', 360);
  await d.wait(2, 1, '05 08:00');
  has(await ok(d.stage(3)), { cut: [1] });
  has(await d.entry(1), { status: 'placed', turnId: 2 });
  await d.wait(3, 2, '06 08:00');
  await ok(d.stage(2));
  has(await d.entry(2), { status: 'placed', turnId: 3 });
});

test('closing early hands the rest of the time to standby', async () => {
  const d = await ditch({ flush: 10 });
  await d.book(1, 1, '02 08:00', 240);
  await d.wait(2, 1, '02 09:05');
  await d.wait(3, 1, '02 09:10');
  d.clock('02 08:00');
  await ok(d.open(1));
  d.clock('02 09:00');
  await ok(d.close(1));
  has(await d.entry(1), { status: 'waiting' });
  has(await d.entry(2), { status: 'placed', turnId: 2 });
});

test('a miss places standby before a later booking is judged', async () => {
  const d = await ditch();
  await d.book(1, 1, '02 08:00', 240);
  await d.wait(2, 1, '02 08:15');
  await d.wait(3, 1, '02 09:00');
  d.clock('02 08:30');
  await refused(d.tryBook(2, 1, '02 09:00'), 'gate_busy');
  has(await d.entry(1), { status: 'expired' });
  has(await d.entry(2), { status: 'placed', turnId: 2 });
});

test('a chain of misses and placements unfolds without any request', async () => {
  const d = await ditch();
  await d.book(1, 1, '02 08:00', 240);
  await d.wait(2, 1, '02 09:00', 180);
  await d.wait(3, 1, '02 10:00');
  d.clock('20 00:00');
  has(await d.list('?status=missed'), { ids: [1, 2, 3] });
  has(await d.entry(2), { status: 'placed', turnId: 3 });
  has(await d.row(2), { charged: 180, fines: 30, balance: 790 });
});

test('all misses of one instant count before its pass', async () => {
  const d = await ditch();
  await d.book(1, 1, '02 08:00', 240);
  await d.book(2, 2, '02 08:00', 15);
  await d.wait(2, 1, '02 10:00');
  await d.wait(3, 1, '02 10:00');
  d.clock('02 08:15');
  has(await d.turn(3), { memberId: 3 });
  has(await d.entry(1), { status: 'waiting' });
});

test('after a suspension an entry waits for the next successful write', async () => {
  const d = await ditch();
  await d.book(1, 1, '10 08:00');
  await d.wait(2, 1, '10 08:00');
  await suspend(d, 2);
  await ok(d.cancel(1));
  d.clock('05 00:00');
  has(await d.entry(1), { status: 'waiting' });
  await refused(d.cancel(1), 'not_booked');
  has(await d.entry(1), { status: 'waiting' });
  await made(d.post('/gates', { draw: 1 }));
  has(await d.entry(1), { status: 'placed', turnId: 4 });
});

test('a past pass judges suspension as of its own instant', async () => {
  const d = await ditch();
  await d.book(1, 2, '03 08:00', 240);
  await d.wait(2, 2, '03 10:00');
  await suspend(d, 2);
  d.clock('10 00:00');
  has(await d.entry(1), { status: 'expired', turnId: null });
  has(await d.list(), { total: 3 });
});
