import type { Session } from '../../../engine/session.ts';
import type { AppProblem } from '../../../run/browsing.ts';
import { readProject, type FileTree } from '../../../run/contents.ts';
import type { ProjectFiles } from '../../../run/runtime.ts';
import type { HostedSite, Site, SiteRequest, SiteResponse, Written } from '../../../run/site.ts';
import type { Profile } from '../../../runtimes/preview/preview.ts';
import { Problems } from '../../../runtimes/preview/problems.ts';
import { staticSite } from '../../../runtimes/preview/static-site.ts';
import { messageOf } from '../../../util/message-of.ts';
import { loadEngine, loadStores } from '../../app/lazy.ts';
import type { RunView } from '../run-view.svelte.ts';
import { AppData } from './app-data.ts';
import { AppShelf, type NotKept } from './app-shelf.ts';

const MAX_LOG_LENGTH = 20_000;
const MAX_PROBLEMS = 50;
const REMOUNT_MS = 2000;
/** A page's requests come one after another. */
const AFTER_READS_MS = 300;

const dataOf = new WeakMap<Session, AppData>();
/** The data of the run that was last kept, until its own preview takes it. */
let handedOver: { id: string; data: AppData } | null = null;

/** The running app of a run. It outlives its pane, which is made anew when the window changes its layout. */
class LivePreview {
  shown = $state.raw<{ site: Site | HostedSite; problems: Problems; files: FileTree } | null>(null);
  /** The files of the latest start, whether or not it worked. */
  tried = $state.raw<FileTree | null>(null);
  isStarting = $state(false);
  /** Why the latest files do not run. An earlier version may still be on show. */
  failure = $state('');
  crash = $state('');
  logged = $state('');
  size = $state<'pane' | 'phone' | 'window'>('pane');
  /** Counts the restarts of a hosted server. */
  reloads = $state(0);
  notKept = $state.raw<NotKept | null>(null);
  readonly #data: AppData;
  #afterReads: ReturnType<typeof setTimeout> | undefined;
  #starts = 0;
  #panes = 0;
  #starting: Promise<void> | null = null;
  #keepData = (): Promise<void> => Promise.resolve();

