import { parse as parseToml } from 'smol-toml';
import { parse as parseYaml } from 'yaml';
import type { z } from 'zod';
import { fromStored } from '../../run/binary.ts';
import { decodeFile } from '../../util/decode-file.ts';
import { fieldsOf, parseJson } from '../../util/json.ts';
import { plainTextOf } from '../../util/text-of.ts';

const MAX_LENGTH = 200_000;

/** A file that people write by hand, without the marks of the editor that saved it. */
export function readText(stored: string, file: string): string {
  return plainTextOf(decodeFile(fromStored(stored), file));
}

/** By its name JSON or TOML, and otherwise YAML. */
export function readSettings<Schema extends z.ZodType>(schema: Schema, stored: string, file: string): z.output<Schema> {
  if (stored.length > MAX_LENGTH) throw new Error(`${file} is longer than the limit of ${MAX_LENGTH} characters.`);
  const text = readText(stored, file);
  if (/\.json$/i.test(file)) return fieldsOf(schema, parseJson(text, file), file);
  let value: unknown;
  try {
    value = /\.toml$/i.test(file) ? parseToml(text) : parseYaml(text, { logLevel: 'error' });
  } catch (error) {
    const [cause = ''] = (error as Error).message.split('\n', 1);
    throw new Error(`${file} cannot be read: ${cause.replace(/[:.]$/, '')}.`, { cause: error });
  }
  return fieldsOf(schema, value ?? {}, file);
}
