import { readFileSync, realpathSync, symlinkSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { execute } from '../../test/support/execute.ts';
import { folderWith } from '../../test/support/folders.ts';
import { NATIVE_NODE, NATIVE_NODE_ENV } from './native-node.ts';

const OUTCOMES: Record<string, string> = { passed: 'passed', failed: 'failed' };

/** A folder with these files, in which this repository's packages are installed. */
export function installedFolder(files: Record<string, string>) {
  const folder = realpathSync(folderWith(files));
  symlinkSync(resolve('node_modules'), join(folder, 'node_modules'), 'junction');
  return folder;
}

/** Runs a script of an installed package, as npm would. */
export const runInstalled = (cwd: string, script: string, ...args: string[]) =>
  execute(NATIVE_NODE, [resolve('node_modules', script), ...args], { cwd, env: { ...NATIVE_NODE_ENV, CI: '' } });

/** What `vitest run` makes of a project, by Vitest's own JSON report: whether it passes, and each test's outcome by id. */
export async function nativeVitestOutcomes(files: Record<string, string>) {
  const [folder, output] = [installedFolder(files), join(folderWith(), 'report.json')];
  const { code } = await runInstalled(
    folder,
    'vitest/vitest.mjs',
    'run',
    '--no-cache',
    '--reporter=json',
    `--outputFile=${output}`,
  );
  const outcomes: Record<string, string> = {};
  for (const { name, assertionResults } of JSON.parse(readFileSync(output, 'utf8')).testResults)
    for (const { ancestorTitles, title, status } of assertionResults) {
      const id = [relative(folder, name), ...ancestorTitles, title].join('::');
      let unique = id;
      for (let count = 2; unique in outcomes; count++) unique = `${id} (${count})`;
      outcomes[unique] = OUTCOMES[status] ?? 'skipped';
    }
  return { passes: code === 0, outcomes };
}
