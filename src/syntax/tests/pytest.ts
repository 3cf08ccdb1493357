// The tests that pytest would collect from a file.
import type { DeclaredTest, Term } from '../../run/syntax.ts';
import { itemOf, stringIn, within, type Code, type ParsedFile } from '../code.ts';
import { Evaluator, MAX_ROWS } from './evaluator.ts';
import { swallowsFailures } from './flow.ts';
import type { Scope } from './scope.ts';
import { changeable, keywordIn, local, nameOf, namesAPlatform, term, text, UNKNOWN } from './terms.ts';

const SET_UP = ['setUpClass', 'setup_class', 'setUp', 'asyncSetUp', 'setup_method'];
const PURE_MODULE =
  /^(pytest|unittest|math|random|time|datetime|json|re|string|decimal|fractions|collections|itertools|functools|typing|contextlib)(\.|$)/;
const OWN_FIXTURES = /^(tmp_path|tmpdir|monkeypatch|capsys|capfd|caplog|request|subtests)$/;

type Row = Term[];

/** Where a test is declared: in the module, or in a class. */
interface Suite {
  names: string[];
  type: Term | null;
  marks: Term[];
  isCertain: boolean;
}

function fileOf(files: ReadonlyMap<string, ParsedFile>, module: string, importer: string): ParsedFile | undefined {
  const [, dots = '', name = ''] = /^(\.*)(.*)/.exec(module) ?? [];
  const folders = importer.split('/').slice(0, -1);
  const starts = dots
    ? [folders.length - dots.length + 1]
    : folders.map((_, index) => folders.length - index).concat(0);
  const stems = starts.map((length) => [...folders.slice(0, length), ...name.split('.')].filter(Boolean).join('/'));
  return stems.map((stem) => files.get(`${stem}.py`) ?? files.get(`${stem}/__init__.py`)).find(Boolean);
}

class Collector {
  readonly tests: DeclaredTest[] = [];
  readonly #evaluator: Evaluator;
  /** The module, and then each conftest.py above it. */
  readonly #scopes: Scope[];

