import { outOfRange, wrongType, type Callback } from '../errors.ts';
import type { Options } from './tree.ts';

export interface Declaration {
  name: string;
  options: Options;
  body: Callback;
}

/** Reads `(name?, options?, body?)`. */
export function readDeclaration(args: unknown[], implied: Options = {}): Declaration {
  const [name, options, body] = ['string', 'object', 'function'].map((type) =>
    args.find((arg) => typeof arg === type),
  ) as [string?, Options?, Callback?];
  const timeout: unknown = options?.timeout ?? 0;
  if (typeof timeout !== 'number') throw wrongType('options.timeout', 'of type number', timeout);
  if (!(timeout >= 0)) throw outOfRange('options.timeout', '>= 0', timeout);
  return {
    name: name || body?.name || '<anonymous>',
    options: { ...options, ...implied },
    body: body ?? (() => undefined),
  };
}
