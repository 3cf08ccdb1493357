// What the user has typed and not yet used. It outlasts its screen, and a reload.
import { untrack } from 'svelte';
import { on } from 'svelte/events';
import type { z } from 'zod';
import { keyFinder } from '../../engine/key-finder.ts';
import { SharedDraft, type DraftTexts } from '../../storage/shared-draft.ts';
import { browserKeys } from '../../storage/keys.ts';
import { storedFormOf } from './stored.ts';

const PREFIX = 'tabwright.draft.';

/** Stores what `current` gives whenever that changes, while the caller's component lives. */
export function keepItem(draft: SharedDraft, current: () => DraftTexts, onStore?: (hadRoom: boolean) => void): void {
  const store = (texts: DraftTexts): void => {
    // The user chooses elsewhere which keys are stored.
    const hadRoom = draft.write(
      texts.map((text, index) => (keyFinder(browserKeys)(text) ? (draft.own[index] ?? '') : text)),
    );
    onStore?.(hadRoom);
  };
  // A tab that only looks stores nothing.
  let last = JSON.stringify(untrack(current));
  const typedHere = `${draft.names[0]}.typed`;
  const isOwn = (): boolean => sessionStorage.getItem(typedHere) !== null;
  $effect(() => {
    const texts = current();
    if (JSON.stringify(texts) === last) return;
    last = JSON.stringify(texts);
    sessionStorage.setItem(typedHere, '');
    untrack(() => store(texts));
  });
  $effect(() => on(window, 'pagehide', () => isOwn() && draft.own.some(Boolean) && draft.leave()));
  $effect(() => on(window, 'pageshow', () => draft.forgetLeaving()));
  // A tab that is killed gets no last word.
  $effect(() =>
    on(window, 'storage', ({ key }) => draft.names.includes(key ?? '') && isOwn() && draft.setAsideIfReplaced()),
  );
}

// eslint-disable-next-line svelte/prefer-svelte-reactivity -- nothing is drawn from it
const drafts = new Map<string, SharedDraft>();

function draftNamed(name: string): SharedDraft {
  const draft = drafts.get(name) ?? new SharedDraft(localStorage, sessionStorage, [PREFIX + name]);
  drafts.set(name, draft);
  return draft;
}

/** When one tab's draft has been used, another's comes up. */
export function readDraft<Value>(name: string, schema: z.ZodType<Value>): Value | undefined {
  try {
    return schema.parse(JSON.parse(draftNamed(name).readOrTakeOther()[0] ?? ''));
  } catch {
    return undefined;
  }
}

export function forgetDraft(name: string): void {
  draftNamed(name).write(['']);
}

/** Forgets each draft named `OWNER.something`. */
export function forgetDraftsOf(owner: string): void {
  for (const name of Object.keys(localStorage))
    if (name.startsWith(`${PREFIX}${owner}.`)) localStorage.removeItem(name);
}

/** Null leaves no entry. */
export function keepDraft(name: string, current: () => unknown): void {
  keepItem(draftNamed(name), () => {
    const value = current();
    return [value === null ? '' : storedFormOf(value)];
  });
}
