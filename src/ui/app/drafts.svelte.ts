// What the user has typed and not yet used. It outlasts its screen, and a reload.
import { on } from 'svelte/events';
import type { z } from 'zod';
import { keyFinder } from '../../engine/key-finder.ts';
import { browserKeys } from '../../storage/keys.ts';
import { storedFormOf } from './stored.ts';

const PREFIX = 'tabwright.draft.';

/** Runs a write to localStorage, unless that would store a key: the user chooses elsewhere which of those are kept. */
function keepTyped(text: string, write: () => void): void {
  if (keyFinder(browserKeys)(text)) return;
  try {
    write();
  } catch {
    // There is no room. It stays on screen.
  }
}

export function readDraft<Value>(name: string, schema: z.ZodType<Value>): Value | undefined {
  try {
    return schema.parse(JSON.parse(localStorage.getItem(PREFIX + name) ?? ''));
  } catch {
    return undefined;
  }
}

export function forgetDraft(name: string): void {
  localStorage.removeItem(PREFIX + name);
}

/** Forgets each draft named `OWNER.something`. */
export function forgetDraftsOf(owner: string): void {
  for (const name of Object.keys(localStorage))
    if (name.startsWith(`${PREFIX}${owner}.`)) localStorage.removeItem(name);
}

/** Stores what `current` gives whenever that changes, while the caller's component lives. Empty leaves no entry. */
export function keepItem(name: string, current: () => string): void {
  let changes = -1;
  const store = (text: string): void =>
    keepTyped(text, () => (text ? localStorage.setItem(name, text) : localStorage.removeItem(name)));
  $effect(() => {
    changes++;
    store(current());
  });
  // Another tab may have stored its own since, and this one should find what was typed here after a reload.
  $effect(() => on(window, 'pagehide', () => changes > 0 && store(current())));
}

/** Null leaves no entry. */
export function keepDraft(name: string, current: () => unknown): void {
  keepItem(PREFIX + name, () => {
    const value = current();
    return value === null ? '' : storedFormOf(value);
  });
}
