/** @import { Slot } from './store.js' */
import { sum } from './store.js';
import { daysTouched, MINUTE, overlaps, sharedMinutes } from './time.js';

/** @typedef {(slot: Slot, others: Slot[]) => boolean} Conflict `others` are the holding turns, without `slot`. */

const CAPACITY_BY_STAGE = [10, 10, 8, 5];
const DAILY_MINUTES = 480;

/** @type {Conflict} */
export const memberBusy = (slot, others) =>
  others.some((other) => other.member === slot.member && overlaps(slot, other));

/** @type {Conflict} */
export function gateBusy(slot, others) {
  const margin = (other) => (other.member === slot.member ? 0 : slot.gate.flush * MINUTE);
  return others.some((other) => other.gate === slot.gate && overlaps(slot, other, margin(other)));
}

/** @type {Conflict} */
export function overCapacity(slot, others) {
  const sharing = [slot, ...others.filter((other) => overlaps(slot, other))];
  const drawAt = (time) => sum(sharing, ({ start, end, gate }) => (start <= time && time < end ? gate.draw : 0));
  // The draw only rises where a turn starts.
  return sharing.some(({ start }) => drawAt(Math.max(start, slot.start)) > CAPACITY_BY_STAGE[slot.season.stage]);
}

/** @type {Conflict} */
export function overDailyLimit(slot, others) {
  const own = [slot, ...others.filter((other) => other.member === slot.member)];
  return daysTouched(slot).some((day) => sum(own, (turn) => sharedMinutes(turn, day)) > DAILY_MINUTES);
}
