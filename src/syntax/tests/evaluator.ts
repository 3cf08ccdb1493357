// Follows test code without running it: through variables, helpers, loops and tables, to what each assertion is about.
// Two ways of writing the same test then give the same terms.
import type { Term } from '../../run/syntax.ts';
import { dottedName, itemOf, NOTHING, stringIn, within, type Code, type ParsedFile } from '../code.ts';
import { claimsOfCall, isRaising } from './claims.ts';
import { run, swallowsFailures, type Values } from './flow.ts';
import { isPureName, mayReachProject } from './reach.ts';
import { Scope } from './scope.ts';
import { changeable, entryOf, isSmall, keywordIn, local, nameOf, term, text, UNKNOWN } from './terms.ts';
import { Trace } from './trace.ts';

const MAX_STEPS = 2_000_000;
const MAX_CALL_DEPTH = 8;
export const MAX_ROWS = 200;

/** What the test code itself defines. */
export type Own =
  | { kind: 'function'; code: Code; scope: Scope; self?: Term }
  | { kind: 'class'; code: Code; members: Scope; bases: Term[] }
  | { kind: 'instance'; of: Term; members: Scope }
  | { kind: 'module'; members: Scope };

export interface Framework {
  /** The test code that an import names, if it names any. */
  fileOf(module: string, importer: string): ParsedFile | undefined;
  /** A loop's body has variables of its own. */
  hasBlockScope: boolean;
  /** Matches the modules through which no test can reach the project. */
  pureModule: RegExp;
  /** Returns true if the call declares a test, a suite or a hook, and so is not to be followed now. */
  declares?(callee: Term, given: Term[], code: Code): boolean;
}

const setBy = new WeakMap<Code, string[]>();

/** The outer variables that a function may change, whenever it is called. */
function variablesSetBy(code: Code): string[] {
  const isChange = (each: Code): boolean =>
    each.kind === 'assign' && each.value !== 'declare' && itemOf(each, 0).kind === 'name';
  const names =
    setBy.get(code) ??
    within(code)
      .filter(isChange)
      .map((each) => itemOf(each, 0).value);
  setBy.set(code, names);
  return names;
}

export class Evaluator implements Values {
  trace = new Trace();
  readonly own = new WeakMap<Term, Own>();
  readonly #modules = new Map<ParsedFile, Scope>();
  /** Puts back what the current test has changed. */
  #undo: (() => void)[] = [];
  /** What the function that is being followed has yielded. */
  yielded: Term | undefined;
  #steps = 0;
  #depth = 0;

  constructor(readonly framework: Framework) {}

  load(file: ParsedFile): Scope {
    const known = this.#modules.get(file);
    if (known) return known;
    const scope = new Scope(file);
    this.#modules.set(file, scope);
    run(this, file.root, scope);
    return scope;
  }

