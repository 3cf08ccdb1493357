// Where the adapters meet. It knows no screen and no browser, so the page, the command and the tests all call it.
import { connect } from '../models/connect.ts';
import type { Commit } from '../run/events.ts';
import type { Keys } from '../run/keys.ts';
import type { Model } from '../run/model.ts';
import type { ProjectFiles } from '../run/runtime.ts';
import type { Runtimes } from '../run/runtimes.ts';
import type { ModelChoice } from '../run/settings.ts';
import type { RunStore } from '../run/store.ts';
import type { Syntax } from '../run/syntax.ts';
import type { Tabs } from '../run/tabs.ts';
import { shortTitleOf } from '../run/title.ts';
import type { Language, Measurement } from '../scoring/metrics.ts';
import { fork, type Fork } from './fork.ts';
import { LinkedFolder } from './home/linked-folder.ts';
import { Journal, type NewRun } from './journal.ts';
import { keyFinder } from './key-finder.ts';
import { maskedModel } from './masked-model.ts';
import { runtimeChoiceOf, RuntimeChooser } from './runtime-chooser.ts';
import { Session, type Adapters } from './session.ts';
import { Sessions } from './sessions.ts';
import type { EngineStores } from './stores.ts';

export interface EngineParts {
  stores: EngineStores;
  runtimes: Runtimes;
  syntax: Syntax;
  keys: Keys;
  /** The locks, and a channel to the other tabs. Each call gives a channel of its own. */
  openTabs: () => Tabs;
  measure: (files: ProjectFiles, language: Language, signal?: AbortSignal) => Promise<Measurement>;
}

export class Engine {
  readonly stores: EngineStores;
  readonly store: RunStore;
  readonly runtimes: RuntimeChooser;
  readonly syntax: Syntax;
  readonly keys: Keys;
  readonly tabs: Tabs;
  readonly measure: EngineParts['measure'];
  /** Sessions outlive their screen, so a run goes on while the user looks elsewhere. */
  readonly #sessions = new Sessions();
  readonly #folders = new WeakMap<Session, LinkedFolder>();
  readonly #models = new Map<string, Model>();
  /** An experiment drives its runs as if from another tab, so that this tab's Run screen can follow them too. */
  readonly #tabsOfJobs: Tabs;

  constructor({ stores, runtimes, syntax, keys, openTabs, measure }: EngineParts) {
    [this.stores, this.store, this.keys, this.measure] = [stores, stores.runs, keys, measure];
    this.syntax = syntax;
    this.runtimes = new RuntimeChooser(runtimes);
    [this.tabs, this.#tabsOfJobs] = [openTabs(), openTabs()];
  }

  readonly holdsKey = (text: string): boolean => keyFinder(this.keys)(text);

  /** What the user types goes into the log, and from there to exports and the sandbox. */
  readonly refuseKeysIn = (text: string): void => {
    if (this.holdsKey(text))
      throw new Error(
        'That text holds your model key, which would be stored with the run and shared with it. Take it out.',
      );
  };

  async create(run: NewRun): Promise<Session> {
    this.refuseKeysIn(JSON.stringify([run.spec, run.program, run.settings.overrides, run.settings.program]));
    this.refuseKeysIn([...(run.contents?.values() ?? [])].find(keyFinder(this.keys)) ?? '');
    this.stores.persist();
    return this.#adopt(await Journal.start(this.store, run));
  }

  async fork(source: Journal, options: Fork): Promise<Session> {
    this.refuseKeysIn(JSON.stringify([options.hint, options.settings.overrides]));
    return this.#adopt(await fork(this.store, source, options));
  }

  /** Stores a run that was saved elsewhere, under the id that it had. */
  async restore(id: string, saved: Commit): Promise<Session> {
    return this.#adopt(await Journal.create(this.store, '', saved, null, id));
  }

  /** A session for a run that is only looked at. It has no way to a model, and so none to a key. */
  readOnly(journal: Journal): Session {
    const refuse = (): never => {
      throw new Error('A received run is read-only. Fork it to go on.');
    };
    const runtime = this.runtimes.following(() => ({ ...journal.state.settings, embeddedOnly: true }));
    return new Session(journal, { ...this.#adapters(journal), runtime, model: refuse, refuseKeysIn: refuse });
  }

  sessionOfJob(journal: Journal, budget: Pick<Adapters, 'mayAsk' | 'reserve'>): Session {
    const runtime = this.runtimes.forExperiment(journal.state.settings);
    return new Session(journal, { ...this.#adapters(journal), runtime, tabs: this.#tabsOfJobs, ...budget });
  }

  #adapters(journal: Journal): Adapters {
    return {
      runtime: this.runtimes.following(() => runtimeChoiceOf(journal.state)),
      syntax: this.syntax,
      tabs: this.tabs,
      model: async (choice) =>
        maskedModel(await this.#model(choice), (await journal.secrets()).maskForProvider(journal.id.slice(-4))),
      refuseKeysIn: this.refuseKeysIn,
    };
  }

  #adopt(journal: Journal): Session {
    return this.#sessions.add(this.#ownSession(journal));
  }

  #ownSession(journal: Journal): Session {
    const session: Session = new Session(journal, {
      ...this.#adapters(journal),
      atRest: () => this.folderOf(session).sync(),
    });
    if (journal.state.title === null) {
      const stop = journal.subscribe(() => {
        if (journal.state.title === null) return;
        stop();
        // The title that it has will do.
        this.#takeTitle(journal).catch(() => undefined);
      });
    }
    return session;
  }

  /** The planner's, unless the user has given one. */
  async #takeTitle({ id, state: { spec, title } }: Journal): Promise<void> {
    if (title && (await this.store.row(id))?.title === shortTitleOf(spec)) await this.store.amend(id, { title });
  }

  /** It does nothing until the user links a folder. */
  folderOf(session: Session): LinkedFolder {
    const parts = { copies: this.stores.copies, tabs: this.tabs, holdsKey: this.holdsKey };
    const folder = this.#folders.get(session) ?? new LinkedFolder(session, parts);
    this.#folders.set(session, folder);
    return folder;
  }

  session(id: string): Promise<Session | null> {
    return this.#sessions.get(id, async () => {
      const journal = await Journal.open(this.store, id);
      return journal && this.#ownSession(journal);
    });
  }

  async delete(id: string): Promise<void> {
    const session = await this.#sessions.get(id).catch(() => null);
    await session?.stop();
    if (!(await this.tabs.exclusively(id, () => this.store.delete(id))))
      throw new Error('Another tab is driving this run. Pause it there first.');
    if (session) this.#sessions.close(session);
    for (const name of ['app', 'exported', 'link'] as const) await this.stores.copies.put(id, name, null);
    this.tabs.tell({ runId: id, type: 'changed' });
  }

  /** The key is looked up by the URL that it will be sent to, and by nothing else. */
  async #model(choice: ModelChoice): Promise<Model> {
    const key = this.keys.keyFor(choice.baseUrl);
    const workspace = this.keys.workspaceFor(choice.baseUrl);
    const identity = JSON.stringify([choice, key, workspace]);
    const model = this.#models.get(identity) ?? (await connect(choice, key, workspace));
    this.#models.set(identity, model);
    return model;
  }
}
