import type { z } from 'zod';

/** A value from localStorage. The schema must make something of an empty object. */
export function readStored<Schema extends z.ZodType>(name: string, schema: Schema): z.output<Schema> {
  try {
    return schema.parse(JSON.parse(localStorage.getItem(name) ?? '{}'));
  } catch {
    return schema.parse({});
  }
}
