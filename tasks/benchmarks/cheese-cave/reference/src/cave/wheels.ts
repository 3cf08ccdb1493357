import { choresOf } from './care.ts';
import { isRipe, isWatched, refuse, refuseIfQuarantined, STYLES } from './model.ts';
import type { Cave, StyleName, Wheel } from './model.ts';
import { requireRack } from './racks.ts';
import { gramsOf, lossOf, parseGrams } from './weights.ts';

export function addWheel(cave: Cave, style: StyleName, typedWeight: string): Cave {
  const startGrams = parseGrams(typedWeight);
  const number = cave.wheelsAdded[style] + 1;
  const wheel: Wheel = {
    id: `${STYLES[style].letter}-${number}`,
    style,
    rackId: requireRack(cave, { style, quarantine: null }).id,
    age: 0,
    marks: 0,
    startGrams,
    weighings: [],
    turnDueOn: cave.day + STYLES[style].turnEvery,
    washedOn: cave.day,
    watchedThrough: 0,
    quarantine: null,
    everQuarantined: false,
  };
  return { ...cave, wheelsAdded: { ...cave.wheelsAdded, [style]: number }, wheels: [...cave.wheels, wheel] };
}

export function statusOf(cave: Cave, wheel: Wheel): string {
  if (wheel.quarantine) return 'Quarantined';
  if (isWatched(cave, wheel)) return 'Watch';
  return isRipe(wheel) ? 'Ripe' : 'Ageing';
}

function gradeOf(wheel: Wheel): string {
  const faults = [lossOf(wheel) > STYLES[wheel.style].lossLimit, wheel.marks > 0, wheel.everQuarantined];
  return 'ABCD'.charAt(faults.filter(Boolean).length);
}

export function release(cave: Cave, wheel: Wheel): Cave {
  refuseIfQuarantined(wheel);
  if (isWatched(cave, wheel)) refuse('Wheel is on watch');
  if (!isRipe(wheel)) refuse('Wheel is not ripe');
  if (choresOf(cave, wheel).length > 0) refuse('Care is due');
  if (wheel.weighings.at(-1)?.day !== cave.day) refuse('Weigh the wheel today');
  return {
    ...cave,
    wheels: cave.wheels.filter(({ id }) => id !== wheel.id),
    released: [...cave.released, { id: wheel.id, day: cave.day, grams: gramsOf(wheel), grade: gradeOf(wheel) }],
  };
}
