/** @import { Ditch, Entry, Wish } from './store.js' */
import { accountOf } from './accounts.js';
import { addTurn, admit, obstacleTo } from './booking.js';
import { memberBusy } from './conflicts.js';
import { refuseIf } from './errors.js';
import { isSuspended } from './members.js';
import { insert } from './store.js';

const MOST_WAITING = 3;

/** @type {(ditch: Ditch) => Entry[]} */
export const waitingEntries = (ditch) => ditch.entries.filter((entry) => entry.status === 'waiting');

/** @type {(ditch: Ditch, wish: Wish) => Entry} */
export function joinStandby(ditch, wish) {
  const slot = admit(ditch, wish);
  const own = waitingEntries(ditch).filter((entry) => entry.member === slot.member);
  refuseIf(memberBusy(slot, own), 'duplicate');
  refuseIf(own.length >= MOST_WAITING, 'standby_limit');
  refuseIf(!obstacleTo(ditch, slot), 'bookable');
  return insert(ditch.entries, { ...slot, status: 'waiting', turnId: null });
}

/** @param {Ditch} ditch */
export function runStandbyPass(ditch) {
  const strikes = (entry) => accountOf(ditch, entry).strikes;
  const queue = waitingEntries(ditch).sort(
    (a, b) => strikes(a) - strikes(b) || b.member.shares - a.member.shares || a.id - b.id,
  );
  for (const entry of queue) {
    if (isSuspended(ditch, entry.member) || obstacleTo(ditch, entry)) continue;
    entry.turnId = addTurn(ditch, entry, { promoted: true }).id;
    entry.status = 'placed';
  }
}
