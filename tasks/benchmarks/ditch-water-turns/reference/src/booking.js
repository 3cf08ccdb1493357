/** @import { Ditch, Slot, Turn, Wish } from './store.js' */
import { accountOf, costOf } from './accounts.js';
import { gateBusy, memberBusy, overCapacity, overDailyLimit } from './conflicts.js';
import { refuseIf } from './errors.js';
import { isSuspended } from './members.js';
import { insert, isHolding } from './store.js';

/**
 * Makes the checks that bookings and standby entries share, and finds the season.
 * @type {(ditch: Ditch, wish: Wish) => Slot}
 */
export function admit(ditch, wish) {
  refuseIf(wish.start <= ditch.now, 'too_late');
  const season = ditch.seasons.find(({ start, end }) => start <= wish.start && wish.end <= end);
  refuseIf(!season, 'out_of_season');
  refuseIf(isSuspended(ditch, wish.member), 'suspended');
  return { ...wish, season };
}

/**
 * The code of the first rule that keeps an admitted slot from being booked, if any does.
 * @type {(ditch: Ditch, slot: Slot) => string | undefined}
 */
export function obstacleTo(ditch, slot) {
  const others = ditch.turns.filter(isHolding);
  if (memberBusy(slot, others)) return 'member_busy';
  if (gateBusy(slot, others)) return 'gate_busy';
  if (overCapacity(slot, others)) return 'over_capacity';
  if (overDailyLimit(slot, others)) return 'daily_limit';
  if (costOf(slot) > accountOf(ditch, slot).balance) return 'insufficient_balance';
  return undefined;
}

/** @type {(ditch: Ditch, slot: Slot, options: { promoted: boolean }) => Turn} */
export function addTurn(ditch, { member, gate, season, start, end }, { promoted }) {
  const charge = costOf({ start, end });
  return insert(ditch.turns, { member, gate, season, start, end, status: 'booked', charge, promoted });
}

/** @type {(ditch: Ditch, wish: Wish) => Turn} */
export function book(ditch, wish) {
  const slot = admit(ditch, wish);
  const obstacle = obstacleTo(ditch, slot);
  refuseIf(obstacle, obstacle);
  return addTurn(ditch, slot, { promoted: false });
}
