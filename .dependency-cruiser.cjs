const ADAPTERS = ['models', 'runtimes', 'storage', 'sharing', 'scoring', 'syntax'];

/** What each folder of src/ may import, besides itself, util/ and libraries. */
const MAY_IMPORT = {
  util: [],
  run: [],
  hosting: [],
  secrets: ['run'],
  machine: ['run'],
  kinds: ['run', 'machine', 'scoring'],
  ...Object.fromEntries(ADAPTERS.map((adapter) => [adapter, ['run']])),
  sharing: ['run', 'secrets'],
  experiments: ['run', 'machine', 'kinds', 'scoring', 'secrets'],
  engine: ['run', 'machine', 'kinds', 'experiments', 'models', 'sharing', 'scoring', 'secrets'],
  cli: ['run', 'kinds', 'engine', 'hosting', ...ADAPTERS],
  ui: ['run', 'machine', 'kinds', 'experiments', 'engine', 'hosting', 'secrets', ...ADAPTERS],
};

const TEST = '\\.test\\.ts$|/testing/';
/** A kind's panes are screens, and are held to the rules of ui/. */
const PANE = '^src/kinds/[^/]+/panes/';

const RULES = [
  ...Object.entries(MAY_IMPORT).map(([folder, allowed]) => ({
    name: `boundary-of-${folder}`,
    from: { path: `^src/${folder}/`, pathNot: `${TEST}|${PANE}` },
    to: { path: '^(src|test|scripts)/', pathNot: `^src/(${[folder, 'util', ...allowed].join('|')})/` },
  })),
  { name: 'nothing-from-e2e', from: { path: '^(src|test)/' }, to: { path: '^e2e/' } },
  { name: 'no-test-code-ships', from: { path: '^src/', pathNot: TEST }, to: { path: `^test/|${TEST}` } },
  {
    name: 'svelte-only-in-screens',
    from: { path: '^src/', pathNot: `^src/ui/|${PANE}` },
    to: { path: '\\.svelte(\\.ts)?$|node_modules/svelte/' },
  },
  {
    name: 'kinds-only-by-their-list',
    from: { path: '^src/', pathNot: `^src/kinds/(index\\.ts$|[^/]+/)|${TEST}` },
    to: { path: '^src/kinds/[^/]+/' },
  },
  {
    // Generated code may run only in the browser's sandbox, so the command's own process has no engine.
    name: 'engine-only-in-the-browser',
    from: { path: '^src/cli/', pathNot: `^src/cli/page/|${TEST}` },
    to: { path: '^src/(engine|runtimes)/', dependencyTypesNot: ['type-only'] },
  },
  { name: 'no-cycles', from: {}, to: { circular: true } },
];

module.exports = {
  forbidden: RULES.map((rule) => ({ ...rule, severity: 'error' })),
  options: { doNotFollow: { path: 'node_modules' }, tsPreCompilationDeps: true },
};
