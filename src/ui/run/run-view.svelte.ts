import { runtimeChoiceOf } from '../../engine/runtime-chooser.ts';
import { createContext } from 'svelte';
import type { Kind } from '../../kinds/kind.ts';
import type { AppProblem } from '../../run/browsing.ts';
import { sortedPaths } from '../../run/contents.ts';
import { hashOf } from '../../run/hash.ts';
import { placeOf } from '../../run/experiment-store.ts';
import { statusOf, summarise, withVerification } from '../../run/report.ts';
import { isJudge } from '../../experiments/evaluation/judge.ts';
import { type RuntimeChoice } from '../../run/settings.ts';
import type { RunState } from '../../run/state.ts';
import type { Received } from '../../run/report.ts';
import type { Live } from '../../run/tabs.ts';
import { shortTitleOf } from '../../run/title.ts';
import type { Session, SessionView } from '../../engine/session.ts';
import type { Steering } from '../../engine/steering.ts';
import { toasts } from '../app/toasts.svelte.ts';
import { ActivityFeed } from '../../engine/activity.ts';
import { filesBeingWritten } from './calls.ts';
import { Timeline } from './timeline/timeline.svelte.ts';

const LOCK_POLL_MS = 1000;

/** A run that is left and opened again shows the same tab. */
const lastStages = new WeakMap<Session, string>();

/** A run that has been examined is best summed up by its requirements. */
export const endsInRequirements = (state: RunState): boolean =>
  state.settings.acceptance !== undefined && statusOf(state) === 'complete';

export const opensOnRequirements = (state: RunState): boolean =>
  endsInRequirements(state) || (state.settings.acceptance !== undefined && state.phase === 'approval');

const firstStage = (state: RunState): string =>
  isJudge(state.settings) ? 'evaluation' : opensOnRequirements(state) ? 'requirements' : 'code';

export type RunDialog =
  'model' | 'limits' | 'plan' | 'requirements' | 'rename' | 'network' | 'new-file' | 'spec' | 'share' | 'fork' | 'home';

interface Shown {
  title: string;
  received: Received | null;
  isStored: boolean;
  /** From the gallery. */
  isRecording?: boolean;
}

interface Snapshot {
  state: RunState;
  view: SessionView;
  length: number;
}

/** What the Run screen shows of a session, and what the user has picked in it. */
export class RunView {
  title: string;
  received: Received | null;
  readonly isStored: boolean;
  readonly kind: Kind;
  /** Whose word a received run is. */
  readonly source: 'sender' | 'recording';
  /** The id of the experiment that drives it, and whose result steering would spoil. */
  readonly experiment: string | null;
  readonly timeline: Timeline;
  dialog = $state<RunDialog | null>(null);
  #stage: string;
  /** Counts the times that something else has sent the user to the stage. */
  stageCalls = $state(0);
  /** The file that the user chose. While null, the editor follows the model. */
  picked = $state.raw<{ path: string; line: number | null } | null>(null);
  /** Whose changes are shown in place of the editor: the latest step's, an instruction's by its id, or all since the import. */
  comparing = $state<'step' | 'all' | number | null>(null);
  /** Which of those changes is shown. */
  comparedPath = $state('');

  /** What is typed in the search across files, or null while that is closed. */
  search = $state<string | null>(null);
  searchCalls = $state(0);

  /** The journey that is shown in place of the preview. Each replay is a new object. */
  replaying = $state.raw<{ path: string } | null>(null);
  /** What has gone wrong in the preview since it last started. */
  previewProblems = $state.raw<AppProblem[]>([]);
  /** The user has let a received run's code into WebContainers, and so onto the network. */
  allowsNetwork = $state(false);

  readonly #feed = new ActivityFeed();
  #snapshot: Snapshot;

