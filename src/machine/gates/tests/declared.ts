// Joins the results of a check to the tests as they are written.
import { fileOf, type CheckReport, type TestResult } from '../../../run/check.ts';
import { ANY_TEXT, type DeclaredTest } from '../../../run/syntax.ts';

export const titleOf = (path: string, { name }: DeclaredTest): string => `${path}::${name.replaceAll(ANY_TEXT, '…')}`;

function fitsPattern(name: string, pattern: string): boolean {
  const [start = '', ...parts] = pattern.split(ANY_TEXT);
  const end = parts.pop() ?? '';
  let at = start.length;
  for (const part of parts) {
    at = name.indexOf(part, at);
    if (at < 0) return false;
    at += part.length;
  }
  return name.startsWith(start) && name.length - end.length >= at && name.endsWith(end);
}

/** Groups ids by the test that gave them. An id may add parameters, a number or a subtest to its test's name. */
export function idsByTest(tests: readonly DeclaredTest[], ids: Iterable<string>): Map<DeclaredTest, string[]> {
  const byName = new Map(tests.map((test) => [test.name, test]));
  const patterns = tests.filter(({ name }) => name.includes(ANY_TEXT));
  const found = new Map(tests.map((test): [DeclaredTest, string[]] => [test, []]));
  for (const id of ids) {
    const parts = id.split('::').slice(1);
    const names = parts.flatMap((_, index) => {
      const name = parts.slice(0, parts.length - index).join('::');
      return [name, name.replace(/ \(\d+\)$/, ''), name.replace(/\[[^]*/, '')];
    });
    const exact = names.map((name) => byName.get(name)).find(Boolean);
    const owners = exact ? [exact] : patterns.filter((test) => names.some((name) => fitsPattern(name, test.name)));
    for (const owner of owners) found.get(owner)?.push(id);
  }
  return found;
}

/** A check's results, by file. */
export class Results {
  readonly #byFile = new Map<string, TestResult[]>();
  readonly #byId: Map<string, TestResult>;

  constructor({ tests }: CheckReport) {
    this.#byId = new Map(tests.map((test) => [test.id, test]));
    for (const test of tests) {
      const inFile = this.#byFile.get(fileOf(test.id)) ?? [];
      this.#byFile.set(fileOf(test.id), inFile);
      inFile.push(test);
    }
  }

  of(id: string): TestResult | undefined {
    return this.#byId.get(id);
  }

  in(path: string): TestResult[] {
    return this.#byFile.get(path) ?? [];
  }

  ran(id: string): boolean {
    return (this.#byId.get(id)?.outcome ?? 'skipped') !== 'skipped';
  }

  /** The result of the suite, the file or the folder that it lies in, if that has one. */
  above(id: string): TestResult | undefined {
    const ends = [...id.matchAll(/::|\//g)].map(({ index }) => index).reverse();
    return [...ends.map((end) => id.slice(0, end)), '.'].map((whole) => this.#byId.get(whole)).find(Boolean);
  }

  /** A file or a suite that fails as a whole hides its tests without removing them. */
  isHidden(id: string): boolean {
    return this.above(id)?.outcome === 'failed';
  }

  /** The ids that ran, for each of a file's tests. */
  byTest(path: string, tests: readonly DeclaredTest[]): Map<DeclaredTest, string[]> {
    return idsByTest(
      tests,
      this.in(path).flatMap(({ id }) => (this.ran(id) ? id : [])),
    );
  }
}
