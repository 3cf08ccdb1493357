import type { RunEvent } from './events.ts';
import { apply, fold } from './fold.ts';
import type { RunState } from './state.ts';
import { endsStep } from './steps.ts';

const CHECKPOINT_EVERY = 100;

const isUnanswered = (event: RunEvent | undefined): boolean =>
  event?.type === 'sent' || (event?.type === 'inquired' && event.pending !== undefined);

/** The state at any point of a log that only grows. States share structure, so checkpoints cost little. */
export class History {
  readonly #checkpoints: RunState[];
  readonly #steps: number[] = [];

  constructor(private readonly events: readonly RunEvent[]) {
    this.#checkpoints = [fold(events.slice(0, 1))];
  }

  /** The length of the log after each step. */
  steps(): readonly number[] {
    for (let length = (this.#steps.at(-1) ?? 0) + 1; length <= this.events.length; length++)
      // A request that is still under way will be one step with its reply.
      if (endsStep(this.events, length) && !isUnanswered(this.events[length - 1])) this.#steps.push(length);
    return this.#steps;
  }

  /** The state after the first `length` events. */
  at(length: number): RunState {
    const nearest = Math.min(Math.floor((length - 1) / CHECKPOINT_EVERY), this.#checkpoints.length - 1);
    let state = this.#checkpoints[nearest];
    if (!state) throw new RangeError('A run has no state before it starts.');
    const from = nearest * CHECKPOINT_EVERY + 1;
    for (const [offset, event] of this.events.slice(from, length).entries()) {
      state = apply(state, event);
      if (from + offset === this.#checkpoints.length * CHECKPOINT_EVERY) this.#checkpoints.push(state);
    }
    return state;
  }

  /** The index of the latest event of a type among the first `length`, or -1. */
  latest(type: RunEvent['type'], length: number): number {
    let index = length - 1;
    while (index >= 0 && this.events[index]?.type !== type) index--;
    return index;
  }
}
