import { refuse, slotsOf, STYLES, withWheel, type Cave, type Climate, type Rack, type Wheel } from './model.ts';

const MAX_SLOTS = 12;

type Placeable = Pick<Wheel, 'style' | 'quarantine'>;

const wheelsOn = (cave: Cave, rack: Rack): Wheel[] => cave.wheels.filter(({ rackId }) => rackId === rack.id);
const freeSlots = (cave: Cave, rack: Rack): number => rack.slots - usedSlots(cave, rack);

export function usedSlots(cave: Cave, rack: Rack): number {
  return wheelsOn(cave, rack).reduce((sum, wheel) => sum + slotsOf(wheel), 0);
}

/** Why the rack cannot take the wheel, or null if it can. */
export function obstacle(cave: Cave, rack: Rack, wheel: Placeable): string | null {
  const { climate, slots } = STYLES[wheel.style];
  if (rack.climate !== (wheel.quarantine ? 'Isolation' : climate)) return 'Wrong climate';
  if (rack.climate === 'Humid' && wheelsOn(cave, rack).some(({ style }) => style !== wheel.style)) {
    return 'Styles cannot mix';
  }
  return freeSlots(cave, rack) < slots ? 'Not enough room' : null;
}

export function bestRack(cave: Cave, wheel: Placeable): Rack | undefined {
  return cave.racks
    .filter((rack) => obstacle(cave, rack, wheel) === null)
    .sort((a, b) => freeSlots(cave, a) - freeSlots(cave, b))
    .at(0);
}

export const requireRack = (cave: Cave, wheel: Placeable): Rack => bestRack(cave, wheel) ?? refuse('No rack has room');

export function addRack(cave: Cave, typedName: string, climate: Climate, typedSlots: string): Cave {
  const name = typedName.trim();
  const slots = Number(typedSlots);
  if (name === '') refuse('Name is required');
  if (cave.racks.some((rack) => rack.name.toLowerCase() === name.toLowerCase())) refuse('Name is taken');
  if (!/^\d+$/.test(typedSlots.trim()) || slots < 1 || slots > MAX_SLOTS) refuse(`Slots must be 1 to ${MAX_SLOTS}`);
  const id = cave.racksAdded + 1;
  return { ...cave, racksAdded: id, racks: [...cave.racks, { id, name, climate, slots }] };
}

export function move(cave: Cave, wheel: Wheel, rack: Rack): Cave {
  const problem = wheel.rackId === rack.id ? 'Already there' : obstacle(cave, rack, wheel);
  if (problem !== null) refuse(problem);
  return withWheel(cave, { ...wheel, rackId: rack.id });
}

export function removeRack(cave: Cave, rack: Rack): Cave {
  let next = { ...cave, racks: cave.racks.filter(({ id }) => id !== rack.id) };
  for (const wheel of wheelsOn(cave, rack).sort((a, b) => slotsOf(b) - slotsOf(a))) {
    next = withWheel(next, { ...wheel, rackId: requireRack(next, wheel).id });
  }
  return next;
}
