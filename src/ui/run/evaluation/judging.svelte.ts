import { createContext, untrack } from 'svelte';
import { Judging } from '../../../engine/experiments/judging.ts';
import type { SessionView } from '../../../engine/session.ts';
import { isJudge } from '../../../experiments/evaluation/judge.ts';
import { wholeSpec } from '../../../machine/spec-file.ts';
import type { RunState } from '../../../run/state.ts';
import { loadEngine } from '../../app/lazy.ts';
import type { RunView } from '../run-view.svelte.ts';

const LOCK_POLL_MS = 1000;

interface Seen {
  /** Null while the run's files are changing. */
  judging: Judging | null;
  latest: { id: string; state: RunState; view: SessionView } | null;
  best: RunState | null;
}

const NOTHING: Seen = { judging: null, latest: null, best: null };

/** Follows the judges of a run for as long as the run is on screen, so that verdicts reach it on any of its tabs. */
export class JudgingView {
  seen = $state.raw(NOTHING);

  constructor(run: RunView) {
    if (isJudge(run.latest.settings)) return;
    const files = $derived(run.latest.files);
    const spec = $derived(wholeSpec(run.latest));
    const isStill = $derived(run.view.driver === null);
    $effect(() => {
      // Other files, or another spec, have other judges.
      if (!isStill || files.size === 0 || !spec) return;
      return untrack(() => this.#follow(run));
    });
  }

  #follow({ session, isOwn }: RunView): () => void {
    const leaving = new AbortController();
    void loadEngine().then((engine) => {
      if (leaving.signal.aborted) return;
      const judging = new Judging(engine, { session, isOwn });
      const unfollow = judging.follow(() => {
        const { latest, best } = judging;
        this.seen = {
          judging,
          latest: latest && { id: latest.journal.id, state: latest.journal.state, view: latest.view },
          best: best?.journal.state ?? null,
        };
      });
      const timer = setInterval(() => void judging.latest?.refresh(), LOCK_POLL_MS);
      leaving.signal.addEventListener('abort', () => {
        unfollow();
        clearInterval(timer);
        this.seen = NOTHING;
      });
    });
    return () => leaving.abort();
  }
}

export const [getJudging, setJudging] = createContext<JudgingView>();
