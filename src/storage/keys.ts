// A key is filed under one base URL and is sent nowhere else. It lasts for the tab, unless the user has it remembered.
import type { Keys } from '../run/keys.ts';

export const KEY_PREFIX = 'tabwright.key:';

export interface SavedKey {
  baseUrl: string;
  isRemembered: boolean;
}

export function keyFor(baseUrl: string): string {
  return sessionStorage.getItem(KEY_PREFIX + baseUrl) ?? localStorage.getItem(KEY_PREFIX + baseUrl) ?? '';
}

export function forgetKey(baseUrl: string): void {
  sessionStorage.removeItem(KEY_PREFIX + baseUrl);
  localStorage.removeItem(KEY_PREFIX + baseUrl);
}

export function saveKey(baseUrl: string, key: string, remember: boolean): void {
  forgetKey(baseUrl);
  if (key) (remember ? localStorage : sessionStorage).setItem(KEY_PREFIX + baseUrl, key);
}

export function savedKeys(): SavedKey[] {
  const urlsIn = (storage: Storage): string[] =>
    Object.keys(storage).flatMap((name) => (name.startsWith(KEY_PREFIX) ? [name.slice(KEY_PREFIX.length)] : []));
  const remembered = urlsIn(localStorage);
  const urls = [...new Set([...urlsIn(sessionStorage), ...remembered])].sort();
  return urls.map((baseUrl) => ({ baseUrl, isRemembered: remembered.includes(baseUrl) }));
}

export const browserKeys: Keys = {
  keyFor,
  hold: (baseUrl, key) => saveKey(baseUrl, key, false),
  all: () => savedKeys().map(({ baseUrl }) => keyFor(baseUrl)),
};
