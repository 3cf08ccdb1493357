import type { Checker } from '../kind.ts';

/** Lint and tests in the kind's runtime, a parser for every other file of a known format, and a visit to the app. */
export const codeChecker: Checker = {
  runsAfter: 'write',
  async step(state, layout, environment) {
    const { origin } = state;
    if (origin) return (await import('./imported.ts')).checkImported(state, origin, layout, environment);
    return (await import('./own.ts')).checkOwn(state, layout, environment);
  },
};
