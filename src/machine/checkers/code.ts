import { readProject } from '../../run/contents.ts';
import { CodeReader } from '../code-reader.ts';
import type { Checker } from '../kind.ts';
import { withFormatErrors } from './formats.ts';

/** Lint and tests, in the kind's runtime, and a parser for every other file of a known format. */
export const codeChecker: Checker = {
  runsAfter: 'write',
  async step(state, layout, environment) {
    const { files, origin, settings } = state;
    if (origin) return (await import('./imported.ts')).checkImported(state, origin, layout, environment);
    const { runtime, syntax, read, signal } = environment;
    const report = await runtime.check(await readProject(files, read), { seconds: settings.checkSeconds, signal });
    return withFormatErrors(report, files, files.keys(), new CodeReader(syntax, read, layout), layout);
  },
};