  constructor(
    readonly session: Session,
    { title, received, isStored, isRecording }: Shown,
  ) {
    this.title = $state(title);
    this.received = $state.raw(received);
    this.isStored = isStored;
    this.kind = session.journal.kind;
    this.source = isRecording ? 'recording' : 'sender';
    this.#stage = $state(lastStages.get(session) ?? firstStage(session.journal.state));
    this.experiment = placeOf(session.journal.id)?.experiment ?? null;
    this.#snapshot = $state.raw(this.#takeSnapshot());
    this.timeline = new Timeline(session.journal.events, () => this.#snapshot.length);
  }

  readonly #cursor = $derived.by(() => this.timeline.cursor);
  readonly #stored = $derived.by(() => this.#snapshot.state);
  readonly view = $derived.by(() => this.#snapshot.view);
  readonly latest = $derived.by(() => withVerification(this.#stored, this.received));
  readonly runtimeChoice = $derived.by((): RuntimeChoice => {
    const choice = runtimeChoiceOf(this.#stored);
    return this.received ? { ...choice, embeddedOnly: !this.allowsNetwork } : choice;
  });

  // All below is as of the timeline's position.
  readonly length = $derived.by(() => this.#cursor ?? this.#snapshot.length);
  readonly state = $derived.by(() => (this.#cursor === null ? this.latest : this.timeline.history.at(this.#cursor)));
  readonly summary = $derived(summarise(this.state));
  readonly isRunning = $derived.by(() => (this.#cursor === null ? this.view.driver !== null : this.timeline.isPlaying));
  /** This tab may add to its log. */
  readonly isOwn = $derived.by(() => this.view.driver !== 'another-tab' && !this.received && !this.experiment);
  readonly canSteer = $derived(this.isOwn && this.#cursor === null);
  /** It has ended, and can be given more to do. */
  readonly isOver = $derived(this.canSteer && !this.isRunning && this.summary.status === 'complete');
  /** Its first plan is being made or read, so there is no code to look at yet. */
  readonly isPlanning = $derived(this.state.phase !== 'executing' && this.state.current === 0 && !this.state.origin);
  /** The results on show are the sender's. */
  readonly isClaim = $derived.by(() => this.received !== null && (!this.received.verified || this.#cursor !== null));

  readonly live = $derived.by((): Live | null => {
    if (this.#cursor === null) return this.view.live;
    return this.timeline.draft && { step: 'asking', draft: this.timeline.draft, retryAt: null };
  });

  readonly activity = $derived.by(() => {
    const { length } = this;
    const items = this.#feed.update(this.session.journal.events);
    return items.slice(0, items.findLastIndex((item) => item.at <= length) + 1);
  });

  /** A reply's files stay on show between the end of its stream and their commit. */
  readonly streaming = $derived(
    filesBeingWritten(this.live?.draft?.calls ?? (this.isRunning ? (this.state.context?.pending ?? []) : [])),
  );
  readonly #files = $derived(this.state.files);
  readonly #newPaths = $derived([...this.streaming.keys()].filter((path) => !this.#files.has(path)).join('\n'));
  readonly paths = $derived([...sortedPaths(this.#files), ...this.#newPaths.split('\n').filter(Boolean)]);

  /** The index of the event that last changed a file, or -1. */
  readonly lastChange = $derived.by(() => this.timeline.history.latest('changed', this.length));

  readonly path = $derived.by(() => {
    const change = this.session.journal.events[this.lastChange];
    const isWrite = change?.type === 'changed' && change.by !== 'given';
    const written = isWrite ? change.files.findLast(({ hash }) => hash !== null)?.path : undefined;
    const wanted = [this.picked?.path, [...this.streaming.keys()].at(-1), written, 'README.md', this.paths[0]];
    return wanted.find((path) => path !== undefined && (this.#files.has(path) || this.streaming.has(path))) ?? null;
  });

  get stage(): string {
    return this.#stage;
  }

  set stage(stage: string) {
    lastStages.set(this.session, (this.#stage = stage));
  }

  /** Also brings the stage into sight, which on a phone is further down. */
  show(stage: string): void {
    this.stage = stage;
    this.stageCalls++;
  }

  /** Keeps the view current until the returned function is called. */
  follow(): () => void {
    let hadTitle = this.session.journal.state.title !== null;
    const update = (): void => {
      const { title, spec } = this.session.journal.state;
      if (title && !hadTitle && this.title === shortTitleOf(spec)) this.title = title;
      hadTitle = title !== null;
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

  /** The name under which something that is typed on this screen is stored. */
  draftName(what: string): string {
    const { id, state } = this.session.journal;
    return `${this.isStored ? id : hashOf(state.spec)}.${what}`;
  }

  open(path: string, line: number | null = null): void {
    this.picked = { path, line };
    this.comparing = null;
    this.stage = 'code';
  }

  startSearch(): void {
    [this.search, this.stage] = [this.search ?? '', 'code'];
    this.searchCalls++;
  }

  replay(path: string): void {
    this.replaying = { path };
    this.show('preview');
  }

  compare(of: typeof this.comparing, path = ''): void {
    [this.comparing, this.comparedPath, this.stage] = [of, path, 'code'];
  }

  /** Resolves to whether it worked; the user has been told why not. */
  steer(steering: () => Steering): Promise<boolean> {
    return toasts.showIfFails(() => this.session.steer(steering()));
  }

  async goOn(steering: () => Steering): Promise<void> {
    if (await this.steer(steering)) await this.session.run();
  }

  #takeSnapshot(): Snapshot {
    const { journal, view } = this.session;
    return { state: journal.state, view, length: journal.events.length };
  }
}

export const [getRun, setRun] = createContext<RunView>();
