// Where the adapters meet: the one place that knows which store, model and runtime a session gets.
import { connect } from '../../models/connect.ts';
import type { Model } from '../../run/model.ts';
import type { ModelChoice } from '../../run/settings.ts';
import type { RunStore } from '../../run/store.ts';
import { fork, type Fork } from '../../engine/fork.ts';
import { Journal, type NewRun } from '../../engine/journal.ts';
import { Session, type Adapters } from '../../engine/session.ts';
import { keyFor } from '../../storage/keys.ts';
import { BrowserTabs } from '../../storage/tabs.ts';
import { keyFinder } from './key-finder.ts';
import { Runtimes } from './runtimes.ts';
import type { Stores } from './stores.ts';

export class Engine {
  readonly store: RunStore;
  readonly tabs: BrowserTabs;
  readonly screen = refuseKeysIn;
  readonly runtimes = new Runtimes();
  /** Sessions outlive their screen, so a run goes on while the user looks elsewhere. */
  readonly #sessions = new Map<string, Promise<Session | null>>();
  readonly #models = new Map<string, Model>();
  /** An experiment drives its runs as if from another tab, so that this tab's Run screen can follow them too. */
  readonly #tabsOfJobs = new BrowserTabs();

  constructor(readonly stores: Stores) {
    [this.store, this.tabs] = [stores.runs, stores.tabs];
  }

  async create(run: NewRun): Promise<Session> {
    refuseKeysIn(JSON.stringify([run.spec, run.program, run.settings.custom]));
    refuseKeysIn([...(run.contents?.values() ?? [])].find(keyFinder()) ?? '');
    // Without this a browser that is short of space may evict the runs.
    void navigator.storage.persist();
    return this.#adopt(await Journal.start(this.store, run));
  }

  async fork(source: Journal, options: Fork): Promise<Session> {
    refuseKeysIn(JSON.stringify([options.hint, options.settings.custom]));
    return this.#adopt(await fork(this.store, source, options));
  }

  /** A session for a run that is only looked at. It has no way to a model, and so none to a key. */
  readOnly(journal: Journal): Session {
    const refuse = (): never => {
      throw new Error('A received run is read-only. Fork it to go on.');
    };
    const runtime = this.runtimes.following(() => ({ ...journal.state.settings, embeddedOnly: true }));
    return new Session(journal, { runtime, tabs: this.tabs, model: refuse, screen: refuse });
  }

  sessionOfJob(journal: Journal, mayAsk: () => boolean): Session {
    const runtime = this.runtimes.forExperiment(journal.state.settings);
    return new Session(journal, { ...this.#adapters(journal), runtime, tabs: this.#tabsOfJobs, mayAsk });
  }

  #adapters(journal: Journal): Adapters {
    return {
      runtime: this.runtimes.following(() => journal.state.settings),
      tabs: this.tabs,
      model: (choice) => this.#model(choice),
      screen: refuseKeysIn,
    };
  }

  #adopt(journal: Journal): Session {
    const session = new Session(journal, this.#adapters(journal));
    this.#sessions.set(journal.id, Promise.resolve(session));
    return session;
  }

  session(id: string): Promise<Session | null> {
    const session =
      this.#sessions.get(id) ?? Journal.open(this.store, id).then((journal) => journal && this.#adopt(journal));
    this.#sessions.set(id, session);
    // Another tab may store it later.
    const forget = (): boolean => this.#sessions.get(id) === session && this.#sessions.delete(id);
    session.then((found) => found ?? forget(), forget);
    return session;
  }

  async delete(id: string): Promise<void> {
    await (await this.#sessions.get(id)?.catch(() => null))?.stop();
    if (!(await this.tabs.exclusively(id, () => this.store.delete(id))))
      throw new Error('Another tab is driving this run. Pause it there first.');
    this.#sessions.delete(id);
    this.tabs.tell({ runId: id, type: 'changed' });
  }

  /** The key is looked up by the URL that it will be sent to, and by nothing else. */
  async #model(choice: ModelChoice): Promise<Model> {
    const key = keyFor(choice.baseUrl);
    const identity = JSON.stringify([choice, key]);
    const model = this.#models.get(identity) ?? (await connect(choice, key));
    this.#models.set(identity, model);
    return model;
  }
}

/** What the user types goes into the log, and from there to exports and the sandbox. */
function refuseKeysIn(text: string): void {
  if (keyFinder()(text))
    throw new Error(
      'That text holds your model key, which would be stored with the run and shared with it. Take it out.',
    );
}
