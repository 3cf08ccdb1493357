import { isRipe, refuse, refuseIfQuarantined, slotsOf, STYLES, withWheel, type Cave, type Wheel } from './model.ts';

export type Care = 'Turn' | 'Wash';

export interface Chore {
  wheel: Wheel;
  care: Care;
  daysLate: number;
}

const costOf = (wheel: Wheel, care: Care): number => slotsOf(wheel) * (care === 'Wash' ? 2 : 1);
const isDue = (cave: Cave, wheel: Wheel, care: Care): boolean => choresOf(cave, wheel).some((c) => c.care === care);

export function choresOf(cave: Cave, wheel: Wheel): Chore[] {
  if (wheel.quarantine) return [];
  const chores: Chore[] = [
    { wheel, care: 'Wash', daysLate: cave.day - wheel.washedOn - STYLES[wheel.style].washEvery },
    { wheel, care: 'Turn', daysLate: cave.day - wheel.turnDueOn },
  ];
  return chores.filter(({ daysLate }) => daysLate >= 0);
}

export function careDue(cave: Cave): Chore[] {
  return cave.wheels
    .flatMap((wheel) => choresOf(cave, wheel))
    .sort((a, b) => b.daysLate - a.daysLate || Number(a.care === 'Turn') - Number(b.care === 'Turn'));
}

/** The wheel after that care on that day. A wash is also a turn. */
export function tended(wheel: Wheel, care: Care, day: number): Wheel {
  const interval = STYLES[wheel.style].turnEvery * (isRipe(wheel) ? 2 : 1);
  return { ...wheel, turnDueOn: day + interval, washedOn: care === 'Wash' ? day : wheel.washedOn };
}

export function tend(cave: Cave, wheel: Wheel, care: Care): Cave {
  refuseIfQuarantined(wheel);
  if (!isDue(cave, wheel, care)) refuse('Not due');
  const effort = cave.effort - costOf(wheel, care);
  if (effort < 0) refuse('Not enough effort');
  return withWheel({ ...cave, effort }, tended(wheel, care, cave.day));
}

export function doRound(cave: Cave): Cave {
  let next = cave;
  for (const { wheel: listed, care } of careDue(cave)) {
    const wheel = next.wheels.find(({ id }) => id === listed.id);
    if (wheel && isDue(next, wheel, care) && costOf(wheel, care) <= next.effort) next = tend(next, wheel, care);
  }
  return next === cave ? refuse('Nothing can be done') : next;
}
