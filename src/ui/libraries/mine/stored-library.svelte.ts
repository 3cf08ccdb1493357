/* eslint-disable svelte/prefer-svelte-reactivity -- nothing shows these maps and sets */
import pLimit from 'p-limit';
import { jobId } from '../../../experiments/job.ts';
import { isSameSource, withEdit, type Source } from '../../../experiments/mine/edits.ts';
import { readOwnLibrary, type OwnLibrary, type OwnProblem } from '../../../experiments/mine/own-library.ts';
import type { Stores } from '../../../storage/stores.ts';
import { toasts } from '../../app/toasts.svelte.ts';

/** One of the user's libraries, kept in step with the database, and so with other tabs. */
export class StoredLibrary {
  source: Source;
  problems: OwnProblem[];
  isDeleted = $state(false);

  /** Each problem as this tab last saw it stored. */
  readonly #seen: Map<string, OwnProblem>;
  /** Those that are changed here, and not stored yet. */
  readonly #unsaved = new Set<string>();
  readonly #inTurn = pLimit(1);

  constructor(
    private readonly stores: Stores,
    { problems, ...source }: OwnLibrary,
  ) {
    this.source = $state.raw(source);
    this.problems = $state(structuredClone(problems));
    this.#seen = new Map(problems.map((problem) => [problem.id, problem]));
    stores.tabs.listen(({ runId }) => {
      if (runId === source.id && this.#inTurn.pendingCount === 0) void this.#change(null);
    });
  }

  get own(): OwnLibrary {
    return { ...this.source, problems: $state.snapshot(this.problems) };
  }

  /** What is typed while one write is under way goes into the next. */
  save({ id }: OwnProblem): void {
    this.#unsaved.add(id);
    void this.#change(null);
  }

  remove({ id }: OwnProblem): void {
    const others = (problems: OwnProblem[]): OwnProblem[] => problems.filter((problem) => problem.id !== id);
    void this.#change((own) => ({ ...own, problems: others(own.problems) }));
  }

  /** Its problems stay, and are no longer admitted. Resolves to whether it was stored. */
  replaceSource(source: Source): Promise<boolean> {
    return this.#change(({ problems }) => ({
      ...source,
      problems: problems.map((problem) => ({ ...problem, admitted: null })),
    }));
  }

  /** Stores the edits and the change, if there are any, and then shows what is stored. */
  #change(change: ((own: OwnLibrary) => OwnLibrary) | null): Promise<boolean> {
    const { libraries, tabs } = this.stores;
    const { id } = this.source;
    const turn = async (): Promise<void> => {
      const edited = $state.snapshot(this.problems.filter((problem) => this.#unsaved.has(problem.id)));
      if (change || edited.length > 0) {
        const copies: OwnProblem[] = [];
        const withEdits = (stored: OwnLibrary): OwnLibrary =>
          edited.reduce((own, after) => {
            const { library, copy } = withEdit(own, { source: this.source, before: this.#seen.get(after.id), after });
            if (copy) copies.push(copy);
            return library;
          }, stored);
        await libraries.update(id, (stored) => (change ?? ((own) => own))(withEdits(readOwnLibrary(stored))));
        tabs.tell({ runId: id, type: 'changed' });
        this.#noteSaved(edited);
        for (const { name } of copies)
          toasts.showError(`Another tab changed this problem too. Its text is kept as ${name}.`);
      }
      const stored = await libraries.get(id);
      this.isDeleted = stored === undefined;
      if (!this.isDeleted) this.#show(readOwnLibrary(stored));
    };
    return toasts.showIfFails(() => this.#inTurn(turn));
  }

  #noteSaved(saved: OwnProblem[]): void {
    for (const problem of saved) {
      const now = this.problems.find(({ id }) => id === problem.id);
      this.#seen.set(problem.id, problem);
      if (jobId(now) === jobId(problem)) this.#unsaved.delete(problem.id);
    }
  }

  /** A problem stays the same object, since its form and its check hold it. */
  #show({ problems, ...source }: OwnLibrary): void {
    if (!isSameSource(source, this.source)) {
      this.source = source;
      for (const problem of this.problems) problem.admitted = null;
    }
    const shown = new Map(this.problems.map((problem) => [problem.id, problem]));
    const added = this.problems.filter(({ id }) => this.#unsaved.has(id) && !problems.some((each) => each.id === id));
    const taken = problems.map((stored) => {
      const here = shown.get(stored.id);
      if (here && this.#unsaved.has(here.id)) return here;
      this.#seen.set(stored.id, stored);
      if (!here) return structuredClone(stored);
      return jobId(here) === jobId(stored) ? here : Object.assign(here, structuredClone(stored));
    });
    this.problems = [...taken, ...added];
  }
}
