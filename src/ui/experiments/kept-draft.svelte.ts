import type { z } from 'zod';
import { SharedDraft, type DraftTexts } from '../../storage/shared-draft.ts';
import { keepItem } from '../app/drafts.svelte.ts';
import { parseStored, storedFormOf } from '../app/stored.ts';

/** In characters. The browser gives a site about five million, and the keys and the settings need their share. */
const MAX_LENGTH = 500_000;

/** What the user has put into a form. It outlives the form's screen, and is stored at each change. */
export class KeptDraft<Schema extends z.ZodType<object>> {
  readonly value: z.output<Schema>;
  /** What other tabs had in this form. */
  others = $state.raw<DraftTexts[]>([]);
  #hadRoom = $state(true);
  readonly #stored: SharedDraft;

  readonly #text = $derived.by(() => storedFormOf(this.value));
  readonly #secretFile = $derived.by(() => this.#text.length <= MAX_LENGTH && this.secretFileIn?.(this.value));
  /** Why it lasts only until the page is reloaded. */
  readonly whyNotKept = $derived.by(() => {
    if (this.#secretFile) return `${this.#secretFile} holds a secret, so the browser does not keep these files.`;
    return this.#text.length > MAX_LENGTH || !this.#hadRoom ? 'This is too large for the browser to keep.' : null;
  });

  constructor(
    /** A backup takes only those that begin `tabwright.`. Opened files are on the disk anyway. */
    name: `tabwright.${string}` | `tabwright-files.${string}`,
    private readonly schema: Schema,
    private readonly secretFileIn?: (value: z.output<Schema>) => string | undefined,
  ) {
    const stored = (this.#stored = new SharedDraft(
      localStorage,
      sessionStorage,
      [name],
      ([text]) => !!text && name.startsWith('tabwright.'),
    ));
    this.value = $state(parseStored(stored.own[0], schema));
    this.others = stored.others();
    // An earlier release kept it with its secret.
    if (this.#secretFile) stored.write(['']);
    $effect.root(() =>
      keepItem(
        stored,
        () => [this.#text.length > MAX_LENGTH || this.#secretFile ? '' : this.#text],
        (hadRoom) => {
          // An earlier state of the form must not come back in its place.
          if (!hadRoom) stored.write(['']);
          [this.#hadRoom, this.others] = [hadRoom, stored.others()];
        },
      ),
    );
  }

  swapFor(other: DraftTexts): void {
    if (this.whyNotKept) throw new Error(`Switching would lose this draft. ${this.whyNotKept}`);
    this.#stored.swapFor(other);
    Object.assign(this.value, parseStored(other[0], this.schema));
    this.others = this.#stored.others();
  }

  discard(other: DraftTexts): void {
    this.#stored.discard(other);
    this.others = this.#stored.others();
  }
}
