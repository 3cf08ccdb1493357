// What the native runner makes of a planted fault: the whole suite, in a new process.
import pLimit from 'p-limit';
import { withMutant, type Mutant } from '../../src/run/mutants.ts';
import { execute } from '../../test/support/execute.ts';
import { NATIVE_PYTHON } from '../../test/support/native-python.ts';
import { NATIVE_NODE, NATIVE_NODE_ENV } from './native-node.ts';
import { installedFolder } from './native-vitest.ts';

export const RUNNERS = {
  pytest: [NATIVE_PYTHON, '-m', 'pytest', '-x', '-q'],
  'node:test': [NATIVE_NODE, '--test'],
  vitest: [NATIVE_NODE, 'node_modules/vitest/vitest.mjs', 'run', '--no-cache', '--bail=1'],
};

/** Those whose fate here is not the native one. A run that passes `seconds` has hung. */
export async function disagreements(
  files: Record<string, string>,
  runner: keyof typeof RUNNERS,
  fates: (Mutant & { isCaught: boolean })[],
  seconds = 40,
) {
  const passes = async (project: Record<string, string>) => {
    const options = { cwd: installedFolder(project), env: NATIVE_NODE_ENV };
    return (await execute('timeout', ['--kill-after=1', String(seconds), ...RUNNERS[runner]], options)).code === 0;
  };
  if (!(await passes(files))) throw new Error('The tests fail natively with no fault.');
  const agrees = await pLimit(2).map(
    fates,
    async (fate) => fate.isCaught !== (await passes({ ...files, [fate.path]: withMutant(files[fate.path], fate) })),
  );
  return fates.filter((_, index) => !agrees[index]);
}
