import { refuse, withWheel, type Cave, type Wheel } from './model.ts';

const MIN_GRAMS = 100;
const MAX_GRAMS = 50_000;

export function parseGrams(typed: string): number {
  const grams = Math.round(Number(typed) * 1000);
  if (!/^\d+(\.\d{1,3})?$/.test(typed.trim()) || grams < MIN_GRAMS || grams > MAX_GRAMS) refuse('Invalid weight');
  return grams;
}

export const formatGrams = (grams: number): string => `${(Math.round(grams / 10) / 100).toFixed(2)} kg`;
export const gramsOf = (wheel: Wheel): number => wheel.weighings.at(-1)?.grams ?? wheel.startGrams;

/** A percentage, rounded to one decimal. */
export function lossOf(wheel: Wheel): number {
  return Math.round(((wheel.startGrams - gramsOf(wheel)) * 1000) / wheel.startGrams) / 10;
}

export function weigh(cave: Cave, wheel: Wheel, typed: string): Cave {
  const grams = parseGrams(typed);
  const earlier = wheel.weighings.filter(({ day }) => day < cave.day);
  if (grams > (earlier.at(-1)?.grams ?? wheel.startGrams)) refuse('Weight cannot rise');
  return withWheel(cave, { ...wheel, weighings: [...earlier, { day: cave.day, grams }] });
}
