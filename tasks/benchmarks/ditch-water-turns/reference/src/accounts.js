/** @import { Ditch, Member, Season, Transfer } from './store.js' */
/** @import { Span } from './time.js' */
import { refuseIf } from './errors.js';
import { isSuspended } from './members.js';
import { sum } from './store.js';
import { daysTouched, HOUR, minutesOf, sharedMinutes } from './time.js';

const PERCENT_BY_STAGE = [100, 80, 55, 30];
const FINE_STEP = 30;

/** @type {(span: Span) => number} */
export function costOf(span) {
  const daytimes = daysTouched(span).map(({ start }) => ({ start: start + 6 * HOUR, end: start + 22 * HOUR }));
  const byDay = sum(daytimes, (daytime) => sharedMinutes(span, daytime));
  return Math.ceil(byDay + (minutesOf(span) - byDay) * 0.75);
}

/**
 * One row of a statement.
 * @param {Ditch} ditch
 * @param {{ season: Season, member: Member }} whose
 */
export function accountOf(ditch, { season, member }) {
  const turns = ditch.turns.filter((turn) => turn.season === season && turn.member === member);
  const base = season.bases.get(member) ?? 0;
  const allotment = Math.floor((base * PERCENT_BY_STAGE[season.stage]) / 100);
  const received = sum(season.transfers, ({ to, delivered }) => (to === member ? delivered : 0));
  const given = sum(season.transfers, ({ from, minutes }) => (from === member ? minutes : 0));
  const charged = sum(turns, (turn) => turn.charge);
  const strikes = turns.filter((turn) => turn.status === 'missed').length;
  const fines = (FINE_STEP * strikes * (strikes + 1)) / 2;
  const balance = allotment + received - given - charged - fines;
  return { memberId: member.id, base, allotment, received, given, charged, fines, strikes, balance };
}

/**
 * @param {Ditch} ditch
 * @param {Season} season
 */
export const statementOf = (ditch, season) =>
  ditch.members
    .map((member) => accountOf(ditch, { season, member }))
    .sort((a, b) => a.balance - b.balance || a.memberId - b.memberId);

/** @type {(ditch: Ditch, season: Season, gift: Omit<Transfer, 'delivered'>) => Transfer} */
export function transfer(ditch, season, { from, to, minutes }) {
  const { allotment, given, balance } = accountOf(ditch, { season, member: from });
  refuseIf(ditch.now >= season.end, 'season_over');
  refuseIf(isSuspended(ditch, from), 'suspended');
  refuseIf(given + minutes > allotment / 2, 'transfer_limit');
  refuseIf(minutes > balance, 'insufficient_balance');
  const record = { from, to, minutes, delivered: minutes - Math.ceil(minutes / 10) };
  season.transfers.push(record);
  return record;
}
