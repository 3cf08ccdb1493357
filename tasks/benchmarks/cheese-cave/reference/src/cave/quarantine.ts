import { tended } from './care.ts';
import { refuse, refuseIfQuarantined, withWheel, type Cave, type Wheel } from './model.ts';
import { bestRack, obstacle, requireRack } from './racks.ts';

const QUARANTINE_DAYS = 3;
const FURTHER_WATCH_DAYS = 2;

/** Null if no rack can isolate the wheel. */
export function tryQuarantine(cave: Cave, wheel: Wheel): Cave | null {
  const isolated = { ...wheel, quarantine: { since: cave.day, fromRackId: wheel.rackId }, everQuarantined: true };
  const rack = bestRack(cave, isolated);
  if (!rack) return null;
  const watchedThrough = cave.day + FURTHER_WATCH_DAYS;
  const wheels = cave.wheels.map((other) => (other.rackId === wheel.rackId ? { ...other, watchedThrough } : other));
  return withWheel({ ...cave, wheels }, { ...isolated, rackId: rack.id });
}

export function quarantine(cave: Cave, wheel: Wheel): Cave {
  refuseIfQuarantined(wheel);
  return tryQuarantine(cave, wheel) ?? refuse('No rack has room');
}

export function clear(cave: Cave, wheel: Wheel): Cave {
  const { since, fromRackId } = wheel.quarantine ?? refuse('Wheel is not in quarantine');
  const firstDay = since + QUARANTINE_DAYS;
  if (cave.day < firstDay) refuse(`Cannot clear before day ${firstDay}`);
  const cleared = tended({ ...wheel, quarantine: null }, 'Wash', cave.day);
  const home = cave.racks.find((rack) => rack.id === fromRackId && obstacle(cave, rack, cleared) === null);
  return withWheel(cave, { ...cleared, rackId: (home ?? requireRack(cave, cleared)).id });
}
