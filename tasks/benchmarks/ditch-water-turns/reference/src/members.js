/** @import { Ditch, Member } from './store.js' */
import { refuseIf } from './errors.js';
import { insert } from './store.js';

/** @type {(ditch: Ditch, fields: { name: string, shares: number }) => Member} */
export function addMember(ditch, { name, shares }) {
  const taken = ditch.members.some((member) => member.name.toLowerCase() === name.toLowerCase());
  refuseIf(taken, 'name_taken');
  return insert(ditch.members, { name, shares, suspendedUntil: -Infinity });
}

/** @type {(ditch: Ditch, member: Member) => boolean} */
export const isSuspended = (ditch, member) => member.suspendedUntil > ditch.now;
