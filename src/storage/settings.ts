// All that the page keeps in localStorage, apart from keys.
import { browserKeys, isKeyItem } from './keys.ts';

/** Shorter ones are placeholders, such as "ollama". */
const MIN_KEY_LENGTH = 16;

/** paneforge keeps the sizes of panes. */
const isSetting = (name: string): boolean => /^(paneforge:)?tabwright\./.test(name) && !isKeyItem(name);

/** A key may have been pasted into a draft. */
export function readSettings(): Record<string, string> {
  const keys = browserKeys.all().filter(({ length }) => length >= MIN_KEY_LENGTH);
  const withoutKeys = (text: string): string => keys.reduce((rest, key) => rest.replaceAll(key, '[key]'), text);
  const names = Object.keys(localStorage).filter(isSetting);
  return Object.fromEntries(names.map((name) => [name, withoutKeys(localStorage.getItem(name) ?? '')]));
}

/** Anything else is something that the user typed. */
const IS_CHOICE = /^(paneforge:|tabwright\.preferences$)/;

/** Replaces no draft. Gives whether anything changed. */
export function writeSettings(settings: Record<string, string>): boolean {
  const changed = Object.entries(settings).filter(
    ([name, text]) =>
      isSetting(name) && (IS_CHOICE.test(name) ? localStorage.getItem(name) !== text : !localStorage.getItem(name)),
  );
  for (const [name, text] of changed) localStorage.setItem(name, text);
  return changed.length > 0;
}
