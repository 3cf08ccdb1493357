import type { Symptom } from '../../../experiments/libraries/outcomes.ts';
import type { TrialRow } from '../../../experiments/results/ldb-result.ts';
import type { Diagnosis } from '../../../run/diagnosis.ts';

export type ResultTab = 'leaderboard' | 'trials' | 'causes' | 'designs';

/** What the user has picked in a result. It is kept while they look at a trial. */
export class ResultView {
  /** Null follows the experiment: its trials while it runs, then its leaderboard. */
  tab = $state<ResultTab | null>(null);
  task = $state<string | null>(null);
  implementer = $state<string | null>(null);
  perImplementer = $state<boolean | null>(null);
  cause = $state.raw<{ symptom: Symptom; contender: string; cause: Diagnosis['cause'] } | null>(null);

  shown(trials: readonly TrialRow[]): TrialRow[] {
    const { task, implementer } = this;
    return trials.filter(
      (trial) => (task ?? trial.task) === trial.task && (implementer ?? trial.implementor) === trial.implementor,
    );
  }
}

/** What only a whole experiment knows of its trials. */
export interface TrialLinks {
  hrefOf(trial: string): string;
  stateOf(trial: string): 'running' | 'faulted' | null;
  /** For the run in which a library was designed, once that has begun. */
  designOf(library: string): { href: string; state: 'running' | 'faulted' | null } | null;
}
