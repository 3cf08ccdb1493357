// Which files Vitest would run, and the config that it would send to the worker of each.
import picomatch from 'picomatch';
import { z } from 'zod';
import { ACCEPTANCE, hasExaminersFolder } from '../../../run/acceptance/files.ts';
import type { Finding } from '../../../run/findings.ts';
import type { ProjectFiles } from '../../../run/runtime.ts';
import { textOf } from '../../../util/text-of.ts';
import { needsAtLeast } from '../catalogue.ts';
import type { VitestJob } from '../embedded/jobs.ts';
import { PROJECT, resolvePath } from '../modules/paths.ts';
import { DEFAULT_EXCLUDE, DEFAULT_INCLUDE, type ViteConfig } from '../vite/config.ts';
import { envFrom } from '../vite/env.ts';
import { dependenciesOf } from '../workspaces.ts';
import type { VitestCommand } from './command.ts';

/** The worker takes these as they are. */
const DEFAULTS = {
  allowOnly: true,
  clearMocks: undefined,
  mockReset: false,
  restoreMocks: false,
  unstubEnvs: false,
  unstubGlobals: false,
  globals: false,
  passWithNoTests: false,
  testTimeout: 5000,
  hookTimeout: 10_000,
  maxConcurrency: 5,
  retry: undefined,
  chaiConfig: undefined,
  environmentOptions: undefined,
  expect: {},
  tags: [],
};
const READ_HERE =
  /^(include|exclude|dir|environment|env|setupFiles|snapshotSerializers|snapshotFormat|fakeTimers|sequence|css)$/;
/** They change how results are shown, or how fast they come. */
const HARMLESS =
  /^(reporters?|outputFile|silent|watch|ui|open|name|coverage|cache|deps|server|pool|poolOptions|m(ax|in)Workers|fileParallelism|slowTestThreshold|teardownTimeout|onConsoleLog|includeTaskLocation|benchmark)$/;
const IN_COMMENT = /@(?:vitest|jest)-environment\s+([\w-]+)\b/;
const OPTIONS_IN_COMMENT = /@(?:vitest|jest)-environment-options\s+(\{.*\})/;

const list = z.union([z.string().transform((one) => [one]), z.array(z.string())]);
const record = z.record(z.string(), z.unknown()).catch({});
const testOptions = z.object({
  include: list.catch(DEFAULT_INCLUDE),
  exclude: list.catch(DEFAULT_EXCLUDE),
  dir: z.string().catch('.'),
  environment: z.string().catch('node'),
  setupFiles: list.catch([]),
  snapshotSerializers: list.catch([]),
  env: record,
  snapshotFormat: record,
  fakeTimers: record,
  sequence: record,
});

export interface VitestPlan {
  jobs: Omit<VitestJob, 'disk' | 'port'>[];
  findings: Finding[];
}

