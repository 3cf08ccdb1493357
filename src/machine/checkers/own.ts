// The check of a project that the run began.
import { withoutAcceptance } from '../../run/acceptance/files.ts';
import { hasFailures, type CheckReport } from '../../run/check.ts';
import { readProject } from '../../run/contents.ts';
import type { RunState } from '../../run/state.ts';
import { CodeReader } from '../code-reader.ts';
import type { CodeEnvironment } from '../environment.ts';
import type { Layout } from '../layout.ts';
import { withJourneys, withPages } from './app.ts';
import { withFormatErrors } from './formats.ts';

export async function checkOwn(state: RunState, layout: Layout, environment: CodeEnvironment): Promise<CheckReport> {
  const { files: tree, settings } = state;
  const { runtime, syntax, read, signal } = environment;
  const [files, limits] = [await readProject(tree, read), { seconds: settings.checkSeconds, signal }];
  const tested = await withJourneys(await runtime.check(files, limits), files, runtime, limits);
  const report = await withFormatErrors(tested, tree, tree.keys(), new CodeReader(syntax, read, layout), layout);
  // What fails has to be mended first, and mostly breaks the pages too.
  return hasFailures(withoutAcceptance(state, report)) ? report : withPages(report, { files, layout }, runtime, limits);
}
