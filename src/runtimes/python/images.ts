// Shared by the page and by scripts/pack-images.ts, which saves the memory of each kind of interpreter.

/** What each kind of interpreter has installed and imported before its first job. */
export const IMAGES = {
  bare: { packages: [], modules: ['_tabwright.cpython'] },
  tester: { packages: ['pytest'], modules: ['_tabwright.cpython', '_tabwright.run_tests'] },
  linter: { packages: ['pylint'], modules: ['_tabwright.lint'] },
} satisfies Record<string, { packages: string[]; modules: string[] }>;

export type Image = keyof typeof IMAGES;

/** An interpreter that has already started. Both parts are gzipped. */
export interface Snapshot {
  memory: Blob;
  /** A zip of the files that it made as it started. */
  files: Blob;
}

export const SITE_PACKAGES = '/lib/python3.14/site-packages';
export const PROJECT = '/project';

/** The options of `loadPyodide` that Python reads once, as it starts. */
export const PROCESS = {
  env: { HOME: '/home/user', PATH: '/usr/bin', LANG: 'C.UTF-8', PYTHONINSPECT: '' },
  _sysExecutable: '/usr/bin/python',
};
