/** @import { Ditch, Turn } from './store.js' */
import { accountOf, costOf } from './accounts.js';
import { gateBusy, memberBusy, overDailyLimit } from './conflicts.js';
import { refuseIf } from './errors.js';
import { isSuspended } from './members.js';
import { isBooked, isHolding } from './store.js';
import { DAY, HOUR, MINUTE } from './time.js';

const SHORTEST_TURN = 15 * MINUTE;

/** @type {(ditch: Ditch, turn: Turn) => Turn} */
export function cancel(ditch, turn) {
  refuseIf(!isBooked(turn), 'not_booked');
  refuseIf(turn.start <= ditch.now, 'too_late');
  const free = turn.promoted || turn.start - ditch.now >= DAY;
  return Object.assign(turn, { status: 'cancelled', charge: free ? 0 : Math.ceil(turn.charge / 2) });
}

/** @type {(ditch: Ditch, turn: Turn) => Turn} */
export function open(ditch, turn) {
  refuseIf(!isBooked(turn), 'not_booked');
  refuseIf(ditch.now < turn.start, 'too_early');
  return Object.assign(turn, { status: 'running' });
}

/** @type {(ditch: Ditch, turn: Turn) => Turn} */
export function close(ditch, turn) {
  refuseIf(turn.status !== 'running', 'not_running');
  turn.end = Math.max(Math.ceil(ditch.now / MINUTE) * MINUTE, turn.start + SHORTEST_TURN);
  return Object.assign(turn, { status: 'done', charge: costOf(turn) });
}

/** @type {(ditch: Ditch, first: Turn, second: Turn) => void} */
export function swap(ditch, first, second) {
  refuseIf(!isBooked(first) || !isBooked(second), 'not_booked');
  refuseIf(first.member === second.member, 'same_member');
  refuseIf(first.season !== second.season, 'different_seasons');
  refuseIf(Math.min(first.start, second.start) - ditch.now < HOUR, 'too_late');
  refuseIf(isSuspended(ditch, first.member) || isSuspended(ditch, second.member), 'suspended');

  const newFirst = { ...first, member: second.member, promoted: false };
  const newSecond = { ...second, member: first.member, promoted: false };
  const rest = ditch.turns.filter((turn) => isHolding(turn) && turn !== first && turn !== second);
  const either = (conflict) => conflict(newFirst, [...rest, newSecond]) || conflict(newSecond, [...rest, newFirst]);
  const overdraws = (old, taken) => taken.charge - old.charge > Math.max(0, accountOf(ditch, old).balance);
  refuseIf(either(memberBusy), 'member_busy');
  refuseIf(either(gateBusy), 'gate_busy');
  refuseIf(either(overDailyLimit), 'daily_limit');
  refuseIf(overdraws(first, second) || overdraws(second, first), 'insufficient_balance');
  Object.assign(first, newFirst);
  Object.assign(second, newSecond);
}

/**
 * @param {Ditch} ditch
 * @param {{ memberId?: number, gateId?: number, status?: string, limit: number, offset: number }} query
 */
export function listTurns(ditch, { memberId, gateId, status, limit, offset }) {
  const matches = ditch.turns
    .filter((turn) => memberId === undefined || turn.member.id === memberId)
    .filter((turn) => gateId === undefined || turn.gate.id === gateId)
    .filter((turn) => status === undefined || turn.status === status)
    .sort((a, b) => a.start - b.start || a.id - b.id);
  return { items: matches.slice(offset, offset + limit), total: matches.length };
}