  /** Follows one test, and leaves nothing behind for the next. */
  traced(follow: () => void): Trace {
    const outer = this.trace;
    const trace = (this.trace = new Trace(outer));
    this.#undo = [];
    follow();
    for (const undo of this.#undo.reverse()) undo();
    this.trace = outer;
    return trace;
  }

  /** For fixtures and hooks, whose assertions are not the test's. */
  setUp(value: Term, given: Term[] = []): Term {
    const { assertions } = this.trace;
    const { length } = assertions;
    const result = this.invoke(value, given);
    assertions.length = length;
    return result;
  }

  invoke(value: Term, given: Term[]): Term {
    const own = this.own.get(value);
    if (own?.kind !== 'function' || this.#depth >= MAX_CALL_DEPTH) return term('call', '', [value, ...given]);
    const scope = own.scope.inner();
    const positional = [...(own.self ? [own.self] : []), ...given.filter(({ kind }) => kind !== 'pair')];
    for (const [index, parameter] of itemOf(own.code, 0).items.entries()) {
      const name = (parameter.kind === 'pair' ? itemOf(parameter, 0) : parameter).value;
      const rest = parameter.kind === 'spread' ? term('list', '', positional.slice(index)) : undefined;
      this.bind(parameter, rest ?? positional[index] ?? keywordIn(given, name), scope);
    }
    const [{ isConditional }, yielded] = [this.trace, this.yielded];
    this.yielded = undefined;
    this.#depth++;
    const outcome = run(this, itemOf(own.code, 1), scope);
    this.#depth--;
    const result = this.#takeYielded(yielded) ?? outcome?.value ?? UNKNOWN;
    this.trace.isConditional = isConditional;
    return result;
  }

  #takeYielded(outer: Term | undefined): Term | undefined {
    const value = this.yielded;
    this.yielded = outer;
    return value;
  }

  instanceOf(type: Term, file: ParsedFile): Term {
    return this.#define(local('self'), { kind: 'instance', of: type, members: new Scope(file) });
  }

  member(object: Term, name: string): Term {
    const own = this.own.get(object);
    const found = own && own.kind !== 'function' ? this.#lookUp(own, name) : entryOf(object, name);
    const method = found && this.own.get(found);
    if (
      found &&
      own?.kind === 'instance' &&
      method?.kind === 'function' &&
      itemOf(method.code, 0).items[0]?.value === 'self'
    )
      return this.#define({ ...found }, { ...method, self: object });
    if (found) return object.isConstant || own?.kind === 'module' || this.own.has(found) ? found : changeable(found);
    return object.kind === 'module' ? { ...term('import', name), from: object.value } : term('member', name, [object]);
  }

  /** The rows of a table that is written out, or null. */
  rowsOf(table: Term): Term[] | null {
    const [callee, argument] = table.items;
    const isEntries = table.kind === 'call' && /\.(items|entries)$/.test(nameOf(callee));
    const dict = isEntries ? (argument ?? callee?.items[0]) : undefined;
    if (dict?.kind === 'dict' && dict.items.length > 0) return dict.items.map(({ items }) => term('list', '', items));
    const isKnown = table.kind === 'list' && (table.items.length > 0 || table.isConstant);
    return isKnown && table.items.length <= MAX_ROWS ? table.items : null;
  }

  value(code: Code, scope: Scope): Term {
    if (++this.#steps > MAX_STEPS) throw new RangeError('These tests are too large to follow.');
    const values = (items = code.items): Term[] =>
      items.flatMap((item) => {
        const value = this.value(item, scope);
        const [spread] = item.kind === 'spread' ? value.items : [];
        return spread?.kind === 'list' || spread?.kind === 'dict' ? spread.items : value;
      });
    switch (code.kind) {
      case 'literal':
        return term('literal', code.value);
      case 'name':
        return this.#use(scope.get(code.value) ?? { ...term('name', code.value), isConstant: isPureName(code.value) });
      case 'member':
        return this.#use(this.member(this.value(itemOf(code, 0), scope), code.value));
      case 'index': {
        const [object = UNKNOWN, key = UNKNOWN] = values();
        return key.kind === 'literal'
          ? this.member(object, stringIn(key) ?? key.value)
          : term('other', '[]', [object, key]);
      }
      case 'call':
        return this.#call(this.value(itemOf(code, 0), scope), values(code.items.slice(1)), code, scope);
      case 'template': {
        const parts = values();
        const isKnown = parts.every(({ kind }) => kind === 'literal');
        return isKnown
          ? text(parts.map((part) => stringIn(part) ?? part.value).join(''))
          : term('other', 'text', parts);
      }
      case 'list':
      case 'dict':
      case 'pair':
        return term(code.kind, '', values());
      case 'function':
        for (const name of variablesSetBy(code)) {
          const holder = scope.holderOf(name);
          if (holder) this.set(holder, name, changeable(holder.get(name) ?? UNKNOWN));
        }
        return this.#define(local(code.value), { kind: 'function', code, scope });
      case 'class': {
        const members = scope.inner();
        const bases = values(itemOf(code, 0).items);
        run(this, itemOf(code, 1), members);
        return this.#define(local(code.value), { kind: 'class', code, members, bases });
      }
      case 'operator':
      case 'spread':
      case 'other':
        return term('other', code.value || code.kind, values());
      default:
        return run(this, code, scope)?.value ?? (code.kind === 'assign' ? this.value(itemOf(code, 0), scope) : UNKNOWN);
    }
  }

  #define(value: Term, own: Own): Term {
    this.own.set(value, own);
    return value;
  }

  #lookUp(own: Own, name: string): Term | undefined {
    if (own.kind === 'function') return undefined;
    const parents = own.kind === 'class' ? own.bases : own.kind === 'instance' ? [own.of] : [];
    const inherited = parents.flatMap((parent) => this.own.get(parent) ?? []);
    return own.members.variables.get(name) ?? inherited.map((each) => this.#lookUp(each, name)).find(Boolean);
  }

  #use(value: Term): Term {
    const own = this.own.get(value);
    // The methods of a class are not all followed, so anything that it mentions may be reached.
    this.trace.reachesProject ||= own ? own.kind === 'class' : mayReachProject(value, this.framework.pureModule);
    return value;
  }

