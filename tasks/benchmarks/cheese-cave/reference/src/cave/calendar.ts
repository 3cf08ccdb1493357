import { choresOf } from './care.ts';
import { DAILY_EFFORT, type Cave, type Wheel } from './model.ts';
import { tryQuarantine } from './quarantine.ts';

const DAYS_LATE_FOR_MARK = 2;
const MARKS_FOR_QUARANTINE = 3;

function isNeglected(cave: Cave, wheel: Wheel): boolean {
  return choresOf(cave, wheel).some(({ daysLate }) => daysLate >= DAYS_LATE_FOR_MARK);
}

export function nextDay(cave: Cave): Cave {
  const marked = new Set(cave.wheels.filter((wheel) => isNeglected(cave, wheel)).map(({ id }) => id));
  const wheels = cave.wheels.map((wheel) =>
    wheel.quarantine ? wheel : { ...wheel, age: wheel.age + 1, marks: wheel.marks + Number(marked.has(wheel.id)) },
  );
  return wheels
    .filter(({ id, marks }) => marked.has(id) && marks >= MARKS_FOR_QUARANTINE)
    .reduce<Cave>((next, wheel) => tryQuarantine(next, wheel) ?? next, {
      ...cave,
      day: cave.day + 1,
      effort: DAILY_EFFORT,
      wheels,
    });
}
