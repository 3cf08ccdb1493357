import { z } from 'zod';

/** A value from localStorage. The schema must make something of an empty object. */
export function parseStored<Schema extends z.ZodType>(
  text: string | null | undefined,
  schema: Schema,
): z.output<Schema> {
  try {
    return schema.parse(JSON.parse(text ?? '{}'));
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
