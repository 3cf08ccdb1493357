// A key is filed under one base URL and is sent nowhere else. It lasts for the tab, unless the user has it remembered.
import type { Keys } from '../run/keys.ts';

const PREFIX = 'tabwright.key:';

export interface SavedKey {
  baseUrl: string;
  isRemembered: boolean;
}

export function keyFor(baseUrl: string): string {
  return sessionStorage.getItem(PREFIX + baseUrl) ?? localStorage.getItem(PREFIX + baseUrl) ?? '';
}

export function forgetKey(baseUrl: string): void {
  sessionStorage.removeItem(PREFIX + baseUrl);
  localStorage.removeItem(PREFIX + baseUrl);
}

export function saveKey(baseUrl: string, key: string, remember: boolean): void {
  forgetKey(baseUrl);
  if (key) (remember ? localStorage : sessionStorage).setItem(PREFIX + baseUrl, key);
}

export function savedKeys(): SavedKey[] {
  const urlsIn = (storage: Storage): string[] =>
    Object.keys(storage).flatMap((name) => (name.startsWith(PREFIX) ? [name.slice(PREFIX.length)] : []));
  const remembered = urlsIn(localStorage);
  const urls = [...new Set([...urlsIn(sessionStorage), ...remembered])].sort();
  return urls.map((baseUrl) => ({ baseUrl, isRemembered: remembered.includes(baseUrl) }));
}

export const browserKeys: Keys = {
  keyFor,
  hold: (baseUrl, key) => saveKey(baseUrl, key, false),
  all: () => savedKeys().map(({ baseUrl }) => keyFor(baseUrl)),
};
