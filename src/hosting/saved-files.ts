// The app's files in the browser's cache. All releases share one cache, so a file that did not change is kept.
import { cacheNames } from 'workbox-core';
import { PrecacheController } from 'workbox-precaching';
import { CacheFirst } from 'workbox-strategies';
import { isAsset } from '../util/app-files.ts';
import type { SavedState, SaveFailure } from './messages.ts';
import { successorsOf, type Release } from './release.ts';

/** The choice has a cache of its own, since activating clears the other of all that is no file of the release. */
const CHOICE = 'wants-everything';

export interface LastingEvent {
  waitUntil(work: Promise<unknown>): void;
}

export class SavedFiles {
  readonly #all = new PrecacheController();
  /** The few files whose names hold no hash. */
  readonly #pages = new PrecacheController();
  readonly #assets = new CacheFirst({
    cacheName: cacheNames.precache,
    matchOptions: { ignoreVary: true },
    plugins: [{ cacheWillUpdate: ({ response }) => Promise.resolve(isAsset(response) ? response : null) }],
  });

  constructor(
    private readonly release: Release,
    private readonly scope: string,
  ) {
    this.#all.addToCacheList(release.files);
    this.#pages.addToCacheList(release.files.filter(({ revision }) => revision !== null));
  }

  /** Saves the shell, and as much of this release as was saved of the last. If it fails, the last stays in use. */
  async install(event: LastingEvent, isUpdate: boolean): Promise<void> {
    const { files, shell } = this.release;
    const before = await this.#keys();
    // A worker that noted no choice offered none, and saved everything.
    const wantsEverything = (await this.#choice()) ?? (isUpdate && before.size > 0);
    await this.wantEverything(wantsEverything);
    await this.#pages.install(event);
    const saved = [...before].map((key) => key.slice(this.scope.length));
    const wanted = wantsEverything ? files.map(({ url }) => url) : [...shell, ...successorsOf(files, saved)];
    const failure = await this.save(event, wanted);
    if (failure === 'no-room') await this.remove(wanted.filter((url) => !before.has(this.#keyOf(url))));
    if (failure) throw new Error(`The new version could not be saved: ${failure}.`);
  }

  /** Deletes the files of every other release. */
  async activate(event: LastingEvent): Promise<void> {
    await this.#all.activate(event);
  }

  isPage(address: string): boolean {
    return this.#pages.getCacheKeyForURL(address) !== undefined;
  }

  page(address: string): Promise<Response | undefined> {
    return this.#pages.matchPrecache(address);
  }

  /** From the cache, or else from the host, and then it is saved. A full disk does not stop the answer. */
  asset(event: LastingEvent, request: Request): Promise<Response> {
    const [response, stored] = this.#assets.handleAll({ event, request });
    stored.catch(() => undefined);
    return response;
  }

  async state(): Promise<SavedState> {
    const keys = await this.#keys();
    return {
      files: this.release.files.map(({ url, bytes }) => ({ url, bytes, isSaved: keys.has(this.#keyOf(url)) })),
      wantsEverything: (await this.#choice()) ?? false,
    };
  }

  /** Tries every file, unless the disk is full. */
  async save(event: LastingEvent, urls: readonly string[]): Promise<SaveFailure | null> {
    const cache = await caches.open(cacheNames.precache);
    let failure: SaveFailure | null = null;
    for (const url of this.#assetsAmong(urls)) {
      const request = new Request(this.scope + url);
      if ((await cache.keys(request, { ignoreVary: true })).length > 0) continue;
      try {
        const [response] = await Promise.all(this.#assets.handleAll({ event, request }));
        if (!isAsset(response)) failure = 'no-download';
      } catch (error) {
        if ((error as Error).name === 'QuotaExceededError') return 'no-room';
        failure = 'no-download';
      }
    }
    return failure;
  }

  async remove(urls: readonly string[]): Promise<void> {
    const cache = await caches.open(cacheNames.precache);
    const doomed = this.#assetsAmong(urls).filter((url) => !this.release.shell.includes(url));
    await Promise.all(doomed.map((url) => cache.delete(this.scope + url, { ignoreVary: true })));
  }

  async wantEverything(isWanted: boolean): Promise<void> {
    await (await caches.open(cacheNames.runtime)).put(CHOICE, Response.json(isWanted));
  }

  async #choice(): Promise<boolean | undefined> {
    const noted = await caches.match(CHOICE, { cacheName: cacheNames.runtime });
    return noted && (await noted.json()) === true;
  }

  #assetsAmong(urls: readonly string[]): string[] {
    const wanted = new Set(urls);
    return this.release.files.flatMap(({ url, revision }) => (revision === null && wanted.has(url) ? url : []));
  }

  #keyOf(url: string): string {
    return this.#all.getCacheKeyForURL(url) ?? url;
  }

  async #keys(): Promise<Set<string>> {
    return new Set((await (await caches.open(cacheNames.precache)).keys()).map(({ url }) => url));
  }
}
