// Follows the statements of test code: which of them are sure to run, and whether a failure in them would count.
import type { Term } from '../../run/syntax.ts';
import { dottedName, itemOf, NOTHING, within, type Code } from '../code.ts';
import { claimsOf, claimsOfStatement, isRaising } from './claims.ts';
import type { Scope } from './scope.ts';
import { changeable, nameOf, term, UNKNOWN } from './terms.ts';
import type { Trace } from './trace.ts';

const SEEN_AS_ASSERTION = /assert|expect|fail|reject|done/;
const CATCHES_ASSERTIONS = /^(AssertionError|(Base)?Exception)$/;

/** What statements need of the evaluator. */
export interface Values {
  trace: Trace;
  yielded: Term | undefined;
  framework: { hasBlockScope: boolean };
  value(code: Code, scope: Scope): Term;
  rowsOf(table: Term): Term[] | null;
  set(scope: Scope, name: string, value: Term): void;
  bind(target: Code, value: Term | undefined, scope: Scope): void;
  assign(code: Code, scope: Scope): void;
  define(code: Code, scope: Scope): void;
  import(code: Code, scope: Scope): void;
  /** The name is that of a function of the tests' own, which catches failures. */
  isOwnNet(name: string, scope: Scope): boolean;
}

/** Set once a function or a loop's body has been left. */
type Outcome = { value: Term; leaves: 'function' | 'loop' } | undefined;

/** Whether a failed assertion in the `try` would end there. */
export function swallowsFailures({ kind, items }: Code): boolean {
  const isSilent = ({ kind: part, items: [types = NOTHING, block = NOTHING] }: Code): boolean =>
    part === 'catch' &&
    (types === NOTHING || within(types).some(({ value }) => CATCHES_ASSERTIONS.test(value))) &&
    !within(block).some((each) => /^(throw|assert)$/.test(each.kind) || SEEN_AS_ASSERTION.test(dottedName(each)));
  return kind === 'try' && items.some(isSilent);
}

function runIf(values: Values, code: Code, scope: Scope): Outcome {
  const { trace } = values;
  const [test = NOTHING, body = NOTHING, otherwise = NOTHING] = code.items;
  const condition = values.value(test, scope);
  if (condition.kind === 'literal' && condition.isConstant)
    return run(values, /^(false|0|null|undefined|")$/.test(condition.value) ? otherwise : body, scope);
  const outcomes = [
    trace.branch(condition, () => run(values, body, scope)),
    trace.branch(term('other', 'not', [condition]), () => run(values, otherwise, scope)),
  ];
  if (outcomes.every(Boolean)) return { value: changeable(outcomes[0]?.value ?? UNKNOWN), leaves: 'function' };
  trace.isConditional ||= outcomes.some(Boolean);
  return undefined;
}

function runLoop(values: Values, code: Code, scope: Scope): Outcome {
  const { trace } = values;
  const [target = NOTHING, over = NOTHING, body = NOTHING] = code.items;
  const table = values.value(over, scope);
  const rows = values.rowsOf(table);
  const { isConditional } = trace;
  for (const row of rows ?? [changeable(term('other', 'each', [table]))]) {
    const inner = values.framework.hasBlockScope ? scope.inner() : scope;
    values.bind(target, row, inner);
    const outcome = trace.branch(rows ? null : UNKNOWN, () => run(values, body, inner));
    if (outcome?.leaves === 'function' && rows) return outcome;
    trace.isConditional = isConditional;
  }
  return undefined;
}

function runTry(values: Values, code: Code, scope: Scope): Outcome {
  const { trace } = values;
  const [body = NOTHING, ...rest] = code.items;
  const outcome = trace.swallowing(swallowsFailures(code), () => run(values, body, scope));
  for (const part of rest) {
    if (part.kind === 'catch') {
      values.bind(itemOf(part, 2), undefined, scope);
      trace.branch(UNKNOWN, () => run(values, itemOf(part, 1), scope));
    } else if (part.items.some(({ kind }) => kind === 'throw'))
      // As an `else` does, to say that the body should have raised.
      trace.branch(term('other', 'ends'), () => run(values, part, scope));
    else run(values, part, scope);
  }
  return outcome;
}

function runWith(values: Values, code: Code, scope: Scope): Outcome {
  const { trace } = values;
  const entries = itemOf(code, 0).items;
  const managers = entries.map((entry) => {
    const manager = values.value(itemOf(entry, 1), scope);
    values.bind(itemOf(entry, 0), manager, scope);
    return manager;
  });
  const isNet = ({ items: [callee, ...types] }: Term): boolean =>
    (isRaising(callee) || nameOf(callee) === 'contextlib.suppress') &&
    types.some((type) => CATCHES_ASSERTIONS.test(nameOf(type)));
  const swallows =
    managers.some(isNet) || entries.some((entry) => values.isOwnNet(dottedName(itemOf(entry, 1)), scope));
  const [steps, assertions, throws] = [trace.steps.length, trace.assertions.length, trace.throws];
  const outcome = trace.swallowing(swallows, () => run(values, itemOf(code, 1), scope));
  const action = trace.steps.length > steps ? (trace.steps.at(-1)?.term ?? UNKNOWN) : UNKNOWN;
  const expected = managers.filter(({ kind, items }) => kind === 'call' && isRaising(items[0]));
  const claims = expected.map(({ items }) => term('other', 'raises', [action, ...items.slice(1)]));
  // What raises there may be only an assertion of the test's own.
  trace.swallowing(swallows && trace.assertions.length > assertions, () =>
    trace.addClaims(claims, code, scope.file, trace.throws > throws),
  );
  return outcome;
}

export function run(values: Values, code: Code, scope: Scope): Outcome {
  const { trace } = values;
  switch (code.kind) {
    case 'block':
      // A function may be called above its definition.
      for (const item of code.items)
        if (item.kind === 'function' && item.value) values.set(scope, item.value, values.value(item, scope));
      for (const item of code.items) {
        const outcome = run(values, item, scope);
        if (outcome) return outcome;
      }
      return undefined;
    case 'function':
    case 'class':
      values.define(code, scope);
      return undefined;
    case 'import':
      values.import(code, scope);
      return undefined;
    case 'assign':
      values.assign(code, scope);
      return undefined;
    case 'assert':
      trace.addClaims(claimsOf(values.value(itemOf(code, 0), scope)), code, scope.file);
      return undefined;
    case 'throw':
      // A stand-in that raises is part of the set-up.
      if (!trace.isInCallback) trace.throws++;
      if (!trace.isInCallback && trace.conditions.some((condition) => condition !== UNKNOWN))
        trace.addClaims([term('other', 'fails')], code, scope.file);
      return undefined;
    case 'return': {
      const value = code.items[0] ? values.value(code.items[0], scope) : UNKNOWN;
      if (code.value !== 'yield') return { value, leaves: code.value === 'loop' ? 'loop' : 'function' };
      values.yielded ??= value;
      return undefined;
    }
    case 'if':
      return runIf(values, code, scope);
    case 'loop':
      return runLoop(values, code, scope);
    case 'try':
      return runTry(values, code, scope);
    case 'with':
      return runWith(values, code, scope);
    default: {
      const value = values.value(code, scope);
      const claims = claimsOfStatement(value);
      if (claims.length > 0) trace.addClaims(claims, code, scope.file);
      else if (!value.isConstant && value.items.length > 0) trace.addStep(value, code, scope.file);
      return undefined;
    }
  }
}
