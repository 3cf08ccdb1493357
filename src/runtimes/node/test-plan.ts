// Which files `npm test` would run on Node 22, and what is wrong if it would not work.
import picomatch from 'picomatch';
import { ACCEPTANCE, hasExaminersFolder } from '../../run/acceptance/files.ts';
import type { LintError } from '../../run/check.ts';
import type { Finding } from '../../run/findings.ts';
import { filesBelow, isWithin, tidyPath } from '../../run/paths.ts';
import type { ProjectFiles } from '../../run/runtime.ts';
import { textOf } from '../../util/text-of.ts';
import { asNodeCommand, testCommandsOf, type NodeCommand, type Word } from './commands.ts';
import { readManifest } from './manifest.ts';
import { usesVite } from './vite/uses-vite.ts';
import { vitestCommandOf, type VitestCommand } from './vitest/command.ts';
import { dependenciesOf, workspacesOf, type Workspace } from './workspaces.ts';

const DEFAULT_PATTERN = '**/{test,test/**/*,test-*,*[._-]test}.{js,mjs,cjs,ts,mts,cts}';
/** Options that do not change which tests pass. */
const HARMLESS_FLAG =
  /^--(test|test-reporter(-destination)?|test-concurrency|test-timeout|experimental-(strip-types|test-coverage)|test-coverage-(in|ex)clude|enable-source-maps|no-warnings|no-deprecation|disable-warning|trace-[\w-]+)$/;
const OTHER_RUNNER = /(^| )(vitest|jest|mocha|ava|tap|uvu|jasmine|karma|cypress|playwright|pytest|--test)( |$)/;
const USUAL_SCRIPT = '"test": "node --test"';
const VITEST_SCRIPT = '"test": "vitest run"';

export interface TestPlan {
  paths: string[];
  /** By path, the workspace that a file is run in. */
  folders: Map<string, string>;
  lint: LintError[];
  notes: string[];
  /** Why there is no `npm test` yet, or what of it is left out. */
  findings?: Finding[];
  /** Set if Vitest runs. Its config says on which files, and `paths` are node:test's. */
  vitest?: VitestCommand;
}

function matching(pattern: string, paths: readonly string[], options?: picomatch.PicomatchOptions): string[] {
  const glob = tidyPath(pattern);
  if (glob === '') return [];
  const matches = picomatch(glob, { nonegate: true, ...options });
  return paths.filter((path) => matches(path));
}

function foldersOf(paths: readonly string[]): string[] {
  return [...new Set(paths.flatMap((path) => [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index))))];
}

/** To `sh`, `**` is one `*`, and a pattern that matches nothing is passed on as it is. */
function expandAsShell({ text, isShellGlob }: Word, entries: readonly string[]): string[] {
  const found = isShellGlob ? matching(text.replaceAll(/\*+/g, '*'), entries, { nobrace: true }) : [];
  return found.length > 0 ? found : [text];
}

function select({ flags, operands }: NodeCommand, paths: readonly string[]): string[] | { problem: string } {
  const flag = flags.find((each) => !HARMLESS_FLAG.test(each));
  if (flag) return { problem: `Checks cannot run node --test with ${flag}. Take it out of the test script.` };
  if (operands.length === 0) return matching(DEFAULT_PATTERN, paths);

  const folders = foldersOf(paths);
  const patterns = operands.flatMap((word) => expandAsShell(word, [...paths, ...folders]));
  const folder = patterns.find((pattern) => tidyPath(pattern) === '' || folders.includes(tidyPath(pattern)));
  if (folder !== undefined)
    return {
      problem: `Node 22 cannot run a folder (${folder}) as a test. Write ${USUAL_SCRIPT}, or give a quoted glob.`,
    };
  const found = patterns.flatMap((pattern) => (paths.includes(pattern) ? pattern : matching(pattern, paths)));
  if (found.length === 0 && !patterns.some((pattern) => picomatch.scan(pattern).isGlob))
    return { problem: `The test script names ${patterns.join(', ')}, which does not exist. Write ${USUAL_SCRIPT}.` };
  return found.sort();
}

function errorOnScript(files: ProjectFiles, message: string): LintError {
  const lines = textOf(files.get('package.json') ?? '').split('\n');
  const line = Math.max(1, lines.findIndex((text) => /"test"\s*:/.test(text)) + 1);
  return { path: 'package.json', line, column: 1, endLine: null, endColumn: null, code: 'test-script', message };
}

