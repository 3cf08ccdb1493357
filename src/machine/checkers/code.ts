import { readProject } from '../../run/contents.ts';
import type { RunEvent } from '../../run/events.ts';
import type { RunState } from '../../run/state.ts';
import type { Environment } from '../environment.ts';
import { checkImported } from './imported.ts';

export type CodeEnvironment = Pick<Environment, 'runtime' | 'read' | 'signal'>;

export async function checkCode(state: RunState, environment: CodeEnvironment): Promise<RunEvent[]> {
  if (state.origin) return [await checkImported(state, state.origin, environment)];
  const { runtime, read, signal } = environment;
  const files = await readProject(state.files, read);
  return [{ type: 'checked', report: await runtime.check(files, { seconds: state.settings.checkSeconds, signal }) }];
}