  constructor(private readonly run: RunView) {
    const { session } = run;
    const { id } = session.journal;
    if (handedOver?.id === id) {
      dataOf.set(session, handedOver.data);
      handedOver = null;
    }
    this.#data = dataOf.get(session) ?? new AppData(this.outlastsReload ? new AppShelf(id, loadStores) : null);
    this.#data.onSaved = (notKept) => (this.notKept = notKept);
    dataOf.set(session, this.#data);
  }

  /** Only a run in the list of runs can be deleted, and its app's data with it. */
  get outlastsReload(): boolean {
    return this.run.isStored && this.run.experiment === null;
  }

  get profile(): Profile {
    return this.#data.profile;
  }

  readonly log = (text: string): void => void (this.logged = (this.logged + text).slice(-MAX_LOG_LENGTH));

  readonly report = (problem: AppProblem): void => {
    const { previewProblems: known } = this.run;
    const isKnown = known.some(
      ({ message, path, line }) => message === problem.message && path === problem.path && line === problem.line,
    );
    if (!isKnown && problem.kind !== 'request') this.run.previewProblems = [...known, problem].slice(-MAX_PROBLEMS);
  };

  /** Gives what to call when the pane goes. The app is stopped unless another pane follows. */
  show(): () => void {
    this.#panes++;
    return () => void setTimeout(() => --this.#panes === 0 && void this.#stop(), REMOUNT_MS);
  }

  async clearData(tree: FileTree): Promise<void> {
    await this.#stop();
    await this.#data.clear();
    await this.start(tree);
  }

  /** Gives the app's data to the stored run that this one has become. */
  async handDataTo(id: string): Promise<void> {
    await this.#keepData();
    handedOver = { id, data: await this.#data.copyTo(new AppShelf(id, loadStores)) };
  }

  keepOwnData(): Promise<void> {
    return this.#data.resolve('this-tab');
  }

  async takeOtherData(tree: FileTree): Promise<void> {
    await this.#stop();
    await this.#data.resolve('other-tab');
    await this.start(tree);
  }

  async restart(tree: FileTree): Promise<void> {
    // The address that crashed the app would crash it again.
    if (this.crash) this.profile.visited.length = 0;
    await this.#stop();
    await this.start(tree);
  }

  /** The app that is on show stays until this one runs. */
  async start(tree: FileTree): Promise<void> {
    const starting = (this.#starting = this.#start(tree));
    await starting;
    if (this.#starting === starting) this.#starting = null;
  }

  async #start(tree: FileTree): Promise<void> {
    const { run } = this;
    const own = ++this.#starts;
    [this.tried, this.isStarting] = [tree, true];
    let problems: Problems | undefined;
    const log = (text: string): void => {
      problems?.print(text);
      this.log(text);
    };
    try {
      const files = await readProject(tree, run.session.journal.read);
      problems = new Problems(files);
      if (await this.#update(files, tree)) return;
      await this.#keepData();
      // A page that is on show goes on with the data that it has.
      if (!this.shown) await this.#data.load();
      const runtime = await (await loadEngine()).runtimes.get(run.runtimeChoice);
      const given = this.#data.forServer(files, tree);
      const served = (await runtime.serve(given.files, log)) ?? staticSite(files);
      if (own !== this.#starts) return served?.close();
      this.shown?.site.close();
      const site = served && ('url' in served ? served : this.#keepingData(served, given.keep));
      [this.shown, this.failure, this.crash, run.previewProblems] = [
        site && { site, problems, files: tree },
        '',
        '',
        [],
      ];
      const stopped = site && ('url' in site ? site.exited.then(() => 'The app has stopped.') : site.stopped);
      void stopped?.then((reason) => this.shown?.site === site && (this.crash = reason));
    } catch (error) {
      if (own === this.#starts)
        [this.failure, run.previewProblems] = [messageOf(error), problems?.ofStart(error) ?? []];
    } finally {
      if (own === this.#starts) this.isStarting = false;
    }
  }

  /** In WebContainers the app goes on running, and takes up the changes. */
  async #update(files: ProjectFiles, tree: FileTree): Promise<boolean> {
    const { shown } = this;
    if (!shown || !('url' in shown.site) || this.crash || this.failure) return false;
    const outcome = await shown.site.update(files);
    if (outcome === 'restarted') this.reloads++;
    if (outcome === 'stale') shown.site.close();
    this.shown = outcome === 'stale' ? null : { ...shown, files: tree };
    return outcome !== 'stale';
  }

  /** What a request writes is kept at once, since the server may crash at the next. */
  #keepingData(served: Site, keep: (written: Written) => Promise<void>): Site {
    this.#keepData = async () => served.data?.().then(keep, () => undefined);
    const request = async (asked: SiteRequest): Promise<SiteResponse> => {
      if (asked.method === 'GET') return served.request(asked).finally(() => this.#keepDataSoon());
      // A server that is starting has its data already, so a write waits for it.
      while (this.#starting) await this.#starting;
      const present = this.shown?.site;
      if (present && present !== site && !('url' in present)) return present.request(asked);
      const answer = await served.request(asked);
      await this.#keepData();
      return answer;
    };
    const site = { ...served, request };
    return site;
  }

  /** A server also writes as it starts, and some do when a link is followed. */
  #keepDataSoon(): void {
    clearTimeout(this.#afterReads);
    this.#afterReads = setTimeout(() => void this.#keepData(), AFTER_READS_MS);
  }

  async #stop(): Promise<void> {
    const { shown } = this;
    this.#starts++;
    await this.#keepData();
    shown?.site.close();
    if (this.shown === shown) [this.shown, this.tried, this.logged, this.isStarting] = [null, null, '', false];
  }
}

const previews = new WeakMap<RunView, LivePreview>();

export function previewOf(run: RunView): LivePreview {
  const known = previews.get(run) ?? new LivePreview(run);
  previews.set(run, known);
  return known;
}
