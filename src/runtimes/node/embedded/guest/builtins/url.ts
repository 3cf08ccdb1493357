import ported from 'node:url';
import { nodeError } from '../../../modules/errors.ts';

/** A browser's error for an invalid URL has no code. */
export const URL = new Proxy(globalThis.URL, {
  construct(Real, args: [string | globalThis.URL, string?], newTarget) {
    if (Real.canParse(...args)) return Reflect.construct(Real, args, newTarget) as object;
    throw Object.assign(nodeError('ERR_INVALID_URL', 'Invalid URL', TypeError), { input: String(args[0]) });
  },
});

export const url = { ...ported, URL };
