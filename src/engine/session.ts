import type { Action } from '../machine/decide.ts';
import type { Environment } from '../machine/environment.ts';
import { waitLeft } from '../machine/retry.ts';
import type { RunEvent } from '../run/events.ts';
import type { Draft } from '../run/model.ts';
import type { Runtime } from '../run/runtime.ts';
import { StorageFull } from '../run/store.ts';
import type { Live, Tabs } from '../run/tabs.ts';
import { messageOf } from '../util/message-of.ts';
import { drive, type DriveHooks } from './drive.ts';
import { inquire } from './inquiry.ts';
import type { Journal } from './journal.ts';
import { rememberChecks } from './remember-checks.ts';
import { sleep } from '../util/sleep.ts';
import type { Steering } from './steering.ts';

const DRAFT_INTERVAL_MS = 50;

export interface Adapters {
  model: Environment['model'];
  runtime: Runtime;
  syntax: Environment['syntax'];
  tabs: Tabs;
  /** Throws if the user's text must not enter the log. */
  refuseKeysIn: (text: string) => void;
  /** Asked before each request. A no pauses the run. */
  mayAsk?: () => boolean;
  reserve?: Environment['reserve'];
  atRest?: DriveHooks['atRest'];
}

export interface SessionView {
  /** Who drives the run. */
  driver: 'this-tab' | 'another-tab' | null;
  isPausing: boolean;
  live: Live | null;
  /** The user's question that is being answered. */
  question: string | null;
  /** Another tab is waiting for the answer to one. */
  isAskedElsewhere: boolean;
  /** Why this tab stopped driving, when the reason could not be put in the log. */
  trouble: { isStorageFull: boolean; message: string } | null;
}

