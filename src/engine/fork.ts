import { bundleOf } from '../run/bundle.ts';
import type { RunEvent } from '../run/events.ts';
import { type RunSettings } from '../run/settings.ts';
import { endsStep } from '../run/steps.ts';
import type { RunStore } from '../run/store.ts';
import { Journal } from './journal.ts';
import { hintEvent } from './steering.ts';

export interface Fork {
  title: string;
  /** How many events of the source it begins with. */
  length: number;
  settings: RunSettings;
  hint: string;
  fromReceived: boolean;
}

/** A new run that shares the start of another's log. */
export async function fork(
  store: RunStore,
  source: Journal,
  { title, length, settings: given, hint, fromReceived }: Fork,
): Promise<Journal> {
  if (!endsStep(source.events, length)) throw new RangeError('A run can be forked only between two steps.');
  // The sender does not choose where the user's code is sent.
  const settings =
    fromReceived && given.acceptance ? { ...given, acceptance: { ...given.acceptance, model: undefined } } : given;
  const own: RunEvent[] = [{ type: 'forked', settings, fromReceived }, ...(hint.trim() ? [hintEvent(hint)] : [])];
  return Journal.create(store, title, await bundleOf(title, [...source.events.slice(0, length), ...own], source.read));
}
