/* eslint-disable svelte/prefer-svelte-reactivity -- these maps are replaced whole, or are caches that nothing shows */
import { listJobs, outcomeReader, readDocument, type ExperimentDocument } from '../../experiments/experiment.ts';
import { placeOf, type ExperimentRecord, type ExperimentRow } from '../../run/experiment-store.ts';
import { messageOf } from '../../util/message-of.ts';
import type { Interruption } from '../../engine/experiments/runner.ts';
import { Ledger } from '../../engine/experiments/ledger.ts';
import { loadEngine, loadStores } from '../app/lazy.ts';
import { runHref } from '../app/hrefs.ts';
import type { Stores } from '../../storage/stores.ts';
import { RECORDED_EXPERIMENT } from '../gallery/recordings.ts';
import { recordedRow } from './recorded-row.ts';
import { recordOf } from '../../engine/experiments/stored.ts';
import type { Execution } from '../../engine/experiments/execution.ts';

const REDRAW_MS = 300;
const POLL_MS = 1500;

/** They outlive their screen, so an experiment goes on while the user looks elsewhere. */
const opened = new Map<string, Promise<OpenExperiment>>();

/** One experiment in this tab: runs it while holding its lock, or follows the tab that does. */
export class OpenExperiment {
  document: ExperimentDocument;
  driver = $state<'this-tab' | 'another-tab' | null>(null);
  isPausing = $state(false);
  interruption = $state.raw<Interruption | null>(null);

  readonly #ledger: Ledger;
  #seen: Pick<Ledger, 'results' | 'underway' | 'spent'>;
  #execution: Promise<Execution> | null = null;
  /** Another tab has done something to it since this one last read it. */
  #isBehind = false;
  #redraw: ReturnType<typeof setTimeout> | undefined;

  private constructor(
    private readonly stores: Stores,
    readonly row: ExperimentRow,
    readonly record: ExperimentRecord,
  ) {
    this.document = $state.raw(readDocument(row.document));
    this.#ledger = new Ledger(row.id, stores, outcomeReader(this.document), record);
    this.#seen = $state.raw({ results: new Map(), underway: new Map(), spent: this.#ledger.spent });
    this.#ledger.subscribe(() => (this.#redraw ??= setTimeout(() => this.#look(), REDRAW_MS)));
    stores.tabs.listen(({ runId }) => {
      if (!this.#execution && (placeOf(runId)?.experiment ?? runId) === row.id) this.#isBehind = true;
    });
  }

  static get(id: string): Promise<OpenExperiment> {
    const open = async (): Promise<OpenExperiment> => {
      const stores = await loadStores();
      const row = id === RECORDED_EXPERIMENT ? await recordedRow() : await stores.experiments.row(id);
      if (!row) throw new Error('This browser has no such experiment. Experiments stay in the browser that made them.');
      return OpenExperiment.#open(stores, row, await recordOf(stores, row));
    };
    const experiment = opened.get(id) ?? open();
    opened.set(id, experiment);
    experiment.catch(() => opened.delete(id));
    return experiment;
  }

  /** Stores one that came from a file, if its results can be read. */
  static async receive(row: ExperimentRow, record: ExperimentRecord): Promise<void> {
    const stores = await loadStores();
    const experiment = await OpenExperiment.#open(stores, row, record);
    await stores.experiments.save(row);
    opened.set(row.id, Promise.resolve(experiment));
  }

  static async #open(stores: Stores, row: ExperimentRow, record: ExperimentRecord): Promise<OpenExperiment> {
    const experiment = new OpenExperiment(stores, row, record);
    const reading = experiment.#catchUp(await stores.tabs.running());
    // The grid is worked out while the results are on their way.
    await Promise.all([reading, Promise.resolve().then(() => experiment.jobs)]);
    return experiment;
  }

