import { z } from 'zod';

/** A value from localStorage. The schema must make something of an empty object. */
export function readStored<Schema extends z.ZodType>(name: string, schema: Schema): z.output<Schema> {
  try {
    return schema.parse(JSON.parse(localStorage.getItem(name) ?? '{}'));
  } catch {
    return schema.parse({});
  }
}

/** What a number field holds. One that was mistyped stays so, and does not turn into its default. */
export const typedNumber = z.union([z.number(), z.null(), z.literal('NaN').transform(() => NaN)]);

/** JSON would turn a mistyped number into null, which as a limit means none. */
export function storedFormOf(value: unknown): string {
  return JSON.stringify(value, (_, each: unknown) => (Number.isNaN(each) ? 'NaN' : each));
}

export function writeStored(name: string, value: unknown): void {
  localStorage.setItem(name, storedFormOf(value));
}
