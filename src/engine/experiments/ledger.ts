import { jobResult, type JobResult } from '../../experiments/job.ts';
import { runIdOf, type ExperimentRecord, type ExperimentStore } from '../../run/experiment-store.ts';
import { fold } from '../../run/fold.ts';
import { fieldsOf } from '../../util/json.ts';
import type { Totals } from '../../run/messages.ts';
import type { RunState } from '../../run/state.ts';
import type { JournalStore } from '../journal.ts';

export type Spending = Pick<Totals, 'cost' | 'guessed' | 'calls' | 'unpricedCalls'>;

/** A job that has begun, and has no result. */
export interface Underway {
  spent: Spending;
  isRunning: boolean;
  /** Why it stopped, if the provider or the browser failed. */
  fault: string | null;
}

export interface LedgerStores {
  experiments: Pick<ExperimentStore, 'record' | 'addResult'>;
  runs: JournalStore;
}

const NOTHING: Spending = { cost: 0, calls: 0, unpricedCalls: 0 };

function plus(sum: Spending, more: Spending | null): Spending {
  if (!more) return sum;
  return {
    cost: sum.cost + more.cost,
    ...((sum.guessed ?? more.guessed) !== undefined && { guessed: (sum.guessed ?? 0) + (more.guessed ?? 0) }),
    calls: sum.calls + more.calls,
    unpricedCalls: sum.unpricedCalls + more.unpricedCalls,
  };
}

/** What one experiment has found and spent so far. It moves only after the store has. */
export class Ledger {
  readonly results = new Map<string, JobResult>();
  readonly underway = new Map<string, Underway>();
  readonly #listeners = new Set<() => void>();
  #settled = NOTHING;

  constructor(
    readonly id: string,
    readonly stores: LedgerStores,
    private readonly checkOutcome: (result: JobResult) => JobResult,
    readonly record: ExperimentRecord = stores.experiments.record(id),
  ) {}

  get spent(): Spending {
    return [...this.underway.values()].reduce((sum, { spent }) => plus(sum, spent), this.#settled);
  }

  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Takes in what is stored. `running` has the ids of the runs whose lock is held. */
  async load(running: ReadonlySet<string>): Promise<void> {
    const [stored, jobs] = await Promise.all([this.record.results(), this.record.jobs()]);
    for (const value of stored) {
      const result = fieldsOf(jobResult, value, 'A result');
      if (!this.results.has(result.job)) this.#settle(this.checkOutcome(result));
    }
    for (const job of jobs)
      if (!this.results.has(job)) this.#follow(job, fold(await this.record.events(job)), running.has(this.runId(job)));
    this.#tell();
  }

  runId(job: string): string {
    return runIdOf(this.id, job);
  }

  noteRunning(job: string, state: RunState): void {
    this.#follow(job, state, true);
    this.#tell();
  }

  noteIdle(job: string): void {
    const underway = this.underway.get(job);
    if (underway) this.underway.set(job, { ...underway, isRunning: false });
    this.#tell();
  }

  noteFault(job: string, fault: string): void {
    this.underway.set(job, { spent: this.underway.get(job)?.spent ?? NOTHING, isRunning: false, fault });
    this.#tell();
  }

  async add(result: JobResult): Promise<void> {
    await this.stores.experiments.addResult(this.id, result);
    this.#settle(result);
    this.#tell();
  }

  #follow(job: string, { totals, halt }: RunState, isRunning: boolean): void {
    if (this.results.has(job)) return;
    this.underway.set(job, {
      spent: totals,
      isRunning,
      fault: halt?.reason === 'error' && !isRunning ? halt.message : null,
    });
  }

  #settle(result: JobResult): void {
    this.results.set(result.job, result);
    this.underway.delete(result.job);
    this.#settled = plus(this.#settled, result.spent);
  }

  #tell(): void {
    for (const listener of this.#listeners) listener();
  }
}