const isNegated = (pattern: string): boolean => /^!(?!\()/.test(pattern);
/** To leave out a folder leaves out all that it holds. */
const withContents = (pattern: string): string[] => [pattern, `${pattern.replace(/\/$/, '')}/**`];

function lackOfProvider(files: ProjectFiles, { coverage }: Record<string, unknown>, isAsked: boolean): Finding[] {
  const { enabled, provider } = record.parse(coverage);
  const name = provider === 'istanbul' ? '@vitest/coverage-istanbul' : '@vitest/coverage-v8';
  if (!(isAsked || enabled === true) || provider === 'custom' || name in dependenciesOf(files)) return [];
  const message = `npm test would fail: coverage needs ${name}, which package.json does not declare.`;
  return [{ kind: 'missing', severity: 'failure', message, path: 'package.json', subject: name, unit: 'package' }];
}

function parsedOr(text: string | undefined): unknown {
  try {
    return JSON.parse(text ?? '');
  } catch {
    return text;
  }
}

function unapplied(test: Record<string, unknown>, path: string): Finding[] {
  const isApplied = ([name, value]: [string, unknown]): boolean =>
    name in DEFAULTS || READ_HERE.test(name) || HARMLESS.test(name) || (name === 'isolate' && value === true);
  const names = Object.entries(test).flatMap((entry) => (isApplied(entry) ? [] : entry[0].slice(0, 40)));
  if (record.parse(test.coverage).thresholds) names.push('coverage.thresholds');
  return names.map((name) => ({
    kind: 'not-checked',
    severity: 'caveat',
    message: `Vitest’s option ${name} cannot be applied here, so npm test may give other results.`,
    path,
    subject: name,
  }));
}

export function planVitest(
  files: ProjectFiles,
  given: ViteConfig,
  command: VitestCommand,
  configFile = 'package.json',
): VitestPlan {
  const plans = (given.projects ?? [given]).map((each, index) =>
    planProject(files, each, command, configFile, index === 0),
  );
  const findings = [
    ...lackOfProvider(files, given.test, command.hasCoverage),
    ...(given.projects ? unapplied(given.test, configFile) : []),
    ...plans.flatMap((plan) => plan.findings),
  ];
  return { jobs: plans.flatMap(({ jobs }) => jobs), findings };
}

function planProject(
  files: ProjectFiles,
  given: ViteConfig,
  command: VitestCommand,
  configFile: string,
  isFirst: boolean,
): VitestPlan {
  const config = { ...given, test: { ...given.test, ...command.options } };
  const { root, define, envPrefix, test } = config;
  const own = testOptions.parse(test);
  const read = (path: string): string => textOf(files.get(path.slice(PROJECT.length + 1)) ?? '');
  const folder = resolvePath(root, own.dir);
  const relative = (patterns: string[]): string[] => patterns.map((each) => each.replace(/^\.\//, '')).filter(Boolean);
  const [wanted, negated] = [own.include.filter((each) => !isNegated(each)), own.include.filter(isNegated)];
  const ignore = relative([...own.exclude, ...negated.map((each) => each.slice(1))]).flatMap(withContents);
  const isTest = picomatch(relative(wanted), { ignore, dot: true });
  const hasExaminers = root === PROJECT && hasExaminersFolder(files);
  const isExaminers = (path: string): boolean =>
    hasExaminers && path.startsWith(`${PROJECT}/${ACCEPTANCE}/`) && /\.(test|spec)\.[cm]?[jt]sx?$/.test(path);
  const isIncluded = (path: string): boolean =>
    path.startsWith(`${folder}/`) &&
    isTest(path.slice(folder.length + 1)) &&
    (command.filters.length === 0 || relative(command.filters).some((part) => path.includes(part)));
  const paths = [...files.keys()]
    .map((path) => `${PROJECT}/${path}`)
    .filter((path) => isIncluded(path) || (isFirst && isExaminers(path)));

  const defined = Object.entries(define).map(([name, text]) => [name, parsedOr(text)] as const);
  const variables = defined.flatMap(([name, value]) => {
    const [, key] = /^(?:import\.meta|process)\.env\.(.+)/.exec(name) ?? [];
    return key === undefined ? [] : [[key, value] as const];
  });
  const fromFiles = envFrom((name) => read(`${root}/${name}`), 'test', envPrefix);
  const isVersion5 = needsAtLeast(dependenciesOf(files).vitest, 5);
  const options = {
    ...DEFAULTS,
    clearMocks: isVersion5,
    ...Object.fromEntries(Object.entries(test).filter(([name]) => name in DEFAULTS)),
    root,
    name: '',
    mode: 'test',
    pool: 'forks',
    isolate: true,
    includeTaskLocation: true,
    disableConsoleIntercept: true,
    setupFiles: own.setupFiles.map((path) =>
      read(resolvePath(root, path)) || /^[./]/.test(path) ? resolvePath(root, path) : path,
    ),
    snapshotSerializers: own.snapshotSerializers,
    snapshotOptions: { updateSnapshot: 'new', snapshotFormat: own.snapshotFormat },
    fakeTimers: { loopLimit: 10_000, shouldClearNativeTimers: true, ...own.fakeTimers },
    sequence: { hooks: 'stack', seed: Date.now(), ...own.sequence },
    defines: Object.fromEntries(defined.filter(([name]) => !name.includes('.'))),
    env: {
      ...fromFiles,
      ...Object.fromEntries(variables),
      BASE_URL: '/',
      MODE: 'test',
      DEV: true,
      PROD: false,
      ...own.env,
    },
    deps: { web: {}, optimizer: {}, moduleDirectories: ['/node_modules/'] },
    experimental: { importDurations: { limit: 0 }, viteModuleRunner: true },
    coverage: { enabled: false },
    inspector: { enabled: false },
    browser: {},
  };
  const jobs = paths.sort().map((file) => {
    const name = IN_COMMENT.exec(read(file))?.[1] ?? own.environment;
    const stated = parsedOr(OPTIONS_IN_COMMENT.exec(read(file))?.[1]);
    const environment = { name, options: stated ? { [name === 'happy-dom' ? 'happyDOM' : name]: stated } : null };
    return { file, config, options, environment, env: command.variables, needsAwait: isVersion5 };
  });
  return { jobs, findings: unapplied(test, configFile) };
}

/** Vitest would store such a snapshot and pass, and a check keeps nothing that its tests write. */
export function unstoredSnapshots(path: string): Finding {
  const message = `${path} has a snapshot that is not stored, so that assertion cannot fail. Write out the expected value.`;
  return { kind: 'hollow', severity: 'caveat', message, path, subject: `${path} snapshot`, unit: 'test' };
}
