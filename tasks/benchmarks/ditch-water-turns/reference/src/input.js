/** @import { Ditch, Wish } from './store.js' */
import { refuseIf } from './errors.js';
import { find, TURN_STATUSES } from './store.js';
import { formatTime, MINUTE } from './time.js';

/** @typedef {Record<string, unknown>} Fields */

/** @type {(value: unknown, min?: number, max?: number) => number} */
function integer(value, min = 1, max = Infinity) {
  refuseIf(!Number.isInteger(value) || value < min || value > max, 'invalid');
  return value;
}

/** @type {(value: unknown, min?: number, max?: number) => number | undefined} */
function queryInteger(value, min, max) {
  if (value === undefined) return undefined;
  refuseIf(typeof value !== 'string' || !/^\d+$/.test(value), 'invalid');
  return integer(Number(value), min, max);
}

/** @type {(value: unknown) => number} */
function time(value) {
  const parsed = typeof value === 'string' ? Date.parse(value) : NaN;
  refuseIf(Number.isNaN(parsed) || formatTime(parsed) !== value, 'invalid');
  return parsed;
}

/** @param {Fields} body */
export function readMember(body = {}) {
  const name = typeof body.name === 'string' ? body.name.trim() : '';
  integer([...name].length, 1, 40);
  return { name, shares: integer(body.shares, 1, 100) };
}

/** @param {Fields} body */
export const readGate = ({ draw, flush = 0 } = {}) => ({ draw: integer(draw, 1, 10), flush: integer(flush, 0, 60) });

/** @param {Fields} body */
export function readSeason(body = {}) {
  const season = { start: time(body.start), end: time(body.end), pool: integer(body.pool, 1, 1_000_000) };
  refuseIf(season.end <= season.start, 'invalid');
  return season;
}

/** @param {Fields} body */
export const readStage = (body = {}) => integer(body.stage, 0, 3);

/** @type {<T extends { id: number }>(records: T[], first: unknown, second: unknown) => T[]} */
function distinctPair(records, first, second) {
  refuseIf(integer(first) === integer(second), 'invalid');
  return [find(records, first), find(records, second)];
}

/**
 * @param {Ditch} ditch
 * @param {Fields} body
 */
export function readTransfer(ditch, body = {}) {
  const minutes = integer(body.minutes, 1, 10_000);
  const [from, to] = distinctPair(ditch.members, body.fromId, body.toId);
  return { from, to, minutes };
}

/**
 * @param {Ditch} ditch
 * @param {Fields} body
 */
export const readSwap = (ditch, body = {}) => distinctPair(ditch.turns, body.firstId, body.secondId);

/** @type {(ditch: Ditch, body?: Fields) => Wish} */
export function readWish(ditch, body = {}) {
  const memberId = integer(body.memberId);
  const gateId = integer(body.gateId);
  const start = time(body.start);
  const minutes = integer(body.minutes, 15, 360);
  refuseIf(minutes % 5 !== 0, 'invalid');
  const end = start + minutes * MINUTE;
  return { member: find(ditch.members, memberId), gate: find(ditch.gates, gateId), start, end };
}

/** @param {Fields} query */
export function readTurnQuery({ memberId, gateId, status, limit, offset }) {
  refuseIf(status !== undefined && !TURN_STATUSES.includes(status), 'invalid');
  return {
    memberId: queryInteger(memberId),
    gateId: queryInteger(gateId),
    status,
    limit: queryInteger(limit, 1, 50) ?? 20,
    offset: queryInteger(offset, 0) ?? 0,
  };
}
