import pLimit from 'p-limit';
import type { Earlier, ExperimentLimits, Job } from '../../experiments/job.ts';
import { capMessage, whyOverBudget } from '../../machine/spending.ts';
import type { Needs } from '../../machine/environment.ts';
import { messageOf } from '../../util/message-of.ts';
import { spentOf } from '../../run/cost.ts';
import type { FaultKind } from '../../run/model.ts';
import { statusOf } from '../../run/report.ts';
import type { ModelChoice } from '../../run/settings.ts';
import type { RunState } from '../../run/state.ts';
import { StorageFull } from '../../run/store.ts';
import { Journal } from '../journal.ts';
import type { Ledger } from './ledger.ts';
import type { Adapters, Session } from '../session.ts';
import { SharedCap } from './shared-cap.ts';

/** Each job that met a fault is tried again once the others have had their turn. */
const PASSES = 2;
const MAX_FAULTS_IN_A_ROW = 5;
/** Every other job with this model would meet the same. */
const LASTING_FAULTS: (FaultKind | undefined)[] = [
  'key',
  'forbidden',
  'credit',
  'not-found',
  'cors',
  'no-tools',
  'unreachable',
];

/** Why an experiment stopped with work left. */
export interface Interruption {
  reason: 'paused' | 'budget' | 'error';
  message: string;
  /** The model whose key was refused. */
  needsKey?: ModelChoice;
}

/** A run that is stuck or out of replies has ended too: that is the model's doing, and it counts. */
const hasEnded = (state: RunState): boolean => ['complete', 'stuck', 'budget'].includes(statusOf(state));

/** Runs an experiment's jobs that have no result, until they all have or something stops it. */
export class ExperimentRunner {
  readonly #sessions = new Set<Session>();
  readonly #earlier: Earlier;
  readonly #cap: SharedCap;
  #interruption: Interruption | null = null;
  #faultsInARow = 0;
  #isStopped = false;

  constructor(
    private readonly ledger: Ledger,
    private readonly limits: ExperimentLimits,
    private readonly sessionFor: (journal: Journal, budget: Pick<Adapters, 'mayAsk' | 'reserve'>) => Session,
  ) {
    this.#cap = new SharedCap(() => (limits.maxCost ?? Infinity) - spentOf(ledger.spent), limits.concurrency);
    this.#earlier = { results: ledger.results, events: (job) => ledger.record.events(job) };
  }

  /** Resolves to null if every job has a result. */
  async run(jobs: readonly Job[]): Promise<Interruption | null> {
    const { results, underway } = this.ledger;
    const inTurn = pLimit(this.limits.concurrency);
    for (let pass = 0; pass < PASSES; pass++) {
      const turns = new Map<string, Promise<void>>();
      for (const job of jobs.filter(({ id }) => !results.has(id))) {
        const needed = Promise.all(job.needs.flatMap((id) => turns.get(id) ?? []));
        turns.set(
          job.id,
          needed.then(() => inTurn(() => this.#runJob(job))),
        );
      }
      await Promise.all(turns.values());
    }
    const missing = jobs.filter(({ id }) => !results.has(id));
    if (missing.length === 0) return null;
    const fault = missing.map(({ id }) => underway.get(id)?.fault).find(Boolean) ?? '';
    return this.#interruption ?? { reason: 'error', message: `Some runs have no result, and are not scored. ${fault}` };
  }

  /** Lets the replies under way arrive, since they are paid for. */
  pause(): void {
    this.#interrupt({ reason: 'paused', message: 'Paused.' });
  }

  /** Drops the steps under way. What fails for that is no fault. */
  async stop(): Promise<void> {
    this.#isStopped = true;
    this.pause();
    await Promise.all([...this.#sessions].map((session) => session.stop()));
  }

  #interrupt(interruption: Interruption): void {
    this.#interruption ??= interruption;
    for (const session of this.#sessions) session.pause();
  }

  /** Past the cap no request is made, but what has been paid for is still carried out and graded. */
  readonly #mayAsk = (): boolean => {
    const message = whyOverBudget('experiment', this.limits, this.ledger.spent);
    if (message !== null) this.#interruption ??= { reason: 'budget', message };
    return this.#interruption === null;
  };

  async #reserve(job: Job, needs: Needs): Promise<number | null> {
    const dollars = await this.#cap.reserve(job.id, needs);
    const { spent } = this.ledger;
    const message = capMessage(
      'experiment',
      this.limits.maxCost ?? 0,
      spent,
      Boolean(spent.guessed) || !job.model.price,
    );
    if (dollars === null) this.#interruption ??= { reason: 'budget', message };
    return this.#interruption ? null : dollars;
  }

  async #runJob(job: Job): Promise<void> {
    const { ledger } = this;
    if (this.#interruption || !job.needs.every((id) => ledger.results.has(id))) return;
    const started = Date.now();
    const record = (outcome: unknown, state?: RunState): Promise<void> => {
      const finishedAt = Date.now();
      return ledger.add({
        job: job.id,
        finishedAt,
        seconds: (finishedAt - started) / 1000,
        spent: state?.totals ?? null,
        outcome,
      });
    };
    try {
      const id = ledger.runId(job.id);
      let journal = await Journal.open(ledger.stores.runs, id);
      if (!journal) {
        const begun = await job.begin(this.#earlier);
        if ('outcome' in begun) {
          await record(begun.outcome);
          return;
        }
        journal = await Journal.start(ledger.stores.runs, { ...begun.run, id });
      }
      ledger.noteRunning(job.id, journal.state);
      if (!hasEnded(journal.state)) await this.#drive(job, journal);
      const { state } = journal;
      if (hasEnded(state)) {
        await record(await job.conclude(state, this.#earlier), state);
        this.#faultsInARow = 0;
      } else if (state.halt) this.#fail(job, state.halt.message, state.halt.fault);
    } catch (error) {
      if (this.#isStopped) return;
      this.#fail(job, messageOf(error));
      if (error instanceof StorageFull) this.#interrupt({ reason: 'error', message: error.message });
    } finally {
      ledger.noteIdle(job.id);
    }
  }

  async #drive(job: Job, journal: Journal): Promise<void> {
    // The endpoint may have moved, or its price changed, since the run began.
    await journal.commit(({ settings }) => {
      const termsOf = ({ baseUrl, price, isListPrice }: ModelChoice): string =>
        JSON.stringify([baseUrl, price, isListPrice]);
      if (termsOf(settings.model) === termsOf(job.model)) return null;
      return { events: [{ type: 'configured', settings: { ...settings, model: job.model } }] };
    });
    journal.subscribe(() => {
      this.ledger.noteRunning(job.id, journal.state);
      if (!journal.state.inFlight) this.#cap.release(job.id);
    });
    const session = this.sessionFor(journal, { mayAsk: this.#mayAsk, reserve: (needs) => this.#reserve(job, needs) });
    this.#sessions.add(session);
    await session.run();
    this.#cap.release(job.id);
    this.#sessions.delete(session);
    session.close();
    const { trouble } = session.view;
    if (trouble) throw trouble.isStorageFull ? new StorageFull() : new Error(trouble.message);
  }

  #fail(job: Job, message: string, kind?: FaultKind): void {
    this.ledger.noteFault(job.id, message);
    if (LASTING_FAULTS.includes(kind) || ++this.#faultsInARow >= MAX_FAULTS_IN_A_ROW)
      this.#interrupt({ reason: 'error', message, ...(kind === 'key' && { needsKey: job.model }) });
  }
}
