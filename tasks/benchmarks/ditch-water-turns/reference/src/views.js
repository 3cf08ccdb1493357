/** @import { Ditch, Entry, Member, Season, Transfer, Turn } from './store.js' */
import { isSuspended } from './members.js';
import { formatTime, minutesOf } from './time.js';

/** @type {(ditch: Ditch, member: Member) => object} */
export const memberView = (ditch, member) => ({
  ...member,
  suspendedUntil: isSuspended(ditch, member) ? formatTime(member.suspendedUntil) : null,
});

/** @param {Season} season */
export const seasonView = ({ id, start, end, pool, stage }) => ({
  id,
  start: formatTime(start),
  end: formatTime(end),
  pool,
  stage,
});

/** @param {Transfer} transfer */
export const transferView = ({ from, to, minutes, delivered }) => ({
  fromId: from.id,
  toId: to.id,
  minutes,
  delivered,
});

/** @param {Turn | Entry} slot */
const slotView = (slot) => ({
  id: slot.id,
  memberId: slot.member.id,
  gateId: slot.gate.id,
  start: formatTime(slot.start),
  minutes: minutesOf(slot),
  status: slot.status,
});

/** @param {Turn} turn */
export const turnView = (turn) => ({
  ...slotView(turn),
  seasonId: turn.season.id,
  end: formatTime(turn.end),
  charge: turn.charge,
  promoted: turn.promoted,
});

/** @param {Entry} entry */
export const entryView = (entry) => ({ ...slotView(entry), turnId: entry.turnId });