/** One run in this tab: drives it while holding its lock, or follows the tab that does. */
export class Session {
  #view: SessionView = {
    driver: null,
    isPausing: false,
    live: null,
    question: null,
    isAskedElsewhere: false,
    trouble: null,
  };
  readonly #listeners = new Set<() => void>();
  readonly #runtime: Runtime;
  #stopper = new AbortController();
  #asking: AbortController | undefined;
  #driving: Promise<void> | null = null;
  #steering: Promise<void> = Promise.resolve();
  #draftTimer: ReturnType<typeof setTimeout> | undefined;
  /** Stops following other tabs. */
  readonly close: () => void;

  constructor(
    readonly journal: Journal,
    private readonly adapters: Adapters,
  ) {
    this.#runtime = rememberChecks(adapters.runtime);
    journal.subscribe(() => {
      this.#update({});
    });
    this.close = Session.#follow(new WeakRef(this), adapters.tabs);
  }

  /** Other tabs' messages do not keep a session alive. */
  static #follow(weak: WeakRef<Session>, tabs: Tabs): () => void {
    const stop = tabs.listen((message) => {
      const session = weak.deref();
      if (!session) stop();
      if (!session || message.runId !== session.journal.id || session.#driving) return;
      if (message.type === 'live') session.#update({ live: message.live, driver: message.live && 'another-tab' });
      else void Promise.all([session.#seeWhoAsks(), session.journal.catchUp()]);
    });
    return stop;
  }

  get view(): SessionView {
    return this.#view;
  }

  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Asks the browser who holds the lock. A tab that was killed sends no last message. */
  async refresh(): Promise<void> {
    await this.#seeWhoAsks();
    // Driving and steering hold the lock too, and must not pass for another tab.
    const steering = this.#steering;
    await steering;
    if (this.#isDriving()) return;
    const before = this.#view;
    const isHeld = (await this.adapters.tabs.running()).has(this.journal.id);
    const isUndisturbed = this.#steering === steering && this.#view === before && !this.#isDriving();
    if (!isUndisturbed || isHeld === (this.#view.driver === 'another-tab')) return;
    this.#update({ driver: isHeld ? 'another-tab' : null, live: null });
    await this.journal.catchUp();
  }

  /** Starts or resumes. Resolves when the run stops, for whatever reason. */
  run(): Promise<void> {
    return (this.#driving ??= this.#drive());
  }

  /** Lets the step under way finish, so that a reply already paid for is kept. */
  pause(): void {
    if (!this.#driving) return;
    this.#update({ isPausing: true });
    if (this.#view.live?.step === 'waiting' || this.#view.live?.step === 'proving') this.#stopper.abort();
  }

  /** Drops the step under way. */
  async stop(): Promise<void> {
    this.#stopper.abort();
    await this.#driving;
  }

  /** Steering takes turns, since each needs the run's lock when nothing drives it. */
  steer(steering: Steering): Promise<void> {
    const turn = this.#steering.then(() => this.#steer(steering));
    this.#steering = turn.catch(() => undefined);
    return turn;
  }

  /** Has the model answer a question about the run, beside whatever else is going on. */
  async ask(question: string): Promise<void> {
    if (this.#view.question !== null) throw new Error('Wait for the answer to your last question.');
    this.adapters.refuseKeysIn(question);
    const { signal } = (this.#asking = new AbortController());
    this.#update({ question });
    try {
      const environment = { ...this.#environment(), model: this.adapters.model, signal, onDraft: () => undefined };
      const record = (event: RunEvent): Promise<void> => this.steer({ prepare: () => ({ events: [event] }) });
      const hadLock = await this.adapters.tabs.exclusively(this.#questionLock, () =>
        inquire(this.journal, question, environment, record),
      );
      if (!hadLock) throw new Error('Wait for the answer to your question in the other tab.');
    } finally {
      this.#update({ question: null });
    }
  }

  stopAsking(): void {
    this.#asking?.abort();
  }

  /** Resolves once all that the user has done so far is in the log. */
  settled(): Promise<void> {
    return this.#steering;
  }

  /** Held while a question is answered. An open question that nobody holds it for was interrupted. */
  get #questionLock(): string {
    return `${this.journal.id}/question`;
  }

  async #seeWhoAsks(): Promise<void> {
    const wasOwn = this.#view.question !== null;
    const isHeld = (await this.adapters.tabs.running()).has(this.#questionLock);
    const isAskedElsewhere = isHeld && !wasOwn && this.#view.question === null;
    if (isAskedElsewhere !== this.#view.isAskedElsewhere) this.#update({ isAskedElsewhere });
  }

  #isDriving(): boolean {
    return this.#driving !== null;
  }

  async #steer({ prepare, interrupts }: Steering): Promise<void> {
    const stops = this.#view.driver === 'this-tab' && interrupts?.(this.journal.state) === true;
    const resumes = stops && !this.#view.isPausing;
    if (stops) await this.stop();
    const commit = async (): Promise<void> => {
      await this.journal.catchUp();
      await this.journal.commit((state) => {
        const prepared = prepare(state);
        this.adapters.refuseKeysIn(JSON.stringify([prepared?.events, ...(prepared?.contents?.values() ?? [])]));
        return prepared;
      });
      this.adapters.tabs.tell({ runId: this.journal.id, type: 'changed' });
    };
    try {
      if (this.#view.driver === 'this-tab') await commit();
      else if (!(await this.adapters.tabs.exclusively(this.journal.id, commit)))
        throw new Error('Another tab is driving this run. Steer it from there, or pause it there first.');
    } finally {
      if (resumes) void this.run();
    }
  }

  async #drive(): Promise<void> {
    const { journal, adapters } = this;
    this.#stopper = new AbortController();
    const stopTelling = journal.subscribe(() => {
      adapters.tabs.tell({ runId: journal.id, type: 'changed' });
    });
    let outcome: Partial<SessionView> = { driver: null };
    try {
      await this.#steering;
      const hadLock = await adapters.tabs.exclusively(journal.id, async () => {
        this.#update({ driver: 'this-tab', trouble: null });
        await journal.catchUp();
        const hooks = { beforeStep: (action: Action) => this.#beforeStep(action), atRest: adapters.atRest };
        await drive(journal, this.#environment(), hooks).finally(() => {
          this.#show(null);
        });
      });
      if (!hadLock) outcome = { driver: 'another-tab' };
    } catch (error) {
      outcome = {
        driver: null,
        trouble: { isStorageFull: error instanceof StorageFull, message: messageOf(error) },
      };
    }
    stopTelling();
    this.#driving = null;
    this.#update({ ...outcome, isPausing: false });
  }

  #beforeStep({ type }: Action): boolean {
    if (this.#view.isPausing || (type === 'ask' && this.adapters.mayAsk?.() === false)) return false;
    const { context } = this.journal.state;
    const asking = context?.summarising ? 'summarising' : 'asking';
    const waitMs = type === 'ask' || type === 'check' ? waitLeft(this.journal.state) : 0;
    const steps: Partial<Record<Action['type'], Live['step']>> = { ask: asking, check: 'checking', prove: 'proving' };
    const step = waitMs ? 'waiting' : (steps[type] ?? 'working');
    this.#show({ step, draft: null, retryAt: waitMs ? Date.now() + waitMs : null });
    return true;
  }

  #environment(): Omit<Environment, 'record'> {
    return {
      model: (choice) => {
        if (this.#view.live?.step === 'waiting') this.#show({ step: 'asking', draft: null, retryAt: null });
        return this.adapters.model(choice);
      },
      runtime: this.#runtime,
      syntax: this.adapters.syntax,
      reserve: this.adapters.reserve,
      read: this.journal.read,
      sleep,
      signal: this.#stopper.signal,
      onDraft: (draft) => {
        this.#showSoon(draft);
      },
    };
  }

  /** The stream goes on filling the same draft, so the timer shows its latest form. */
  #showSoon(draft: Draft): void {
    this.#draftTimer ??= setTimeout(() => {
      const copy = { ...draft, calls: draft.calls.map((call) => ({ ...call })) };
      this.#show({ step: this.#view.live?.step ?? 'asking', draft: copy, retryAt: null });
    }, DRAFT_INTERVAL_MS);
  }

  #show(live: Live | null): void {
    clearTimeout(this.#draftTimer);
    this.#draftTimer = undefined;
    this.#update({ live });
    this.adapters.tabs.tell({ runId: this.journal.id, type: 'live', live });
  }

  #update(changes: Partial<SessionView>): void {
    this.#view = { ...this.#view, ...changes };
    for (const listener of this.#listeners) listener();
  }
}
