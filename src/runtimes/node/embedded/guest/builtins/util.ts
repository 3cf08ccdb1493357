import ported from 'node:util';
import { parseArgs } from '@pkgjs/parseargs';
import { format, formatWithOptions, inspect, stripVTControlCharacters } from 'node-inspect-extracted';
import { nodeError } from '../../../modules/errors.ts';
import { needString } from '../errors.ts';
import { isDeepEqual } from './deep-equal.ts';
import { process } from './process-object.ts';

/** No stream here is a terminal, so text is styled only on demand. */
function styleText(formats: string | string[], text: unknown, { validateStream = true } = {}): string {
  needString('text', text);
  const isForced = !validateStream || !['0', undefined].includes(process.env.FORCE_COLOR);
  return [formats].flat().reduceRight((inner, name) => {
    const [open, close] = (Reflect.get(inspect.colors, name) as number[] | undefined) ?? [];
    if (open === undefined && name !== 'none')
      throw nodeError('ERR_INVALID_ARG_VALUE', `The argument 'format' must be a style. Received '${name}'`, TypeError);
    return isForced && open !== undefined ? `\x1b[${open}m${inner}\x1b[${close ?? 0}m` : inner;
  }, text);
}

export const types = { ...ported.types, isNativeError: (value: unknown): boolean => value instanceof Error };

export const util = {
  ...ported,
  types,
  format,
  formatWithOptions,
  inspect,
  stripVTControlCharacters,
  parseArgs,
  styleText,
  TextDecoder,
  TextEncoder,
  isDeepStrictEqual: (actual: unknown, expected: unknown): boolean => isDeepEqual(actual, expected, 'strict'),
  toUSVString: (text: unknown): string => String(text).toWellFormed(),
};
