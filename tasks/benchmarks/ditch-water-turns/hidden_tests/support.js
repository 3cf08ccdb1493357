// This file is model-written.
import assert from 'node:assert/strict';
import request from 'supertest';
import { createApp } from '../src/app.js';

/** `at('03 08:00')` is that day and time in June 2030; `at('07-03 08:00')` names the month too. */
export const at = (short) => `2030-${short.includes('-') ? '' : '06-'}${short.replace(' ', 'T')}Z`;

/** Asserts the given keys and allows others. */
export function has(actual, expected) {
  assert.deepEqual(Object.fromEntries(Object.keys(expected).map((key) => [key, actual?.[key]])), expected);
}

export async function ok(pending, status = 200) {
  const response = await pending;
  assert.equal(response.status, status, response.text);
  return response.body;
}

export const made = (pending) => ok(pending, 201);
export const refused = async (pending, error, status = 409) => has(await ok(pending, status), { error });
export const invalid = (pending) => refused(pending, 'invalid', 400);
export const missing = (pending) => refused(pending, 'not_found', 404);

/** An empty service whose clock stands at the start of June 2030. */
export function empty() {
  let time = Date.parse(at('01 00:00'));
  const app = createApp({ now: () => new Date(time) });
  const wish = (memberId, gateId, start, minutes = 60) => ({ memberId, gateId, start: at(start), minutes });
  const d = {
    app,
    clock(short, milliseconds = 0) {
      time = Date.parse(at(short)) + milliseconds;
    },
    get: (path) => request(app).get(path),
    post: (path, body) => request(app).post(path).send(body),
    season: (start, end, pool) => d.post('/seasons', { start: at(start), end: at(end), pool }),
    july: (pool = 3000) => made(d.season('07-01 00:00', '08-01 00:00', pool)),
    stage: (stage, season = 1) => request(app).put(`/seasons/${season}/stage`).send({ stage }),
    give: (fromId, toId, minutes, season = 1) => d.post(`/seasons/${season}/transfers`, { fromId, toId, minutes }),
    tryBook: (...parts) => d.post('/turns', wish(...parts)),
    book: (...parts) => made(d.tryBook(...parts)),
    tryWait: (...parts) => d.post('/standby', wish(...parts)),
    wait: (...parts) => made(d.tryWait(...parts)),
    cancel: (id) => d.post(`/turns/${id}/cancel`),
    open: (id) => d.post(`/turns/${id}/open`),
    close: (id) => d.post(`/turns/${id}/close`),
    swap: (firstId, secondId) => d.post('/swaps', { firstId, secondId }),
    turn: (id) => ok(d.get(`/turns/${id}`)),
    entry: (id) => ok(d.get(`/standby/${id}`)),
    member: (id) => ok(d.get(`/members/${id}`)),
    rows: async (season = 1) => (await ok(d.get(`/seasons/${season}/statement`))).rows,
    row: async (memberId, season = 1) => (await d.rows(season)).find((row) => row.memberId === memberId),
    async list(query = '') {
      const { items, total } = await ok(d.get(`/turns${query}`));
      return { ids: items.map((turn) => turn.id), total };
    },
  };
  return d;
}

/** By default: three members with 1000 minutes each for June, and three gates of draw 1 without flush. */
export async function ditch({ shares = [1, 1, 1], draws = [1, 1, 1], flush = 0, pool = 3000 } = {}) {
  const d = empty();
  for (const [index, count] of shares.entries()) await made(d.post('/members', { name: `M${index}`, shares: count }));
  for (const draw of draws) await made(d.post('/gates', { draw, flush }));
  await made(d.season('01 00:00', '07-01 00:00', pool));
  return d;
}

/** Books two 15-minute turns and lets them be missed: the member is suspended from '01 09:15' to '04 09:15'. */
export async function suspend(d, memberId) {
  await d.book(memberId, 1, '01 08:00', 15);
  await d.book(memberId, 1, '01 09:00', 15);
  d.clock('01 09:15');
}
