/* eslint-disable svelte/prefer-svelte-reactivity -- this map is replaced whole */
import { gridOf } from '../../../experiments/libraries/grid.ts';
import type { LibraryDocument } from '../../../experiments/libraries/plan.ts';
import { libraryKey, tabulate } from '../../../experiments/results/tabulate.ts';
import type { OpenExperiment } from '../../experiments/open-experiment.svelte.ts';
import { trialHref } from '../links.ts';
import { ResultView, type TrialLinks } from '../results/result-view.svelte.ts';

/** They outlive their screen, so the tab and the filters are as they were after a look at a trial. */
const views = new WeakMap<OpenExperiment, ResultView>();

/** What one screen shows of a library experiment. Each makes its own: a derived value freezes when its maker is gone. */
export class LibraryExperiment {
  readonly view: ResultView;

  constructor(readonly open: OpenExperiment) {
    this.view = views.get(open) ?? new ResultView();
    views.set(open, this.view);
  }

  readonly document = $derived.by(() => this.open.document as LibraryDocument);
  readonly plan = $derived(this.document.plan);
  readonly grid = $derived(gridOf(this.plan));
  readonly result = $derived.by(() => tabulate(this.plan, this.grid, this.open.results, this.open.row.createdAt));

  /** By the key of the library, as the grid names it. */
  readonly #designs = $derived.by(() => {
    const trials = [...this.grid.trials, ...this.grid.retrials];
    return new Map(
      trials.flatMap((trial) =>
        trial.design
          ? [[libraryKey(trial, this.plan) + (trial.design.revises ? ', revised' : ''), trial.design.id]]
          : [],
      ),
    );
  });

  readonly links: TrialLinks = {
    hrefOf: (trial) => trialHref(this.open.row.id, trial),
    stateOf: (job) => this.open.stateOf(job),
    designOf: (library) => {
      const job = this.#designs.get(library) ?? '';
      const href = this.open.runHrefOf(job);
      return href === null ? null : { href, state: this.open.stateOf(job) };
    },
  };
}
