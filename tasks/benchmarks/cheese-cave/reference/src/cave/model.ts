export const CLIMATES = ['Humid', 'Dry', 'Isolation'] as const;
export const STYLE_NAMES = ['Bloomy', 'Washed', 'Alpine'] as const;
export const DAILY_EFFORT = 10;

export type Climate = (typeof CLIMATES)[number];
export type StyleName = (typeof STYLE_NAMES)[number];

interface Style {
  letter: string;
  slots: number;
  climate: Climate;
  turnEvery: number;
  washEvery: number;
  ripeAge: number;
  lossLimit: number;
}

export const STYLES: Record<StyleName, Style> = {
  Bloomy: { letter: 'B', slots: 1, climate: 'Humid', turnEvery: 2, washEvery: Infinity, ripeAge: 4, lossLimit: 10 },
  Washed: { letter: 'W', slots: 2, climate: 'Humid', turnEvery: 2, washEvery: 3, ripeAge: 6, lossLimit: 12 },
  Alpine: { letter: 'A', slots: 3, climate: 'Dry', turnEvery: 3, washEvery: 5, ripeAge: 9, lossLimit: 15 },
};

export interface Rack {
  id: number;
  name: string;
  climate: Climate;
  slots: number;
}

export interface Wheel {
  id: string;
  style: StyleName;
  rackId: number;
  age: number;
  marks: number;
  startGrams: number;
  weighings: { day: number; grams: number }[];
  turnDueOn: number;
  washedOn: number;
  watchedThrough: number;
  quarantine: { since: number; fromRackId: number } | null;
  everQuarantined: boolean;
}

export interface Release {
  id: string;
  day: number;
  grams: number;
  grade: string;
}

/** Racks, wheels and releases are each kept oldest first, which stable sorts rely on to break ties. */
export interface Cave {
  day: number;
  effort: number;
  racksAdded: number;
  wheelsAdded: Record<StyleName, number>;
  racks: Rack[];
  wheels: Wheel[];
  released: Release[];
}

export type Action = (cave: Cave) => Cave;

export const EMPTY_CAVE: Cave = {
  day: 1,
  effort: DAILY_EFFORT,
  racksAdded: 0,
  wheelsAdded: { Bloomy: 0, Washed: 0, Alpine: 0 },
  racks: [],
  wheels: [],
  released: [],
};

/** An action is not allowed. The message is for the user. */
export class Refusal extends Error {}

export function refuse(message: string): never {
  throw new Refusal(message);
}

export const slotsOf = (wheel: Wheel): number => STYLES[wheel.style].slots;
export const daysToRipen = (wheel: Wheel): number => Math.max(0, STYLES[wheel.style].ripeAge - wheel.age);
export const isRipe = (wheel: Wheel): boolean => daysToRipen(wheel) === 0;
export const isWatched = (cave: Cave, wheel: Wheel): boolean => cave.day <= wheel.watchedThrough;

export function withWheel(cave: Cave, changed: Wheel): Cave {
  return { ...cave, wheels: cave.wheels.map((wheel) => (wheel.id === changed.id ? changed : wheel)) };
}

export function refuseIfQuarantined(wheel: Wheel): void {
  if (wheel.quarantine) refuse('Wheel is in quarantine');
}
