import { readProject } from '../../run/contents.ts';
import type { Checker } from '../kind.ts';

/** Lint and tests, in the kind's runtime. */
export const codeChecker: Checker = {
  runsAfter: 'write',
  async step(state, layout, environment) {
    if (state.origin) return (await import('./imported.ts')).checkImported(state, state.origin, layout, environment);
    const { runtime, read, signal } = environment;
    return runtime.check(await readProject(state.files, read), { seconds: state.settings.checkSeconds, signal });
  },
};
