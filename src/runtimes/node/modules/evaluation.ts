// Runs linked modules in the order that the standard's "Cyclic Module Records" give, top-level await included.

export interface Evaluable {
  dependencies: Evaluable[];
  awaits: boolean;
  /** Returns a promise if `awaits`. */
  execute(): unknown;
}

interface Progress {
  module: Evaluable;
  status: 'evaluating' | 'waiting' | 'done';
  failure: { error: unknown } | null;
  /** The lowest index on the stack that it can reach. */
  lowestIndex: number;
  cycleRoot: Progress | null;
  /** Its turn among those that await, or wait for one that does. Null for the rest, and once it has run. */
  turn: number | null;
  pendingDependencies: number;
  waitingParents: Progress[];
  watchers: { resolve(): void; reject(error: unknown): void }[];
}

export class Evaluation {
  readonly #progress = new Map<Evaluable, Progress>();
  #turns = 0;

  isRunning(module: Evaluable): boolean {
    return this.#progress.get(module)?.status === 'evaluating';
  }

  /** Runs and throws at once as far as it can. There is a promise only if something awaits. */
  run(module: Evaluable): Promise<void> | undefined {
    const stack: Progress[] = [];
    try {
      const visited = this.#visit(module, stack);
      const root = visited.cycleRoot ?? visited;
      if (root.failure) throw root.failure.error;
      if (root.status !== 'waiting') return undefined;
      return new Promise((resolve, reject) => root.watchers.push({ resolve, reject }));
    } catch (error) {
      for (const progress of stack) Object.assign(progress, { status: 'done', failure: { error } });
      throw error;
    }
  }

  #visit(module: Evaluable, stack: Progress[]): Progress {
    const known = this.#progress.get(module);
    if (known?.failure) throw known.failure.error;
    if (known) return known;
    const index = stack.length;
    const progress: Progress = {
      module,
      status: 'evaluating',
      failure: null,
      lowestIndex: index,
      cycleRoot: null,
      turn: null,
      pendingDependencies: 0,
      waitingParents: [],
      watchers: [],
    };
    this.#progress.set(module, progress);
    stack.push(progress);

    for (const dependency of new Set(module.dependencies)) {
      const visited = this.#visit(dependency, stack);
      if (visited.status === 'evaluating' && stack.includes(visited))
        progress.lowestIndex = Math.min(progress.lowestIndex, visited.lowestIndex);
      const needed = visited.cycleRoot ?? visited;
      if (needed.failure) throw needed.failure.error;
      if (needed.turn === null) continue;
      progress.pendingDependencies++;
      needed.waitingParents.push(progress);
    }

    if (progress.pendingDependencies > 0 || module.awaits) progress.turn = this.#turns++;
    if (progress.turn === null) module.execute();
    else if (progress.pendingDependencies === 0) this.#start(progress);

    if (progress.lowestIndex === index)
      for (const member of stack.splice(index)) {
        member.status = member.turn === null ? 'done' : 'waiting';
        member.cycleRoot = progress;
      }
    return progress;
  }

  #start(progress: Progress): void {
    (progress.module.execute() as Promise<unknown>).then(
      () => this.#resumeParents(progress),
      (error: unknown) => this.#fail(progress, error),
    );
  }

  #resumeParents(progress: Progress): void {
    if (progress.status === 'done') return;
    this.#finish(progress);
    for (const parent of this.#unblockedBy(progress).sort((a, b) => Number(a.turn) - Number(b.turn))) {
      if (parent.status === 'done') continue;
      if (parent.module.awaits) {
        this.#start(parent);
        continue;
      }
      try {
        parent.module.execute();
        this.#finish(parent);
      } catch (error) {
        this.#fail(parent, error);
      }
    }
  }

  #unblockedBy(progress: Progress): Progress[] {
    return progress.waitingParents.flatMap((parent) => {
      if (parent.failure || parent.cycleRoot?.failure || --parent.pendingDependencies > 0) return [];
      return parent.module.awaits ? [parent] : [parent, ...this.#unblockedBy(parent)];
    });
  }

  #finish(progress: Progress): void {
    progress.status = 'done';
    progress.turn = null;
    for (const watcher of progress.watchers) watcher.resolve();
  }

  #fail(progress: Progress, error: unknown): void {
    if (progress.status === 'done') return;
    progress.status = 'done';
    progress.failure = { error };
    for (const parent of progress.waitingParents) this.#fail(parent, error);
    for (const watcher of progress.watchers) watcher.reject(error);
  }
}
