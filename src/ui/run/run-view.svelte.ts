import { createContext } from 'svelte';
import { sortedPaths } from '../../run/contents.ts';
import type { RunEvent } from '../../run/events.ts';
import { summarise } from '../../run/report.ts';
import type { RunState } from '../../run/state.ts';
import type { Session, SessionView } from '../../session/session.ts';
import type { Steering } from '../../session/steering.ts';
import { toasts } from '../app/toasts.svelte.ts';
import { ActivityFeed } from './activity.ts';
import { filesBeingWritten } from './calls.ts';

const LOCK_POLL_MS = 1000;

export type RunDialog = 'model' | 'limits' | 'plan' | 'rename' | 'new-file' | 'spec';

function lastWritten(events: readonly RunEvent[]): string | undefined {
  const change = events.findLast((event) => event.type === 'changed' && event.by === 'model');
  return change?.type === 'changed' ? change.files.findLast((file) => file.hash !== null)?.path : undefined;
}

/** What the Run screen shows of a session, and what the user has picked in it. */
export class RunView {
  title = $state('');
  dialog = $state<RunDialog | null>(null);
  /** The file that the user chose. While null, the editor follows the model. */
  picked = $state.raw<{ path: string; line: number | null } | null>(null);

  readonly #feed = new ActivityFeed();
  #snapshot: { state: RunState; view: SessionView; length: number };

  constructor(
    readonly session: Session,
    title: string,
  ) {
    this.title = title;
    this.#snapshot = $state.raw(this.#takeSnapshot());
  }

  readonly state = $derived.by(() => this.#snapshot.state);
  readonly view = $derived.by(() => this.#snapshot.view);
  readonly length = $derived.by(() => this.#snapshot.length);
  readonly summary = $derived(summarise(this.state));
  readonly isRunning = $derived(this.view.driver !== null);
  readonly canSteer = $derived(this.view.driver !== 'another-tab');
  readonly activity = $derived.by(() => {
    const { length } = this;
    return this.#feed.update(this.session.journal.events).filter((item) => item.at <= length);
  });

  /** A reply's files stay on show between the end of its stream and their commit. */
  readonly streaming = $derived(
    filesBeingWritten(this.view.live?.draft?.calls ?? (this.isRunning ? (this.state.context?.pending ?? []) : [])),
  );
  readonly #newPaths = $derived([...this.streaming.keys()].filter((path) => !this.state.files.has(path)).join('\n'));
  readonly #files = $derived(this.state.files);
  readonly paths = $derived([...sortedPaths(this.#files), ...this.#newPaths.split('\n').filter(Boolean)]);
  readonly #lastWritten = $derived.by(() => lastWritten(this.session.journal.events.slice(0, this.length)));

  readonly path = $derived.by(() => {
    const wanted = [this.picked?.path, [...this.streaming.keys()].at(-1), this.#lastWritten, this.paths[0]];
    return wanted.find((path) => path !== undefined && (this.#files.has(path) || this.streaming.has(path))) ?? null;
  });

  /** Keeps the view current until the returned function is called. */
  follow(): () => void {
    const update = (): void => {
      this.#snapshot = this.#takeSnapshot();
    };
    update();
    const unsubscribe = this.session.subscribe(update);
    const timer = setInterval(() => void this.session.refresh(), LOCK_POLL_MS);
    return () => {
      unsubscribe();
      clearInterval(timer);
    };
  }

  open(path: string, line: number | null = null): void {
    this.picked = { path, line };
  }

  /** Resolves to whether it worked; the user has been told why not. */
  steer(steering: () => Steering): Promise<boolean> {
    return toasts.attempt(() => this.session.steer(steering()));
  }

  #takeSnapshot(): { state: RunState; view: SessionView; length: number } {
    const { journal, view } = this.session;
    return { state: journal.state, view, length: journal.events.length };
  }
}

export const [getRun, setRun] = createContext<RunView>();
