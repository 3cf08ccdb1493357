// Runs of the till's spec under real pytest.
import { rememberChecks } from '../../src/engine/remember-checks.ts';
import { standingsOf } from '../../src/run/acceptance/standing.ts';
import type { Runtime, Trials } from '../../src/run/runtime.ts';
import { DEFAULT_ACCEPTANCE } from '../../src/run/settings.ts';
import { DISCOUNT, roleIn, TILL, TILL_SPEC } from './examined.ts';
import { finishedRun, MODEL } from './harness.ts';
import { realRunner } from './real-runners.ts';
import { complete, together, write, type ModelScript } from './script.ts';

/** The same files come up again and again. */
function rememberingRunner(): Runtime {
  const [real, known] = [realRunner('python'), new Map<string, ReturnType<Trials['run']>>()];
  return {
    ...rememberChecks(real),
    async openTrials(files) {
      const trials = (await real.openTrials!(files))!;
      const run: Trials['run'] = async (trial, limits) => {
        const key = JSON.stringify([...files, ...trial.changed, trial.tests, trial.stopsAtFailure]);
        if (!known.has(key)) known.set(key, trials.run(trial, limits));
        return structuredClone(await known.get(key)!);
      };
      return { ...trials, run };
    },
  };
}

export const runtime = rememberingRunner();
export const OPTIONS = {
  spec: TILL_SPEC,
  acceptance: DEFAULT_ACCEPTANCE,
  runtime,
  model: { ...MODEL, window: 32_000 },
};
export const built = (script: ModelScript, options = {}) => finishedRun(script, { ...OPTIONS, ...options });
type Run = Awaited<ReturnType<typeof built>>;
export const statuses = ({ journal }: Run) => standingsOf(journal.state).map(({ status }) => status);
export const plan = ({ journal }: Run) => journal.state.program.map(({ text }) => text);
export const requestsOf = ({ requests }: Run, ...wanted: string[]) =>
  requests.filter(({ tools, messages }) =>
    wanted.includes(roleIn({ system: '', tools: tools.map(({ name }) => name), turns: [...messages] })),
  );
export const WHOLE = [together(write(TILL), DISCOUNT, complete())];
