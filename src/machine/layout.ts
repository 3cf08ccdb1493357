/** Which of a project's files are which. */
export interface Layout {
  /** Matches the paths that are linted, and counted as its lines. */
  source: RegExp;
  /** Matches those among them that the linter passes over. */
  unlinted?: RegExp;
  /** Matches the paths that the test runner collects, if it has one. */
  testFile: RegExp | null;
  /** Matches the files that the runner loads for the tests beside and below them. */
  testSetup?: RegExp;
}

const FOR_TESTS =
  /^acceptance\/|(^|\/)(tests?|__tests__|__mocks__)\/|(^|\/)tests\.py$|\.(test|spec|tst|test-d|journey)\.\w+$/i;
/** Not written by hand, or perhaps broken on purpose. */
const SET_ASIDE =
  /(^|\/)(node_modules|vendor|_*fixtures?_*|test_?data|tests?\/typing)\/|^(dist|coverage)\/|\.min\.\w+$/i;

export const isTestFile = (path: string, { testFile }: Layout): boolean => testFile?.test(path) ?? false;

/** Tests, and what is there only for them. */
export const isForTests = (path: string, layout: Layout): boolean =>
  FOR_TESTS.test(path) || isTestFile(path, layout) || (layout.testSetup?.test(path) ?? false);

export const isSetAside = (path: string): boolean => SET_ASIDE.test(path);

export const isProse = (path: string): boolean =>
  /\.(md|markdown|rst|adoc)$|(^|\/)(readme|licen[cs]e|changelog|notice|authors|copying|notes)(\.txt)?$/i.test(path);
