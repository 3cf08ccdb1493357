import pLimit from 'p-limit';
import { kindNamed } from '../kinds/index.ts';
import type { Kind } from '../kinds/kind.ts';
import { withRequest } from '../machine/acceptance/listing.ts';
import type { RunBundle } from '../run/bundle.ts';
import type { Contents } from '../run/contents.ts';
import { hashOf } from '../run/hash.ts';
import { RUN_FORMAT, type Commit, type RunEvent } from '../run/events.ts';
import { newId } from '../run/experiment-store.ts';
import type { ImportFacts, LeftOut } from '../run/left-out.ts';
import { apply, fold } from '../run/fold.ts';
import { summarise, withVerification } from '../run/report.ts';
import { withIds, type InstructionDraft } from '../run/program.ts';
import { BUILDER, type RunSettings } from '../run/settings.ts';
import { cleanSpec } from '../run/spec.ts';
import type { RunState } from '../run/state.ts';
import type { Received } from '../run/report.ts';
import type { RunRow, RunStore } from '../run/store.ts';
import { shortTitleOf } from '../run/title.ts';
import { RunSecrets } from '../secrets/run-secrets.ts';

type LogStore = Pick<RunStore, 'append' | 'events' | 'content'>;
export type JournalStore = LogStore & Pick<RunStore, 'create'>;

/** Of the files that an import left out. */
const MAX_NAMED = 1000;
/** Versions of files that stay in memory beside the current ones. */
const MAX_STALE = 200;

export interface NewRun {
  spec: string;
  settings: RunSettings;
  /** A program of the user's own, which spares the planning call. */
  program?: InstructionDraft[];
  /** Paths and hashes of the files that it begins with, and those of their contents that are not stored yet. */
  files?: [string, string][];
  contents?: Contents;
  /** Set if those files are an existing project: what it had besides. */
  leftOut?: readonly LeftOut[];
  facts?: ImportFacts;
  id?: string;
  title?: string;
}

