import type { z } from 'zod';

const MAX_NESTING = 64;

function nestsTooDeep(value: unknown, depth = 0): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth >= MAX_NESTING || Object.values(value).some((inner) => nestsTooDeep(inner, depth + 1));
}

export function parseJson(text: string, what: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new Error(`${what} is not valid JSON: ${(error as SyntaxError).message}.`, { cause: error });
  }
  if (nestsTooDeep(value)) throw new Error(`${what} is nested more than ${MAX_NESTING} levels deep.`);
  return value;
}

/** Throws a message that names the file and the field. */
export function fieldsOf<Schema extends z.ZodType>(schema: Schema, value: unknown, file: string): z.output<Schema> {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  // Only now, since options make each parse several times slower.
  const explained = schema.safeParse(value, {
    error: ({ input }) => (input === undefined ? 'it is missing' : undefined),
  });
  const issue = explained.error?.issues[0];
  const field = issue?.path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${String(step)}`)).join('');
  throw new Error(`${file}${field ? `, ${field.replace(/^\./, '')}` : ''}: ${issue?.message ?? ''}.`);
}
