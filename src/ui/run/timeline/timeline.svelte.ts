import type { RunEvent } from '../../../run/events.ts';
import { History } from '../../../run/history.ts';
import type { Reply } from '../../../run/messages.ts';
import type { Draft } from '../../../run/model.ts';
import { sleep } from '../../../util/sleep.ts';

const STEP_MS = 260;
const FRAME_MS = 50;
const CHARACTERS_A_FRAME = 70;
const MAX_FRAMES = 60;

/** A reply as it would have looked with this share of it streamed. */
function partOf({ text, calls }: Reply, share: number): Draft {
  let left = share * lengthOf({ text, calls });
  const take = (whole: string): string => whole.slice(0, Math.max(0, (left -= whole.length) + whole.length));
  return {
    text: take(text),
    reasoning: '',
    calls: calls.map((call) => ({ ...call, arguments: take(call.arguments) })).filter((call) => call.arguments),
  };
}

function lengthOf({ text, calls }: Pick<Reply, 'text' | 'calls'>): number {
  return calls.reduce((sum, call) => sum + call.arguments.length, text.length);
}

/** Where in a run's history the user is looking, and its playback. */
export class Timeline {
  readonly history: History;
  /** The index of the step on show, or null for the present. */
  #pinned = $state<number | null>(null);
  #playing = $state.raw<AbortController | null>(null);
  speed = $state(1);
  /** The next reply, streamed again. */
  draft = $state.raw<Draft | null>(null);

  constructor(
    private readonly events: readonly RunEvent[],
    /** The log's length, as reactive state. */
    private readonly length: () => number,
  ) {
    this.history = new History(events);
  }

  readonly stepCount = $derived.by(() => (this.length() > 0 ? this.history.steps().length : 0));
  readonly position = $derived(this.#pinned ?? this.stepCount - 1);
  /** How many events are on show, or null for all of them, as they come. */
  readonly cursor = $derived.by(() => (this.#pinned === null ? null : (this.history.steps()[this.#pinned] ?? null)));

  get isPlaying(): boolean {
    return this.#playing !== null;
  }

  goTo(position: number): void {
    this.stop();
    this.#moveTo(position);
  }

  stop(): void {
    this.#playing?.abort();
    this.#playing = this.draft = null;
  }

  async play(): Promise<void> {
    const { signal } = (this.#playing = new AbortController());
    if (this.#pinned === null) this.#moveTo(0);
    try {
      while (this.cursor !== null) {
        const next = this.events[this.cursor];
        await (next?.type === 'replied' ? this.#stream(next.reply, signal) : sleep(STEP_MS / this.speed, signal));
        this.draft = null;
        this.#moveTo(this.position + 1);
      }
      this.stop();
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  }

  async #stream(reply: Reply, signal: AbortSignal): Promise<void> {
    const frames = Math.ceil(Math.min(lengthOf(reply) / CHARACTERS_A_FRAME, MAX_FRAMES) / this.speed);
    for (let frame = 1; frame <= frames; frame++) {
      this.draft = partOf(reply, frame / frames);
      await sleep(FRAME_MS, signal);
    }
  }

  #moveTo(position: number): void {
    this.#pinned = position >= this.stepCount - 1 ? null : Math.max(0, position);
  }
}
