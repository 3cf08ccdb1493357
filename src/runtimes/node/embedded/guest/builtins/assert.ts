import ported from 'node:assert';
import { diffLines } from 'diff';
import { inspect } from 'node-inspect-extracted';
import { nodeError } from '../../../modules/errors.ts';
import type { Callback } from '../errors.ts';
import { isDeepEqual, type Mode } from './deep-equal.ts';

const MAX_EDITS = 500;

function shown(value: unknown): string {
  return `${inspect(value, { compact: false, sorted: true, depth: 20, maxArrayLength: 1000, getters: true })}\n`;
}

function difference(actual: unknown, expected: unknown): string {
  const [ours, theirs] = [shown(actual), shown(expected)];
  if (ours === theirs) return `They look alike, and differ in prototype or identity:\n\n${ours}`;
  const changes = diffLines(ours, theirs, { maxEditLength: MAX_EDITS }) ?? [
    { value: ours, removed: true, added: false },
    { value: theirs, removed: false, added: true },
  ];
  const lines = changes.map(({ value, added, removed }) =>
    value.replace(/^(?=.)/gm, removed ? '+ ' : added ? '- ' : '  '),
  );
  return `+ actual - expected\n\n${lines.join('')}`;
}

function deepAssertion(operator: string, mode: Mode, isWanted: boolean): Callback {
  const kind = { strict: 'strictly', loose: 'loosely', partial: 'partially and strictly' }[mode];
  return function check(...args) {
    const [actual, expected, message] = args;
    if (args.length < 2)
      throw nodeError('ERR_MISSING_ARGS', 'The "actual" and "expected" arguments must be specified', TypeError);
    if (isDeepEqual(actual, expected, mode) === isWanted) return;
    if (message instanceof Error) throw message;
    const explanation = isWanted
      ? `Expected values to be ${kind} deep-equal:\n${difference(actual, expected)}`
      : `Expected "actual" not to be ${kind} deep-equal to:\n\n${shown(actual)}`;
    const text = (message as string | undefined) ?? explanation;
    const error = new ported.AssertionError({ actual, expected, operator, message: text, stackStartFn: check });
    throw Object.assign(error, { generatedMessage: message === undefined });
  };
}

const strictly = {
  deepStrictEqual: deepAssertion('deepStrictEqual', 'strict', true),
  notDeepStrictEqual: deepAssertion('notDeepStrictEqual', 'strict', false),
  partialDeepStrictEqual: deepAssertion('partialDeepStrictEqual', 'partial', true),
};

Object.assign(ported.strict, strictly, {
  deepEqual: strictly.deepStrictEqual,
  notDeepEqual: strictly.notDeepStrictEqual,
});

export const assert = Object.assign(ported, strictly, {
  deepEqual: deepAssertion('deepEqual', 'loose', true),
  notDeepEqual: deepAssertion('notDeepEqual', 'loose', false),
});
