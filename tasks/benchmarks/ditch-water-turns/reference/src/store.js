import { refuseIf } from './errors.js';

/**
 * @typedef {{ id: number, name: string, shares: number, suspendedUntil: number }} Member
 * @typedef {{ id: number, draw: number, flush: number }} Gate
 * @typedef {{ from: Member, to: Member, minutes: number, delivered: number }} Transfer
 * @typedef {{ id: number, start: number, end: number, pool: number, stage: number,
 *   bases: Map<Member, number>, transfers: Transfer[] }} Season
 * @typedef {{ member: Member, gate: Gate, start: number, end: number }} Wish
 * @typedef {Wish & { season: Season }} Slot
 * @typedef {Slot & { id: number, status: string, charge: number, promoted: boolean }} Turn
 * @typedef {Slot & { id: number, status: string, turnId: number | null }} Entry
 * @typedef {{ now: number, members: Member[], gates: Gate[], seasons: Season[], turns: Turn[], entries: Entry[] }} Ditch
 */

export const TURN_STATUSES = ['booked', 'running', 'done', 'cancelled', 'missed', 'cut'];

/** @returns {Ditch} */
export const createDitch = () => ({ now: 0, members: [], gates: [], seasons: [], turns: [], entries: [] });

/** @type {<T extends { id: number }>(records: T[], fields: Omit<T, 'id'>) => T} */
export function insert(records, fields) {
  const record = { ...fields, id: records.length + 1 };
  records.push(record);
  return record;
}

/** @type {<T extends { id: number }>(records: T[], id: number | string) => T} */
export function find(records, id) {
  const record = records.find((candidate) => String(candidate.id) === String(id));
  refuseIf(!record, 'not_found');
  return record;
}

/** @type {<T>(items: T[], amount: (item: T) => number) => number} */
export const sum = (items, amount) => items.reduce((total, item) => total + amount(item), 0);

/** @type {(turn: Turn) => boolean} */
export const isBooked = (turn) => turn.status === 'booked';

/** @type {(turn: Turn) => boolean} */
export const isHolding = (turn) => ['booked', 'running', 'done'].includes(turn.status);
