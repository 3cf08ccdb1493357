/** What each kind of interpreter has installed and imported before its first job. */
export const IMAGES = {
  bare: { packages: [], modules: [] },
  tester: { packages: ['pytest'], modules: ['_tabwright.cpython', '_tabwright.run_tests'] },
  linter: { packages: ['pylint'], modules: ['_tabwright.lint'] },
} satisfies Record<string, { packages: string[]; modules: string[] }>;
