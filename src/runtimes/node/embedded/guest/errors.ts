// Errors with the names and codes that programs test for.
import { inspect } from 'node-inspect-extracted';
import { nodeError } from '../../modules/errors.ts';

export function wrongType(name: string, expected: string, value: unknown): Error {
  const received = typeof value === 'object' || value === undefined ? '' : `type ${typeof value} `;
  const shown = received ? `${received}(${inspect(value)})` : inspect(value, { depth: -1 });
  const message = `The "${name}" argument must be ${expected}. Received ${shown}`;
  return nodeError('ERR_INVALID_ARG_TYPE', message, TypeError);
}

export function outOfRange(name: string, range: string, value: unknown): Error {
  const message = `The value of "${name}" is out of range. It must be ${range}. Received ${inspect(value)}`;
  return nodeError('ERR_OUT_OF_RANGE', message, RangeError);
}

export function needFunction(name: string, value: unknown): asserts value is Callback {
  if (typeof value !== 'function') throw wrongType(name, 'of type function', value);
}

export function needString(name: string, value: unknown): asserts value is string {
  if (typeof value !== 'string') throw wrongType(name, 'of type string', value);
}

export function needInteger(name: string, value: unknown, min: number, max = 2 ** 31 - 1): asserts value is number {
  if (typeof value !== 'number') throw wrongType(name, 'of type number', value);
  if (!Number.isInteger(value) || value < min || value > max) throw outOfRange(name, `>= ${min} && <= ${max}`, value);
}

export function abortError(signal?: AbortSignal): Error {
  const error = new Error('The operation was aborted', { cause: signal?.reason });
  return Object.assign(error, { code: 'ABORT_ERR', name: 'AbortError' });
}

export function systemError(code: string, message: string, details: object = {}): Error {
  return Object.assign(new Error(message), { code, ...details });
}

export type Callback = (...args: unknown[]) => unknown;
