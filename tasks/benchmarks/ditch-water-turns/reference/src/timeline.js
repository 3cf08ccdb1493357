/** @import { Ditch, Turn } from './store.js' */
import { accountOf } from './accounts.js';
import { runStandbyPass, waitingEntries } from './standby.js';
import { isBooked } from './store.js';
import { HOUR, MINUTE } from './time.js';

const GRACE = 15 * MINUTE;
const SUSPENSION = 72 * HOUR;

/** @type {(ditch: Ditch) => number} */
const nextMiss = (ditch) =>
  ditch.turns.filter(isBooked).reduce((at, turn) => Math.min(at, turn.start + GRACE), Infinity);

/** @type {(ditch: Ditch, time: number) => void} */
function moveTo(ditch, time) {
  ditch.now = time;
  for (const entry of waitingEntries(ditch)) {
    if (entry.start <= time) entry.status = 'expired';
  }
  for (const turn of ditch.turns) {
    if (turn.status === 'running' && turn.end <= time) turn.status = 'done';
    if (isBooked(turn) && turn.start + GRACE <= time) miss(ditch, turn);
  }
}

/** @type {(ditch: Ditch, turn: Turn) => void} */
function miss(ditch, turn) {
  turn.status = 'missed';
  if (accountOf(ditch, turn).strikes >= 2) turn.member.suspendedUntil = ditch.now + SUSPENSION;
}

/**
 * Brings the ditch up to `time`, stopping at each miss, since its standby pass may book turns that are missed in turn.
 * @type {(ditch: Ditch, time: number) => void}
 */
export function catchUp(ditch, time) {
  for (let at = nextMiss(ditch); at <= time; at = nextMiss(ditch)) {
    moveTo(ditch, at);
    runStandbyPass(ditch);
  }
  moveTo(ditch, time);
}
