import type { CheckReport } from '../../run/check.ts';
import type { RunEvent } from '../../run/events.ts';
import { withoutBaseline } from '../../run/fold-origin.ts';
import { apply } from '../../run/fold.ts';
import type { RunSettings } from '../../run/settings.ts';
import type { RunState } from '../../run/state.ts';
import type { Environment } from '../environment.ts';
import { checkBook } from './book.ts';
import { checkCode, type CodeEnvironment } from './code.ts';

/** Takes one step towards a `checked` event. It is called again until it gives one. */
type Checker = (state: RunState, environment: Environment) => Promise<RunEvent[]>;

export const CHECKERS: Record<RunSettings['domain'], Checker> = {
  python: checkCode,
  node: checkCode,
  book: checkBook,
  text: () => Promise.reject(new Error('This kind of run has no checker.')),
};

/** A check of a run's code outside its log, which takes nothing in the log on trust. */
export async function checkAfresh(
  logged: RunState,
  environment: CodeEnvironment,
): Promise<RunState & { check: CheckReport }> {
  let state = withoutBaseline({ ...logged, check: null as CheckReport | null });
  while (!state.check) state = (await checkCode(state, environment)).reduce(apply, state);
  return { ...state, check: state.check };
}
