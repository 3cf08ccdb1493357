import { featuresOf, judgeRun } from '../../../experiments/evaluation/judge.ts';
import { wholeSpec } from '../../../machine/spec-file.ts';
import { hashOf, readFiles, sortedPaths } from '../../../run/contents.ts';
import type { ModelChoice } from '../../../run/settings.ts';
import { programIsFinished, type RunState } from '../../../run/state.ts';
import type { Session, SessionView } from '../../../engine/session.ts';
import { keepEvaluation } from '../../../engine/steering.ts';
import { loadEngine } from '../../app/lazy.ts';
import { preferences } from '../../app/preferences.svelte.ts';
import type { RunView } from '../run-view.svelte.ts';

/** The judge of one state of a run. It is a stored run of its own, found again by what it judges. */
export class Judging {
  readonly id: string;
  seen = $state.raw<{ state: RunState; view: SessionView } | null>(null);
  #session: Session | null = null;
  #unsubscribe: (() => void) | undefined;

  constructor(
    private readonly run: RunView,
    private readonly judged: RunState,
  ) {
    const files = sortedPaths(judged.files).map((path) => [path, judged.files.get(path)]);
    this.id = hashOf(JSON.stringify([wholeSpec(judged), files])).slice(0, 12);
  }

  readonly features = $derived(this.seen && featuresOf(this.seen.state));
  readonly isRunning = $derived(this.seen !== null && this.seen.view.driver !== null);
  readonly isFinished = $derived(this.seen !== null && programIsFinished(this.seen.state));

  /** Follows the judge's run, if there is one, until the returned function is called. */
  follow(): () => void {
    const found = loadEngine().then(async (engine) => this.#watch(await engine.session(this.id)));
    return () => void found.then(() => this.#unsubscribe?.());
  }

  /** In place of any earlier judge of the same files. */
  async start(model: ModelChoice): Promise<void> {
    const { run, judged, id } = this;
    const engine = await loadEngine();
    const subject = { title: run.title, spec: wholeSpec(judged), files: [...judged.files] };
    const { maxCost, maxCalls } = preferences.value.defaults;
    const begun = judgeRun(subject, model, { maxCost, maxCalls });
    // eslint-disable-next-line svelte/prefer-svelte-reactivity -- it never changes
    const contents = await readFiles(new Map(subject.files.map(([, hash]) => [hash, hash])), run.session.journal.read);
    await engine.delete(id);
    this.#watch(await engine.create({ ...begun, contents, id }));
    await this.resume();
  }

  /** The verdicts also go into the log of a run of the user's own, and so are shared with it. */
  async resume(): Promise<void> {
    const { run, judged } = this;
    await this.#session?.run();
    const state = this.#session?.journal.state;
    if (state && programIsFinished(state) && run.isOwn)
      await run.session.steer(keepEvaluation({ features: featuresOf(state) }, judged));
  }

  pause(): void {
    this.#session?.pause();
  }

  #watch(session: Session | null): void {
    if (!session) return;
    this.#unsubscribe?.();
    const update = (): void => {
      this.seen = { state: session.journal.state, view: session.view };
    };
    [this.#session, this.#unsubscribe] = [session, session.subscribe(update)];
    update();
    void session.refresh();
  }
}
