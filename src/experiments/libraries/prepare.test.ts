import { expect, test } from 'vitest';
import { ARITHMETIC } from '../../../test/support/arithmetic.ts';
import { newEngine } from '../../../test/support/engine.ts';
import { inFolder } from '../../../test/support/folders.ts';
import { SETTINGS } from '../../../test/support/harness.ts';
import { nativeRuntime } from '../../../test/support/native-runtime.ts';
import { stagingEnvironment } from '../../engine/experiments/execution.ts';
import { NotInstallable, type Confinement } from '../../run/confinement.ts';
import { DEFAULT_LIMITS } from '../job.ts';
import { lostPackage } from '../tasks/installing.ts';
import { readTasks, type TaskSource } from '../tasks/task-folder.ts';
import { describeLibrary, trialRun } from './briefs.ts';
import { gridOf } from './grid.ts';
import { prepare } from './prepare.ts';

const CONFIG = 'existing_library/commander/config.yaml';
const configWith = (fields: string) => `isolation_identifiers: [commander]\n${fields}`;
const tasksIn = (files: Record<string, string>) => readTasks(new Map(Object.entries(files)), 'task').tasks;

/** It cannot install the package `native`. */
function runtime(confinement?: Confinement) {
  const refuse = () => Promise.reject(new NotInstallable('native has no build for a browser.'));
  const isRefused = confinement?.requirements.some((line) => line.startsWith('native'));
  return { ...nativeRuntime(confinement), ...(isRefused && { readPackages: refuse, runCases: refuse }) };
}

async function prepared(tasks: TaskSource[]) {
  const choices = {
    tasks,
    library: null,
    conditions: ['production' as const, 'no-library' as const],
    designers: [],
    implementers: [{ label: 'one', choice: SETTINGS.model }],
    attempts: 1,
    prompts: { withLibrary: '', withoutLibrary: '' },
    trialReplies: 1,
    auditor: null,
    revises: false,
  };
  const staging = stagingEnvironment(await newEngine({ runtime }));
  return (await prepare(choices, DEFAULT_LIMITS, staging, () => undefined)).document;
}

const UNUSABLE = { ...ARITHMETIC, [CONFIG]: configWith('source: native@1') };
const CAUSE = 'is left out: its library cannot run here. native has no build for a browser.';

test('a library that cannot be installed takes only its own problems with it', async () => {
  const mixed = {
    ...ARITHMETIC,
    'task.yaml': ARITHMETIC['task.yaml'].replace(
      'problems:',
      '  native: existing_library/native\nexisting_library_problems: {native: [triple]}\nproblems:',
    ),
    'existing_library/native/config.yaml': 'source: native@1\nisolation_identifiers: [native]',
    'evaluation/triple/solution/native/main.js': "import 'native';",
  };
  const { plan, notes } = await prepared(tasksIn({ ...inFolder('lost', UNUSABLE), ...inFolder('mixed', mixed) }));
  expect(plan.tasks).toMatchObject([{ name: 'mixed', problems: [{ name: 'double' }] }]);
  expect(notes).toEqual(['lost/double', 'lost/triple', 'mixed/triple'].map((name) => `${name} ${CAUSE}`));
  await expect(prepared(tasksIn(UNUSABLE))).rejects.toThrow(`No problem of task can be used. task/triple ${CAUSE}`);
});

test('a library gets the related packages that can be had, and a reference that needs another says so', async () => {
  const reference = (name: string) => `evaluation/${name}/solution/commander/main.js`;
  const { plan, notes } = await prepared(
    tasksIn({
      ...ARITHMETIC,
      [CONFIG]: configWith('source: commander@14\nrelated_dependencies: {native: native@1, zod: "4"}'),
      [reference('double')]: `import 'zod';\n${ARITHMETIC[reference('double')]}`,
      [reference('triple')]: `import 'native';\n${ARITHMETIC[reference('triple')]}`,
    }),
  );
  expect(plan.tasks).toMatchObject([
    { production: [{ requirements: ['commander@14', 'zod@4'] }], problems: [{ name: 'double' }] },
  ]);
  expect(notes).toEqual([
    'task: commander runs without a related package. native has no build for a browser.',
    expect.stringMatching(/^task\/triple is left out: its reference passes 0 of 2[^]*native has no build/),
  ]);
});

test('a problem’s packages are there with no library too, and the implementer is told of them', async () => {
  const [task] = tasksIn(ARITHMETIC);
  const { plan, notes } = await prepared([
    { ...task, problems: [{ ...task.problems[0], packages: ['native', 'zod'] }] },
  ]);
  const { settings, spec } = trialRun(gridOf(plan).trials[1], null, plan);
  expect(settings.confinement).toEqual({ requirements: ['zod'], library: null, forbidden: ['commander'] });
  expect(spec).toContain('No library is installed. You may also use these packages: zod.');
  expect(notes).toEqual([expect.stringContaining('double runs without a package that a solution may use. native has')]);
});

test('a package that an experiment had, and cannot get now, is named', async () => {
  const stated = tasksIn({
    ...ARITHMETIC,
    [CONFIG]: configWith('source: commander@14\nrelated_dependencies: {native: native@1}'),
  });
  const { tasks: now } = (await prepared(stated)).plan;
  const before = structuredClone(now);
  expect(lostPackage(stated, before, now)).toBeUndefined();
  before[0].production[0].requirements.push('native@1');
  expect(lostPackage(stated, before, now)).toBe('native@1, for task/commander,');
  expect(lostPackage(tasksIn(ARITHMETIC), before, now)).toBeUndefined();
});

test('a task keeps the ids under which its results are stored', async () => {
  const { plan } = await prepared(tasksIn(ARITHMETIC));
  expect(gridOf(plan).trials.map(({ id }) => id)).toMatchInlineSnapshot(`
    [
      "5832c139d4350aef",
      "75d2de5cb2ac7f41",
      "394511d53726607b",
      "18c362758d5aee5f",
    ]
  `);
});

test('an implementer starts with the library’s own description, and not that of a dependency', () => {
  const files = ['six-1.dist-info/METADATA', 'long_name-1.dist-info/METADATA'].map((path): [string, string] => [
    path,
    '',
  ]);
  expect(describeLibrary({ name: 'long-name', files, requirements: [], isInstalled: false })).toContain(
    'Start with library/long_name-1.dist-info/METADATA.',
  );
});