/** The workspaces whose own tests a command such as `npm test --workspaces` runs, or null if it is no such command. */
function workspacesRunBy(words: readonly Word[], all: readonly Workspace[]): Workspace[] | null {
  const command = words.map(({ text }) => text).join(' ');
  if (!/^npm (\S+ )*(t|test)( |$)/.test(command)) return null;
  const named = [...command.matchAll(/ (?:-w|--workspace)[ =](\S+)/g)].map(([, name = '']) => tidyPath(name));
  const isRun = ({ name, folder }: Workspace): boolean =>
    named.length === 0 || named.includes(name) || named.some((each) => isWithin(folder, each));
  return named.length > 0 || / (--?ws|--workspaces)( |$)/.test(command)
    ? all.filter((each) => isRun(each) && each.manifest.scripts.test)
    : null;
}

function testsLeftOut(command: string): Finding[] {
  if (!OTHER_RUNNER.test(command)) return [];
  const message = `npm test also runs ${command.slice(0, 200)}, and those tests cannot be run here.`;
  return [{ kind: 'not-checked', severity: 'caveat', message, path: 'package.json', subject: command }];
}

/** `hasVitest` says that Vitest runs beside these commands. */
function planFromCommands(
  commands: readonly Word[][],
  paths: readonly string[],
  workspaces: readonly Workspace[] = [],
  hasVitest = false,
): TestPlan | { problem: string } {
  const folders = new Map<string, string>();
  const selected: string[] = [];
  const leftOut: string[] = [];
  const findings: Finding[] = [];
  let runsTests = hasVitest;
  for (const words of commands) {
    const inside = workspacesRunBy(words, workspaces);
    for (const { folder, manifest } of inside ?? []) {
      const plan = planFromCommands(testCommandsOf(manifest.scripts), [
        ...filesBelow(
          paths.map((path) => [path, null]),
          folder,
        ).keys(),
      ]);
      if ('problem' in plan) return { problem: `In ${folder}: ${plan.problem}` };
      runsTests = true;
      findings.push(...(plan.findings ?? []));
      for (const path of plan.paths) folders.set(`${folder}/${path}`, folder);
    }
    if (inside) continue;
    const command = asNodeCommand(words);
    if (!command?.flags.includes('--test')) {
      leftOut.push(words.map(({ text }) => text).join(' '));
      continue;
    }
    const selection = select(command, paths);
    if ('problem' in selection) return selection;
    runsTests = true;
    selected.push(...selection);
    leftOut.push(...command.variables);
  }
  if (!runsTests)
    return { problem: `Tests run only with node:test or Vitest. Write ${USUAL_SCRIPT} or ${VITEST_SCRIPT}.` };
  const runner = hasVitest ? 'the tests' : 'node --test';
  const notes = leftOut.length > 0 ? [`Checks run only ${runner}, without: ${leftOut.join('; ')}.`] : [];
  findings.push(...leftOut.flatMap(testsLeftOut));
  const all = [...new Set([...selected, ...folders.keys()])];
  return { paths: all, folders, lint: [], notes, ...(findings.length > 0 && { findings }) };
}

function noScript(wanted: string): Finding {
  const message = `npm test would not work: it needs a package.json with "scripts": { ${wanted} }.`;
  return { kind: 'incomplete', severity: 'caveat', message, due: 'end' };
}

function planWithVitest(files: ProjectFiles, vitest: VitestCommand, paths: readonly string[]): TestPlan {
  const plan =
    'vitest' in dependenciesOf(files)
      ? planFromCommands(vitest.others, paths, workspacesOf(files), true)
      : { problem: 'The test script runs vitest, which package.json does not declare.' };
  if ('problem' in plan)
    return { paths: [], folders: new Map(), lint: [errorOnScript(files, plan.problem)], notes: [] };
  return {
    ...plan,
    vitest,
    ...(!readManifest(files)?.scripts.test?.trim() && { findings: [noScript(VITEST_SCRIPT)] }),
  };
}

export function planTests(files: ProjectFiles): TestPlan {
  const paths = [...files.keys()].filter((path) => !/(^|\/)node_modules\//.test(path)).sort();
  const vitest = vitestCommandOf(files);
  if (vitest) return planWithVitest(files, vitest, paths);
  const byDefault: TestPlan = { paths: matching(DEFAULT_PATTERN, paths), folders: new Map(), lint: [], notes: [] };
  const scripts = readManifest(files)?.scripts;
  if (!scripts?.test?.trim())
    return { ...byDefault, findings: [noScript(usesVite(files) ? VITEST_SCRIPT : USUAL_SCRIPT)] };
  const plan = planFromCommands(testCommandsOf(scripts), paths, workspacesOf(files));
  if ('problem' in plan) return { ...byDefault, lint: [errorOnScript(files, plan.problem)] };
  const examiners = hasExaminersFolder(files) ? byDefault.paths.filter((path) => isWithin(path, ACCEPTANCE)) : [];
  return { ...plan, paths: [...new Set([...plan.paths, ...examiners])] };
}
