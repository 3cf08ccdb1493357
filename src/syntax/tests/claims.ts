// What an assertion claims, in the same form whichever library it is written with.
import { STRENGTH, type Term } from '../../run/syntax.ts';
import { nameOf, partsOf, term } from './terms.ts';

const claim = (relation: string, ...operands: (Term | undefined)[]): Term =>
  term(
    'other',
    relation,
    operands.filter((operand) => operand !== undefined),
  );
const is = (value: Term | undefined, literal: string): boolean => value?.kind === 'literal' && value.value === literal;
const NULL = term('literal', 'null');

/** `x == True` claims what `x` does, and names the very value. */
const namingTheValue = new WeakSet<Term>();
function stated(each: Term): Term {
  const copy = { ...each };
  namingTheValue.add(copy);
  return copy;
}

const OPPOSITES = new Map([
  ['==', '!='],
  ['is', '!='],
  ['in', 'not in'],
]);

/** The claims that hold exactly when this value is true. */
export function claimsOf(value: Term): Term[] {
  const [first, second] = value.items;
  if (is(value, 'false') || is(value, '0')) return [claim('fails')];
  if (value.kind === 'call' && first?.kind === 'member' && first.value === 'includes')
    return [claim('in', second, first.items[0])];
  if (value.kind !== 'other' || !first) return [claim('true', value)];
  switch (value.value) {
    case 'and':
      return value.items.flatMap(claimsOf);
    case '==':
    case 'is':
      if (is(second, 'true') && !first.isConstant) return claimsOf(first).map(stated);
      if (is(second, 'false') && !first.isConstant) return claimsOf(claim('not', first)).map(stated);
      return [first.isConstant ? claim('==', second, first) : claim('==', first, second)];
    case 'is not':
      return [claim('!=', first, second)];
    case 'not': {
      const [inner, more] = claimsOf(first);
      const opposite = more ? undefined : OPPOSITES.get(inner?.value ?? '');
      return [opposite ? claim(opposite, ...(inner?.items ?? [])) : value];
    }
    default:
      return [/^(!=|not in|in|[<>]=?|or)$/.test(value.value) ? value : claim('true', value)];
  }
}

type Reading = (first: Term | undefined, second: Term | undefined, rest: Term[]) => Term[];

const relation =
  (name: string): Reading =>
  (first, second) =>
    claimsOf(claim(name, first, second));

/** By the method's name in lower case, without `assert`, `to` or `toBe`. */
const READINGS: [RegExp, Reading][] = [
  [/^(|ok|true|truthy|strict)$/, (first) => (first ? claimsOf(first) : [])],
  [/^(false|falsy)$/, (first) => claimsOf(claim('not', first))],
  [/^((deep)?(strict)?|list|dict|tuple|set|sequence|multiline)equals?$|^is$/, relation('==')],
  [/^not(deep)?(strict)?equals?$|^isnot$/, relation('!=')],
  [/^(isnone|null)$/, (first) => [claim('==', first, NULL)]],
  [/^(isnotnone|defined)$/, (first) => [claim('!=', first, NULL)]],
  [/^in$/, relation('in')],
  [/^notin$/, relation('not in')],
  [/^contain$/, (first, second) => [claim('in', second, first)]],
  [/^greater(than)?$/, relation('>')],
  [/^greater(thanor)?equal$/, relation('>=')],
  [/^less(than)?$/, relation('<')],
  [/^less(thanor)?equal$/, relation('<=')],
  [
    /^isinstance$/,
    (first, second) => [
      claim('true', term('call', '', [term('name', 'isinstance'), ...claim('', first, second).items])),
    ],
  ],
  [/^(throws?|rejects|throwerror)$/, (first, second) => [claim('raises', first, second)]],
  [/^(match|regex)$/, (first, second) => [claim('matches', first, second)]],
  [/^fail$/, () => [claim('fails')]],
];

function read(method: string, [first, second, ...rest]: (Term | undefined)[]): Term[] {
  const name = method.toLowerCase().replace(/^_?assert_?|^to(be)?/, '');
  const reading = READINGS.find(([pattern]) => pattern.test(name))?.[1];
  const others = rest.filter((each) => each !== undefined);
  return reading ? reading(first, second, others) : [claim(name, first, second, ...others)];
}

