// A check of a run's files: the kind's checker, and then the gates.
import type { GatedCheck } from '../run/check.ts';
import type { RunEvent } from '../run/events.ts';
import { withoutBaseline } from '../run/fold-origin.ts';
import { apply } from '../run/fold.ts';
import type { RunState } from '../run/state.ts';
import { sleep } from '../util/sleep.ts';
import type { CodeEnvironment, Environment } from './environment.ts';
import { runGates } from './gates/index.ts';
import type { KindRules } from './kind.ts';

/** Takes one step towards a `checked` event. */
export async function check(state: RunState, kind: KindRules, environment: Environment): Promise<RunEvent[]> {
  if (!kind.checker) throw new Error('This kind of run has no checker.');
  const report = await kind.checker.step(state, kind, environment);
  if (Array.isArray(report)) return report;
  const { read, syntax } = environment;
  const { findings, cleared } = await runGates(kind, { report, run: state, files: state.files, read, syntax });
  return [{ type: 'checked', report, findings, ...(cleared.length > 0 && { cleared }) }];
}

/** A check of a run's code outside its log, which takes nothing in the log on trust and calls no model. */
export async function checkAfresh(
  logged: RunState,
  kind: KindRules,
  given: CodeEnvironment,
): Promise<GatedCheck & { state: RunState }> {
  const model = (): Promise<never> => Promise.reject(new Error('This kind of project is checked by a model.'));
  const environment = { ...given, model, sleep, onDraft: () => undefined, record: () => Promise.resolve() };
  let state: RunState = withoutBaseline({
    ...logged,
    check: null,
    testHistory: { ...logged.testHistory, latest: null },
  });
  while (!state.check) state = (await check(state, kind, environment)).reduce(apply, state);
  return { state, report: state.check, findings: [...state.findings] };
}
