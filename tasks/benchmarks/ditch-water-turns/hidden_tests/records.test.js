// This file is model-written.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import request from 'supertest';
import { at, ditch, empty, has, invalid, made, missing, ok, refused } from './support.js';

test('a member is created with a trimmed name and read back', async () => {
  const d = empty();
  const expected = { id: 1, name: 'Rosa', shares: 100, suspendedUntil: null };
  has(await made(d.post('/members', { name: '  Rosa ', shares: 100, id: 9 })), expected);
  has(await d.member(1), expected);
  await missing(empty().get('/members/1'));
});

test('member fields are validated', async () => {
  const d = empty();
  for (const name of ['   ', 'x'.repeat(41), 7, undefined]) await invalid(d.post('/members', { name, shares: 1 }));
  for (const shares of [0, 101, 1.5, '2', undefined]) await invalid(d.post('/members', { name: 'A', shares }));
  has(await made(d.post('/members', { name: ` ${'x'.repeat(40)} `, shares: 1 })), { id: 1 });
});

test('a taken name is refused after validation and consumes no id', async () => {
  const d = empty();
  await made(d.post('/members', { name: 'Rosa', shares: 1 }));
  await refused(d.post('/members', { name: ' rOSA ', shares: 2 }), 'name_taken');
  await invalid(d.post('/members', { name: 'Rosa', shares: 0 }));
  has(await made(d.post('/members', { name: 'Luis', shares: 1 })), { id: 2 });
});

test('gates have ranges, a default flush and their own ids', async () => {
  const d = empty();
  await made(d.post('/members', { name: 'Rosa', shares: 1 }));
  for (const draw of [0, 11, '1', undefined]) await invalid(d.post('/gates', { draw }));
  for (const flush of [-1, 61, 0.5]) await invalid(d.post('/gates', { draw: 1, flush }));
  has(await made(d.post('/gates', { draw: 10 })), { id: 1, draw: 10, flush: 0 });
  has(await made(d.post('/gates', { draw: 1, flush: 60 })), { id: 2, draw: 1, flush: 60 });
});

test('malformed and absent bodies are invalid', async () => {
  const d = empty();
  await invalid(request(d.app).post('/members').type('json').send('{"name":'));
  for (const path of ['/members', '/gates', '/seasons', '/turns', '/swaps', '/standby']) await invalid(d.post(path));
});

test('unknown routes and path ids are not found', async () => {
  const d = await ditch();
  for (const path of ['/wells', '/members/4', '/members/1x', '/turns/1', '/standby/0', '/seasons/2/statement']) {
    await missing(d.get(path));
  }
  await missing(d.cancel(1));
  await missing(d.open(1));
  await missing(d.close('abc'));
});

test('invalid comes before not found, which comes before conflicts', async () => {
  const d = await ditch();
  await invalid(d.stage(4, 9));
  await missing(d.stage(1, 9));
  await invalid(d.tryBook(9, 9, '02 08:00', 17));
  await invalid(d.tryWait(9, '1', '02 08:00'));
  await missing(d.tryBook(1, 9, '05-01 08:00'));
  await missing(d.tryWait(9, 1, '05-01 08:00'));
  await invalid(d.swap(9, 9));
  await missing(d.swap(8, 9));
  await invalid(d.give(9, 9, 10, 9));
  await missing(d.give(1, 9, 10000));
});

test('times must be real and in the exact format', async () => {
  const d = await ditch();
  const bad = [
    '2030-06-31T08:00Z',
    '2030-06-02T24:00Z',
    '2030-06-02T08:00:00Z',
    '2030-06-02T08:00+00:00',
    1906617600000,
  ];
  for (const start of bad) await invalid(d.post('/turns', { memberId: 1, gateId: 1, start, minutes: 60 }));
  await invalid(d.post('/seasons', { start: '2031-02-29T00:00Z', end: '2031-04-01T00:00Z', pool: 10 }));
  await made(d.post('/seasons', { start: '2032-02-29T00:00Z', end: '2032-04-01T00:00Z', pool: 10 }));
});

test('a season is validated before it is refused for lack of members', async () => {
  const d = empty();
  await invalid(d.season('02 00:00', '02 00:00', 10));
  await invalid(d.season('02 00:00', '03 00:00', 0));
  await invalid(d.season('02 00:00', '03 00:00', 1000001));
  await refused(d.season('02 00:00', '03 00:00', 1000000), 'no_members');
});

test('seasons may touch but not overlap', async () => {
  const d = await ditch();
  await refused(d.season('30 23:59', '08-01 00:00', 10), 'season_overlap');
  await refused(d.season('05-01 00:00', '08-01 00:00', 10), 'season_overlap');
  has(await d.july(50), { id: 2, start: at('07-01 00:00'), end: at('08-01 00:00'), pool: 50, stage: 0 });
});

test('leftover minutes go to the largest remainders', async () => {
  const d = await ditch({ shares: [4, 2, 1], pool: 102 });
  assert.deepEqual(
    (await d.rows()).map((row) => [row.memberId, row.base]),
    [
      [3, 15],
      [2, 29],
      [1, 58],
    ],
  );
});

test('equal remainders favour more shares and then the lower id', async () => {
  const d = await ditch({ shares: [1, 1, 4], pool: 1000 });
  assert.deepEqual(
    (await d.rows()).map((row) => [row.memberId, row.base]),
    [
      [2, 166],
      [1, 167],
      [3, 667],
    ],
  );
});

test('a later member has a row of zeros and shares only in later seasons', async () => {
  const d = await ditch();
  await made(d.post('/members', { name: 'Late', shares: 3 }));
  await d.july(600);
  const zeros = { base: 0, allotment: 0, received: 0, given: 0, charged: 0, fines: 0, strikes: 0, balance: 0 };
  has((await d.rows())[0], { memberId: 4, ...zeros });
  has(await d.row(1), { base: 1000 });
  has(await d.row(4, 2), { base: 300, balance: 300 });
  await refused(d.tryBook(4, 1, '02 08:00'), 'insufficient_balance');
});

test('turns are listed by start and id under combined filters', async () => {
  const d = await ditch();
  await d.book(1, 1, '05 08:00');
  await d.book(2, 2, '03 08:00');
  await d.book(1, 1, '03 08:00');
  await d.book(1, 2, '02 08:00');
  await ok(d.cancel(1));
  d.clock('02 09:00');
  has(await d.list('?status=missed'), { ids: [4], total: 1 });
  has(await d.list(), { ids: [4, 2, 3, 1], total: 4 });
  has(await d.list('?gateId=2'), { ids: [4, 2], total: 2 });
  has(await d.list('?memberId=1&gateId=1&status=booked'), { ids: [3], total: 1 });
  has(await d.list('?memberId=99'), { ids: [], total: 0 });
});

test('the list is paged and its query validated', async () => {
  const d = await ditch();
  for (let day = 10; day <= 30; day += 1) await d.book(1, 1, `${day} 08:00`, 15);
  const page = await d.list();
  assert.deepEqual([page.ids.length, page.total], [20, 21]);
  has(await d.list('?limit=2&offset=3'), { ids: [4, 5], total: 21 });
  has(await d.list('?limit=50&offset=21'), { ids: [], total: 21 });
  for (const query of ['limit=0', 'limit=51', 'limit=2x', 'offset=-1', 'status=waiting', 'memberId=0', 'gateId=a']) {
    await invalid(d.get(`/turns?${query}`));
  }
});
