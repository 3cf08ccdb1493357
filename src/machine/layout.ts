/** Which of a project's files are which. */
export interface Layout {
  /** Matches the paths that are linted, and counted as its lines. */
  source: RegExp;
  /** Matches the paths that the test runner collects, if it has one. */
  testFile: RegExp | null;
}

export const isTestFile = (path: string, { testFile }: Layout): boolean => testFile?.test(path) ?? false;
