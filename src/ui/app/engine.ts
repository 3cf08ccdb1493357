// The page's engine, on the browser's adapters and the user's preferences.
import { Engine } from '../../engine/engine.ts';
import { BrowserRuntimes } from '../../runtimes/browser-runtimes.ts';
import { measure } from '../../scoring/measure.ts';
import { browserKeys } from '../../storage/keys.ts';
import type { Stores } from '../../storage/stores.ts';
import { BrowserTabs } from '../../storage/tabs.ts';
import { syntax } from '../../syntax/in-worker.ts';
import { containerUse } from './container-use.svelte.ts';
import { loading } from './loading.svelte.ts';
import { preferences } from './preferences.svelte.ts';

export const runtimes = new BrowserRuntimes({
  index: { url: () => preferences.value.packageIndex, onProgress: (requirement) => (loading.installing = requirement) },
  registry: { url: () => preferences.value.npmRegistry, onProgress: (name) => (loading.installing = name) },
  allowsContainers: () => preferences.value.webContainers,
  containersKey: () => preferences.value.webContainersKey,
  onDownload: (what, progress) => (loading.download = progress && { what, ...progress }),
  onContainerStatus: (status) => (containerUse.status = status),
});

export function createEngine(stores: Stores): Engine {
  return new Engine({ stores, runtimes, syntax, keys: browserKeys, openTabs: () => new BrowserTabs(), measure });
}