const NODE_ASSERT = /(^|\.)assert(\/strict)?(\.strict)?(\.\w+)?$/;
const EXPECTATION = /(^|\.)expect(\.soft|\.poll|TypeOf)?\(\)(\.\w+)+$/;

/** Null unless this call is an assertion. */
export function claimsOfCall(callee: Term, given: Term[]): Term[] | null {
  const name = nameOf(callee);
  const method = name.slice(name.lastIndexOf('.') + 1).replace('assert/', '');
  if (NODE_ASSERT.test(name) || /^(self\.(assert\w*|fail)|pytest\.fail)$/.test(name)) return read(method, given);
  if (EXPECTATION.test(name)) {
    let call = callee;
    while (call.kind === 'member' && call.items[0]) call = call.items[0];
    const claims = read(method === 'toBe' ? 'equal' : method, [call.items[1], ...given]);
    return name.includes('.not.') ? claims.map((each) => claim('not', each)) : claims;
  }
  // A mock's `assert_called_once`, supertest's `.expect(200)`, and the helpers of other libraries.
  const isMethod = callee.kind === 'member';
  if (/^_?assert[_A-Z]/.test(method) || (isMethod && method === 'expect'))
    return [claim(method, ...(isMethod ? callee.items : []), ...given)];
  return null;
}

/** A query of Testing Library's that stands alone is there to throw if it finds nothing. */
export const claimsOfStatement = (value: Term): Term[] =>
  value.kind === 'call' && /(^|\.)((get|find)(All)?By[A-Z]\w+|waitForElementToBeRemoved)$/.test(nameOf(value.items[0]))
    ? [claim('finds', value)]
    : [];

export const isRaising = (callee: Term | undefined): boolean =>
  /^(pytest\.(raises|warns|deprecated_call)|self\.assert(Raises|Warns|Logs)\w*)$/.test(nameOf(callee));

const TELLING_CALL = /\.(starts_?with|ends_?with|test|match|fullmatch|search|has|isclose|some|every)$|^(all|any)$/i;

function isAlwaysTrue({ value, items, isConstant }: Term): boolean {
  const [first, second] = items;
  if (value === 'fails') return false;
  if (value === 'or') return items.some((item) => claimsOf(item).every(isAlwaysTrue) && !is(item, 'false'));
  if (value === '>=' && is(second, '0')) return /^len\(\)$|\.length$/.test(nameOf(first));
  if (value === 'in' && is(first, '"')) return true;
  if (value === 'true' && (first?.kind === 'list' || first?.value === 'function')) return first.items.length > 0;
  if (value === 'true' && nameOf(first) === 'isinstance()') return nameOf(first?.items[2]) === 'object';
  return isConstant || (/^(==|[<>]=)$/.test(value) && first === second);
}

export const isSame = (one: Term, other: Term | undefined): boolean =>
  one.kind === other?.kind &&
  one.value === other.value &&
  one.size === other.size &&
  one.items.every((item, index) => isSame(item, other.items[index]));

export function strengthOf(each: Term): number {
  const { value, items } = each;
  const [first, second] = items;
  if (isAlwaysTrue(each)) return STRENGTH.none;
  if (namingTheValue.has(each) && /^(true|not)$/.test(value)) return STRENGTH.exact;
  const isLoose =
    /^(!=|or|lets through|doesnotthrow|doesnotreject)$/.test(value) ||
    (/^(true|not)$/.test(value) && !TELLING_CALL.test(nameOf(first?.items[0]))) ||
    (/^[<>]=?$/.test(value) && !partsOf(each).some((part) => part.value === 'abs')) ||
    (value === '==' && first !== undefined && isSame(first, second)) ||
    (value === 'in' && second?.kind === 'list' && second.items.length > 1 && !first?.isConstant) ||
    (value === '==' && items.some((item) => item.value === 'typeof' || nameOf(item).endsWith('mock.ANY'))) ||
    (value === 'raises' &&
      items.length < 3 &&
      /^((Base)?Exception|Error|)$/.test(nameOf(second)) &&
      !second?.items.length);
  return isLoose ? STRENGTH.loose : STRENGTH.exact;
}
