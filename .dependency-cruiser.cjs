const ADAPTERS = ['models', 'runtimes', 'storage', 'sharing'];

/** What each folder of src/ may import, besides itself and libraries. */
const MAY_IMPORT = {
  run: [],
  hosting: [],
  machine: ['run'],
  scoring: ['run'],
  ...Object.fromEntries(ADAPTERS.map((adapter) => [adapter, ['run']])),
  bench: ['run', 'machine', 'scoring'],
  session: ['run', 'machine', 'bench'],
  ui: ['run', 'machine', 'scoring', 'bench', 'session', ...ADAPTERS],
};

module.exports = {
  forbidden: [
    ...Object.entries(MAY_IMPORT).map(([folder, allowed]) => ({
      name: `boundary-of-${folder}`,
      severity: 'error',
      from: { path: `^src/${folder}/` },
      to: { path: '^(src|e2e|scripts)/', pathNot: `^src/(${[folder, ...allowed].join('|')})/` },
    })),
    {
      // But for the rules on which files make up a project, so that it can refuse one before it starts a browser.
      name: 'cli-imports-types-only',
      severity: 'error',
      from: { path: '^src/cli/' },
      to: {
        path: '^src/',
        pathNot: '^src/(cli/|hosting/|sharing/sift-project\\.ts$)',
        dependencyTypesNot: ['type-only'],
      },
    },
    {
      name: 'no-cycles',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only', 'dynamic-import'] } },
    },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    exclude: { path: '\\.test\\.ts$|/testing/' },
    tsPreCompilationDeps: true,
  },
};
