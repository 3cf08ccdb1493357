import type { z } from 'zod';
import { keyFinder } from '../../engine/key-finder.ts';
import { browserKeys } from '../../storage/keys.ts';
import { readStored, writeStored } from '../app/stored.ts';

/** In characters. The browser gives a site about five million, and the keys and the settings need their share. */
const MAX_LENGTH = 500_000;

/** What the user has put into a form. It outlives the form's screen, and is stored at each change. */
export class KeptDraft<Schema extends z.ZodType<object>> {
  readonly value: z.output<Schema>;
  /** It lasts only until the page is reloaded. */
  isTooLarge = $state(false);

  constructor(
    /** A backup takes only those that begin `tabwright.`. Opened files may hold secrets, and are on the disk anyway. */
    private readonly name: `tabwright.${string}` | `tabwright-files.${string}`,
    schema: Schema,
  ) {
    this.value = $state(readStored(name, schema));
    let changes = -1;
    $effect.root(() => {
      $effect(() => {
        const json = JSON.stringify(this.value);
        // A tab that only looks must not overwrite what another has typed since.
        if (++changes > 0) this.#store(json);
      });
    });
    // Each tab has a draft of its own, and should find that one after a reload.
    addEventListener('pagehide', () => {
      if (changes > 0) this.#store(JSON.stringify(this.value));
    });
  }

  #store(json: string): void {
    // The user chooses elsewhere which keys are stored.
    if (keyFinder(browserKeys)(json)) return;
    let isStored = json.length <= MAX_LENGTH;
    try {
      if (isStored) writeStored(this.name, this.value);
    } catch {
      isStored = false;
    }
    if (!isStored) localStorage.removeItem(this.name);
    this.isTooLarge = !isStored;
  }
}