async function withScaffold(run: NewRun): Promise<NewRun> {
  const { scaffold } = kindNamed(run.settings.kind);
  if (!scaffold || run.files || run.leftOut) return run;
  // The spec may hold a secret that is masked on its way out, which a file's copy of it would not be.
  const texts = await scaffold(/^#+ +([\p{L} '’-]{1,60})$/mu.exec(run.spec)?.[1] ?? 'App');
  const contents = new Map(texts.map(([, text]) => [hashOf(text), text]));
  return { ...run, files: texts.map(([path, text]) => [path, hashOf(text)]), contents };
}

/** One run's log with its folded state. The state moves only after the store has the events. */
export class Journal {
  readonly kind: Kind;
  /** Each commit waits for it. */
  afterCommit?: (commit: Commit) => Promise<void>;
  readonly #store: LogStore;
  readonly #events: RunEvent[];
  readonly #listeners = new Set<() => void>();
  /** Each check and search reads every file, which takes too long from the store in a large project. */
  readonly #contents = new Map<string, string>();
  #state: RunState;
  readonly #inTurn = pLimit(1);
  readonly #scanInTurn = pLimit(1);
  readonly #secrets = new RunSecrets((hash) => this.read(hash));

  private constructor(
    store: LogStore,
    readonly id: string,
    events: RunEvent[],
  ) {
    this.#store = store;
    this.#events = events;
    this.#state = fold(events);
    this.kind = kindNamed(this.#state.settings.kind);
  }

  static async open(store: JournalStore, id: string): Promise<Journal | null> {
    const events = await store.events(id);
    return events.length > 0 ? new Journal(store, id, events) : null;
  }

  static async start(store: JournalStore, run: NewRun): Promise<Journal> {
    const {
      spec: given,
      settings: asked,
      program,
      files,
      contents,
      leftOut,
      facts,
      id,
      title,
    } = await withScaffold(run);
    const spec = cleanSpec(given);
    const { checker, prompts } = kindNamed(asked.kind);
    const isChecked = asked.role === BUILDER && checker !== null;
    const hasRequirements = isChecked && prompts.examiner !== undefined;
    const { acceptance: _, ...unexamined } = asked;
    const settings = hasRequirements ? asked : unexamined;
    const events: RunEvent[] = [{ type: 'started', format: RUN_FORMAT, spec, settings, isChecked }];
    if (files?.length)
      events.push({ type: 'changed', files: files.map(([path, hash]) => ({ path, hash })), by: 'given' });
    if (leftOut)
      events.push({ type: 'imported', leftOut: leftOut.slice(0, MAX_NAMED), leftOutCount: leftOut.length, ...facts });
    if (program?.length)
      events.push({ type: 'planned', instructions: withIds(program, { lastInstructionId: 0, settings }), by: 'user' });
    if (program?.length && hasRequirements)
      events.push({ type: 'required', requirements: withRequest({ requirements: [], retired: [] }, spec), by: 'spec' });
    return Journal.create(store, title ?? shortTitleOf(spec), { events, contents }, null, id);
  }

  static async create(
    store: JournalStore,
    title: string,
    commit: Commit,
    received: Received | null = null,
    id = newId(),
  ): Promise<Journal> {
    const journal = new Journal(store, id, [...commit.events]);
    await store.create(journal.firstRow(title, received), commit);
    // Reading a large project back would make a second copy of it.
    for (const hash of journal.state.files.values()) {
      const content = commit.contents?.get(hash);
      if (content !== undefined) journal.#contents.set(hash, content);
    }
    return journal;
  }

  /** A run that is only looked at, and is in no store. */
  static unstored({ events, contents }: RunBundle, id = 'unstored'): Journal {
    const store: LogStore = {
      append: () => Promise.reject(new Error('A shared run is read-only. Fork it to go on.')),
      events: () => Promise.resolve([]),
      content: (_, hash) => Promise.resolve(contents.get(hash) ?? ''),
    };
    return new Journal(store, id, events);
  }

  get state(): RunState {
    return this.#state;
  }

  /** Grows in place. */
  get events(): readonly RunEvent[] {
    return this.#events;
  }

  readonly read = async (hash: string): Promise<string> => {
    const content = this.#contents.get(hash) ?? (await this.#store.content(this.id, hash));
    const { files, origin } = this.#state;
    if (this.#contents.size > files.size + (origin?.files.size ?? 0) + MAX_STALE) this.#contents.clear();
    this.#contents.set(hash, content);
    return content;
  };

  secrets(): Promise<RunSecrets> {
    return this.#scanInTurn(() => this.#secrets.catchUp(this.#events));
  }

  /** The row under which this log is first stored. */
  firstRow(title: string, received: Received | null): RunRow {
    const [now, summary] = [Date.now(), summarise(withVerification(this.#state, received))];
    return { id: this.id, title, createdAt: now, updatedAt: now, length: this.#events.length, summary, received };
  }

  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Commits take turns. `prepare` sees the state that its commit will be applied to, and may decline with null. */
  commit(prepare: (state: RunState) => Commit | null): Promise<void> {
    return this.#inTurn(async () => {
      const commit = prepare(this.#state);
      if (!commit?.events.length) return;
      // Folding first keeps an event that cannot be applied out of the store.
      const next = commit.events.reduce(apply, this.#state);
      await this.#store.append(this.id, this.#events.length, commit, summarise(next));
      this.#advance(commit.events, next);
      await this.afterCommit?.(commit);
    });
  }

  /** Takes in what another tab has committed. */
  catchUp(): Promise<void> {
    return this.#inTurn(async () => {
      const events = await this.#store.events(this.id, this.#events.length);
      if (events.length > 0) this.#advance(events, events.reduce(apply, this.#state));
    });
  }

  #advance(events: readonly RunEvent[], state: RunState): void {
    for (const event of events) this.#events.push(event);
    this.#state = state;
    for (const listener of this.#listeners) listener();
  }
}
