/** @import { Ditch, Member, Season, Turn } from './store.js' */
import { accountOf } from './accounts.js';
import { overCapacity } from './conflicts.js';
import { refuseIf } from './errors.js';
import { insert, isBooked, isHolding, sum } from './store.js';
import { overlaps } from './time.js';

/** @type {(pool: number, members: Member[]) => Map<Member, number>} */
function divide(pool, members) {
  const shares = sum(members, (member) => member.shares);
  const whole = (member) => Math.floor((pool * member.shares) / shares);
  const remainder = (member) => (pool * member.shares) % shares;
  const leftover = pool - sum(members, whole);
  const ranked = members.toSorted((a, b) => remainder(b) - remainder(a) || b.shares - a.shares || a.id - b.id);
  return new Map(ranked.map((member, rank) => [member, whole(member) + (rank < leftover ? 1 : 0)]));
}

/** @type {(ditch: Ditch, fields: { start: number, end: number, pool: number }) => Season} */
export function addSeason(ditch, fields) {
  const clashes = ditch.seasons.some((season) => overlaps(season, fields));
  refuseIf(clashes, 'season_overlap');
  refuseIf(ditch.members.length === 0, 'no_members');
  return insert(ditch.seasons, { ...fields, stage: 0, bases: divide(fields.pool, ditch.members), transfers: [] });
}

/** @type {(ditch: Ditch, season: Season) => number[]} */
function cutTurns(ditch, season) {
  const ids = [];
  const booked = () => ditch.turns.filter((turn) => turn.season === season && isBooked(turn));
  /** @param {Turn} turn */
  const cut = (turn) => {
    Object.assign(turn, { status: 'cut', charge: 0 });
    ids.push(turn.id);
  };

  for (const turn of booked().sort((a, b) => a.member.id - b.member.id || b.start - a.start)) {
    if (accountOf(ditch, turn).balance < 0) cut(turn);
  }
  const kept = ditch.turns.filter((turn) => isHolding(turn) && !isBooked(turn));
  for (const turn of booked()) {
    if (overCapacity(turn, kept)) cut(turn);
    else kept.push(turn);
  }
  return ids;
}

/** @type {(ditch: Ditch, season: Season, stage: number) => { stage: number, cut: number[] }} */
export function setStage(ditch, season, stage) {
  refuseIf(ditch.now >= season.end, 'season_over');
  refuseIf(stage < season.stage - 1, 'stage_jump');
  const raised = stage > season.stage;
  season.stage = stage;
  return { stage, cut: raised ? cutTurns(ditch, season) : [] };
}