  constructor(
    private readonly file: ParsedFile,
    files: ReadonlyMap<string, ParsedFile>,
  ) {
    this.#evaluator = new Evaluator({
      fileOf: (module, importer) => fileOf(files, module, importer),
      hasBlockScope: false,
      pureModule: PURE_MODULE,
    });
    const isAbove = ({ path }: ParsedFile): boolean =>
      /(^|\/)conftest\.py$/.test(path) && file.path.startsWith(path.slice(0, -'conftest.py'.length));
    const conftests = [...files.values()].filter(isAbove).sort((a, b) => b.path.length - a.path.length);
    this.#scopes = [file, ...conftests].map((each) => this.#evaluator.load(each));
    const { variables } = this.#evaluator.load(file);
    const marks = variables.get('pytestmark');
    this.#collect(variables, {
      names: [],
      type: null,
      marks: marks?.kind === 'list' ? marks.items : marks ? [marks] : [],
      isCertain: true,
    });
  }

  #decoratorsOf(value: Term): Term[] {
    const own = this.#evaluator.own.get(value);
    if (own?.kind !== 'function' && own?.kind !== 'class') return [];
    const scope = own.kind === 'function' ? own.scope : own.members;
    return own.code.items.slice(2).map((decorator) => this.#evaluator.value(decorator, scope));
  }

  #membersOf(type: Term): Map<string, Term> {
    const own = this.#evaluator.own.get(type);
    if (own?.kind !== 'class') return new Map();
    return new Map([...own.bases.toReversed().flatMap((base) => [...this.#membersOf(base)]), ...own.members.variables]);
  }

  #foreignBasesOf(type: Term): string[] {
    const own = this.#evaluator.own.get(type);
    return own?.kind === 'class' ? own.bases.flatMap((base) => this.#foreignBasesOf(base)) : [nameOf(type)];
  }

  #collect(members: ReadonlyMap<string, Term>, suite: Suite): void {
    for (const [name, value] of members) {
      const own = this.#evaluator.own.get(value);
      if (own?.kind === 'function' && name.startsWith('test') && !this.#fixtureMark(value))
        this.#declare(name, value, own.code, suite);
      if (own?.kind !== 'class' || suite.names.includes(name)) continue;
      const bases = this.#foreignBasesOf(value);
      const isCollected = name.startsWith('Test') || bases.some((base) => base.endsWith('TestCase'));
      const inner = this.#membersOf(value);
      this.#collect(inner, {
        names: [...suite.names, name],
        type: value,
        marks: [...suite.marks, ...this.#decoratorsOf(value)],
        isCertain: suite.isCertain && isCollected && inner.get('__test__')?.value !== 'false',
      });
    }
  }

  #fixtureMark(value: Term): Term | undefined {
    return this.#decoratorsOf(value).find((mark) => /\bfixture(\(\))?$/.test(nameOf(mark)));
  }

  /** Each combination of the parameters, as keyword arguments. */
  #rowsOf(marks: readonly Term[]): Row[] {
    let rows: Row[] = [[]];
    for (const { items } of marks.filter((mark) => nameOf(mark).endsWith('mark.parametrize()'))) {
      const [, given = UNKNOWN, table = UNKNOWN] = items;
      const names = (stringIn(given)?.split(',') ?? given.items.map(stringIn)).flatMap((name) => name?.trim() || []);
      const known = this.#evaluator.rowsOf(table);
      const fits = known && known.length * rows.length <= MAX_ROWS;
      const more = (fits ? known : [changeable(term('other', 'each', [table]))]).map((row) => {
        const isParam = nameOf(row) === 'pytest.param()';
        const cell = (index: number): Term =>
          isParam
            ? (row.items[index + 1] ?? UNKNOWN)
            : names.length > 1
              ? this.#evaluator.member(row, String(index))
              : row;
        return names.map((name, index) => term('pair', '', [text(name), cell(index)]));
      });
      rows = rows.flatMap((row) => more.map((cells) => [...row, ...cells]));
    }
    return rows;
  }

  #follow(name: string, value: Term, { type }: Suite, row: Row): void {
    const evaluator = this.#evaluator;
    const self = type && evaluator.instanceOf(type, this.file);
    const members = type ? this.#membersOf(type) : new Map<string, Term>();
    const bound = (key: string): Term | undefined =>
      self && members.has(key) ? evaluator.member(self, key) : undefined;
    const places = [members, ...this.#scopes.map(({ variables }) => variables)];
    const made = new Map<string, Term>();

    const argumentsFor = (callee: Term): Term[] => {
      const own = evaluator.own.get(callee);
      const names = own?.kind === 'function' ? itemOf(own.code, 0).items.map((parameter) => parameter.value) : [];
      return names.filter((key) => key && key !== 'self').map((key) => term('pair', '', [text(key), fixture(key)]));
    };
    const fixture = (key: string): Term => {
      const known = keywordIn(row, key) ?? made.get(key);
      if (known) return known;
      made.set(key, local(key));
      const found = places.map((place) => place.get(key)).find((each) => each && this.#fixtureMark(each));
      const callee = found && (bound(key) ?? found);
      if (callee) made.set(key, changeable(evaluator.setUp(callee, argumentsFor(callee))));
      else evaluator.trace.reachesProject ||= !OWN_FIXTURES.test(key);
      return made.get(key) ?? UNKNOWN;
    };

    for (const [key, each] of places.flatMap((place) => [...place])) if (this.#isAutomatic(each)) fixture(key);
    for (const method of SET_UP.flatMap((key) => bound(key) ?? [])) evaluator.setUp(method, self ? [self] : []);
    const test = bound(name) ?? value;
    evaluator.invoke(test, argumentsFor(test));
  }

  #isAutomatic(value: Term): boolean {
    const own = this.#evaluator.own.get(value);
    const mentions =
      own?.kind === 'function' &&
      own.code.items
        .slice(2)
        .flatMap(within)
        .some((part) => stringIn(part) === 'autouse');
    return mentions && this.#fixtureMark(value) !== undefined;
  }

  #declare(name: string, value: Term, code: Code, suite: Suite): void {
    const evaluator = this.#evaluator;
    const { assertions, steps, reachesProject, isForOnePlatform } = evaluator.traced(() => {
      const marks = [...suite.marks, ...this.#decoratorsOf(value)];
      const { trace } = evaluator;
      trace.isForOnePlatform = namesAPlatform(marks.filter((mark) => /skip(if|unless)\(\)$/i.test(nameOf(mark))));
      trace.isSwallowed = marks.some((mark) => {
        const own = evaluator.own.get(mark);
        return own?.kind === 'function' && within(own.code).some(swallowsFailures);
      });
      for (const row of this.#rowsOf(marks)) this.#follow(name, value, suite, row);
      trace.reachesProject ||=
        suite.type !== null && this.#foreignBasesOf(suite.type).some((base) => !/^(unittest\.|object$)/.test(base));
    });
    const { isCertain } = suite;
    const place = { name: [...suite.names, name].join('::'), line: code.line };
    this.tests.push({ ...place, assertions, steps, reachesProject, isForOnePlatform, isCertain });
  }
}

export function pytestTests(file: ParsedFile, files: ReadonlyMap<string, ParsedFile>): DeclaredTest[] {
  return new Collector(file, files).tests;
}