  static async delete(id: string): Promise<void> {
    const experiment = await opened.get(id)?.catch(() => null);
    if (experiment) await (await experiment.#execution)?.stop();
    const { tabs, experiments } = await loadStores();
    if (!(await tabs.exclusively(id, () => experiments.delete(id))))
      throw new Error('Another tab is running this experiment. Pause it there first.');
    opened.delete(id);
    tabs.tell({ runId: id, type: 'changed' });
  }

  readonly results = $derived.by(() => this.#seen.results);
  readonly underway = $derived.by(() => this.#seen.underway);
  readonly spent = $derived.by(() => this.#seen.spent);
  readonly jobs = $derived.by(() => listJobs(this.document));
  readonly done = $derived(this.jobs.filter(({ id }) => this.results.has(id)).length);
  readonly canRun = $derived.by(() => !this.row.received && this.driver === null);

  readonly stateOf = (job: string): 'running' | 'faulted' | null => {
    const { isRunning, fault } = this.underway.get(job) ?? {};
    return isRunning ? 'running' : fault ? 'faulted' : null;
  };

  /** Null unless the job has a run. */
  runHrefOf(job: string): string | null {
    const hasRun = this.results.get(job)?.spent ?? this.underway.has(job);
    return hasRun ? runHref(this.#ledger.runId(job)) : null;
  }

  /** Keeps up with other tabs until the returned function is called. A killed tab sends no last message. */
  follow(): () => void {
    const poll = async (): Promise<void> => {
      const running = await this.stores.tabs.running();
      if (this.#execution || !(running.has(this.row.id) || this.driver || this.#isBehind)) return;
      // It cannot be amended while it runs, and its plan may be large.
      const mayBeAmended = !this.driver || !running.has(this.row.id);
      this.#isBehind = false;
      if (mayBeAmended) await this.#reread();
      await this.#catchUp(running);
    };
    const pollNow = (): void =>
      void poll().catch((error: unknown) => (this.interruption = { reason: 'error', message: messageOf(error) }));
    pollNow();
    const timer = setInterval(pollNow, POLL_MS);
    return () => clearInterval(timer);
  }

  /** Starts or resumes. Resolves when it stops, for whatever reason. */
  async run(): Promise<void> {
    if (this.#execution || this.row.received) return;
    [this.driver, this.interruption] = ['this-tab', null];
    this.#execution = Promise.all([import('../../engine/experiments/execution.ts'), loadEngine(), this.#reread()]).then(
      ([{ execute }, engine]) => execute(engine, this.#ledger, this.document),
    );
    this.interruption = await this.#execution
      .then(({ ended }) => ended)
      .catch((error: unknown): Interruption => ({ reason: 'error', message: messageOf(error) }));
    [this.#execution, this.driver, this.isPausing] = [null, null, false];
    this.#tell();
    this.#look();
  }

  async pause(): Promise<void> {
    this.isPausing = true;
    (await this.#execution)?.pause();
  }

  /** Drops the replies that are streaming. */
  async stop(): Promise<void> {
    await (await this.#execution)?.stop();
  }

  /** Only while it is not running. Results that the change does not affect stay. */
  async amend(change: (document: ExperimentDocument) => unknown): Promise<void> {
    const save = async (): Promise<void> => {
      await this.#reread();
      if (this.#isBehind) await this.#catchUp(new Set());
      const document = readDocument(change(this.document));
      await this.stores.experiments.save({ ...this.row, document });
      this.document = document;
    };
    if (!(await this.stores.tabs.exclusively(this.row.id, save))) throw new Error('Pause the experiment first.');
    this.#tell();
  }

  #tell(): void {
    this.stores.tabs.tell({ runId: this.row.id, type: 'changed' });
  }

  /** Another tab may have amended it. */
  async #reread(): Promise<void> {
    const row = await this.stores.experiments.row(this.row.id);
    if (!row) throw new Error('This experiment has been deleted.');
    const document = readDocument(row.document);
    if (JSON.stringify(document) !== JSON.stringify(this.document))
      [this.document, this.interruption] = [document, null];
  }

  async #catchUp(running: ReadonlySet<string>): Promise<void> {
    const { calls } = this.#ledger.spent;
    await this.#ledger.load(running);
    // Another tab has gone on since this one stopped.
    if (this.#ledger.spent.calls !== calls) this.interruption = null;
    if (!this.#execution) this.driver = running.has(this.row.id) ? 'another-tab' : null;
    this.#look();
  }

  #look(): void {
    clearTimeout(this.#redraw);
    this.#redraw = undefined;
    const { results, underway, spent } = this.#ledger;
    // Results are only ever added, and the tables are drawn again only then.
    const isSame = results.size === this.#seen.results.size;
    this.#seen = { results: isSame ? this.#seen.results : new Map(results), underway: new Map(underway), spent };
  }
}