  /** A function or a class that a test defines is for other code to call, once it is decorated or handed over. */
  define(code: Code, scope: Scope): void {
    const value = this.value(code, scope);
    this.set(scope, code.value, value);
    if (this.#depth === 0) return;
    const decorators = code.items.slice(2).map((decorator) => this.value(decorator, scope));
    const own = this.own.get(value);
    const handedOver =
      own?.kind === 'class' ? [...own.members.variables.values()] : decorators.length > 0 ? [value] : [];
    for (const each of handedOver) this.#handOver(each, UNKNOWN);
  }

  isOwnNet(name: string, scope: Scope): boolean {
    const own = this.own.get(scope.get(name) ?? UNKNOWN);
    return own?.kind === 'function' && within(own.code).some(swallowsFailures);
  }

  /** Follows the functions in a value that other code is given. */
  #handOver(value: Term, callee: Term): Term {
    if (this.own.get(value)?.kind === 'function') return this.#callBack(value, callee);
    if (!value.isConstant && /^(dict|pair|list)$/.test(value.kind))
      for (const item of value.items) this.#handOver(item, UNKNOWN);
    return value;
  }

  #import(module: string, name: string, { file }: Scope): Term {
    const whole =
      name === '*' ? undefined : this.framework.fileOf(`${module.replace(/([^.])$/, '$1.')}${name}`, file.path);
    const own = whole ?? this.framework.fileOf(module, file.path);
    const value = term('module', module);
    if (own) this.#define(value, { kind: 'module', members: this.load(own) });
    if (name === '*' || whole)
      return this.own.has(value)
        ? (this.#lookUp({ kind: 'module', members: this.load(own ?? file) }, 'default') ?? value)
        : value;
    return this.member(value, name);
  }

  #call(callee: Term, given: Term[], code: Code, scope: Scope): Term {
    const [first] = given;
    if (nameOf(callee) === 'require' && first) return this.#use(this.#import(stringIn(first) ?? '', '*', scope));
    if (this.own.get(callee)?.kind === 'function') return this.invoke(callee, given);
    if (this.framework.declares?.(callee, given, code)) return UNKNOWN;
    this.trace.noteCall(callee, given);
    const [{ length }, { throws }] = [this.trace.assertions, this.trace];
    const expectsError = /\.(throws|rejects)$/.test(nameOf(callee));
    const followed = given.map((each, index) =>
      this.trace.swallowing(expectsError && index === 0, () => this.#handOver(each, callee)),
    );
    const isOwnError = expectsError && this.trace.assertions.length > length && followed[0] === UNKNOWN;
    const [type, called, ...rest] = followed;
    const claims =
      isRaising(callee) && type && called && called.kind !== 'pair' && !nameOf(callee).includes('Regex')
        ? [term('other', 'raises', [term('call', '', [called, ...rest]), type])]
        : isRaising(callee)
          ? null
          : claimsOfCall(callee, followed);
    if (!claims) return term('call', '', [callee, ...followed]);
    this.trace.swallowing(isOwnError, () => this.trace.addClaims(claims, code, scope.file, this.trace.throws > throws));
    // A chain of supertest's expectations is all about the one request.
    return callee.kind === 'member' && callee.value === 'expect' ? (callee.items[0] ?? UNKNOWN) : UNKNOWN;
  }

