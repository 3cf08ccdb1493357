// A key is filed under one base URL and is sent nowhere else. It lasts for the tab, unless the user has it remembered.
import type { Keys } from '../run/keys.ts';

const KEY_PREFIX = 'tabwright.key:';
const WORKSPACE_PREFIX = 'tabwright.workspace:';

/** Whether a stored item is a key, or the workspace that goes with one. */
export const isKeyItem = (name: string): boolean => name.startsWith(KEY_PREFIX) || name.startsWith(WORKSPACE_PREFIX);

export interface SavedKey {
  baseUrl: string;
  isRemembered: boolean;
}

const read = (name: string): string => sessionStorage.getItem(name) ?? localStorage.getItem(name) ?? '';

export const keyFor = (baseUrl: string): string => read(KEY_PREFIX + baseUrl);
export const workspaceFor = (baseUrl: string): string => read(WORKSPACE_PREFIX + baseUrl);

export function forgetKey(baseUrl: string): void {
  for (const storage of [sessionStorage, localStorage])
    for (const prefix of [KEY_PREFIX, WORKSPACE_PREFIX]) storage.removeItem(prefix + baseUrl);
}

export function saveKey(baseUrl: string, key: string, remember: boolean, workspace = ''): void {
  forgetKey(baseUrl);
  const storage = remember ? localStorage : sessionStorage;
  if (key) storage.setItem(KEY_PREFIX + baseUrl, key);
  if (key && workspace) storage.setItem(WORKSPACE_PREFIX + baseUrl, workspace);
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
  workspaceFor,
  hold: (baseUrl, key, workspace) => saveKey(baseUrl, key, false, workspace),
  all: () => savedKeys().map(({ baseUrl }) => keyFor(baseUrl)),
};