  /** A function that is handed to other code, which is taken to call it. */
  #callBack(callback: Term, callee: Term): Term {
    const [table = UNKNOWN] = callee.items;
    const isLoop = callee.kind === 'member' && /^(forEach|map)$/.test(callee.value);
    const rows = isLoop ? this.rowsOf(table) : null;
    const isSure = rows !== null || /\.(test|then|throws|rejects|waitFor|act)$/.test(nameOf(callee));
    const { steps } = this.trace;
    const { length } = steps;
    const { isInCallback } = this.trace;
    this.trace.isInCallback = !isSure;
    const results = this.trace.branch(isSure ? null : UNKNOWN, () =>
      (rows ?? [isLoop ? term('other', 'each', [table]) : UNKNOWN]).map((row) => this.invoke(callback, [row])),
    );
    this.trace.isInCallback = isInCallback;
    const [result = UNKNOWN] = results;
    return changeable(result === UNKNOWN && steps.length > length ? (steps.at(-1)?.term ?? result) : result);
  }

  set(scope: Scope, name: string, value: Term): void {
    const before = scope.variables.get(name);
    this.#undo.push(() => (before ? scope.variables.set(name, before) : scope.variables.delete(name)));
    const mayChange = this.trace.isConditional || value.kind === 'list' || value.kind === 'dict';
    scope.variables.set(name, isSmall(value) ? (mayChange ? changeable(value) : value) : term('name', ''));
  }

  bind(target: Code, value: Term | undefined, scope: Scope, isDeclared = true): void {
    const part = (key: string): Term | undefined =>
      value && (value.kind === 'dict' && target.kind === 'dict' ? entryOf(value, key) : this.member(value, key));
    if (target.kind === 'name')
      this.set((isDeclared ? null : scope.holderOf(target.value)) ?? scope, target.value, value ?? local(target.value));
    else if (target.kind === 'pair') this.bind(itemOf(target, 0), value ?? this.value(itemOf(target, 1), scope), scope);
    else if (target.kind === 'spread') this.bind(itemOf(target, 0), value, scope);
    else if (target.kind === 'list')
      for (const [index, item] of target.items.entries()) this.bind(item, part(String(index)), scope, isDeclared);
    else if (target.kind === 'dict')
      for (const entry of target.items)
        this.bind(itemOf(entry, 1), part(stringIn(itemOf(entry, 0)) ?? ''), scope, isDeclared);
  }

  assign(code: Code, scope: Scope): void {
    const target = itemOf(code, 0);
    const given = itemOf(code, 1) === NOTHING ? undefined : this.value(itemOf(code, 1), scope);
    const value = code.value === 'update' ? undefined : given;
    if (target.kind !== 'member' && target.kind !== 'index') {
      // An update may be of an outer variable, in Python too.
      this.bind(target, value, scope, code.value === 'declare');
      if (given?.kind === 'call') this.trace.addStep(given, code, scope.file, true);
      return;
    }
    const name = dottedName(target);
    if (value && /^(module\.)?exports\b/.test(name)) {
      const entries = name === 'module.exports' ? value.items.map(({ items }) => items) : [[text(target.value), value]];
      for (const [key, exported] of entries) if (key && exported) this.set(scope, stringIn(key) ?? '', exported);
      return;
    }
    const object = this.value(itemOf(target, 0), scope);
    const own = this.own.get(object);
    if (own?.kind === 'instance' && value) this.set(own.members, target.value, value);
    else this.trace.addStep(term('other', '=', [this.value(target, scope), given ?? UNKNOWN]), code, scope.file);
    if (given && own?.kind !== 'instance') this.#handOver(given, UNKNOWN);
    if (object.kind === 'module' || object.kind === 'import') this.trace.replace(target.value);
  }

  import({ value: module, items }: Code, scope: Scope): void {
    for (const binding of items)
      this.set(scope, itemOf(binding, 0).value, this.#import(module, itemOf(binding, 1).value, scope));
    const file = items.length === 0 ? this.framework.fileOf(module, scope.file.path) : undefined;
    for (const [name, value] of file ? this.load(file).variables : []) this.set(scope, name, value);
  }
}
