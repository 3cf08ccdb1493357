import { ask } from '../../hosting/messages.ts';
import { FETCHED_CHANNEL, watchFetches } from '../../util/app-files.ts';
import { OfflineCopy } from './offline-copy.svelte.ts';

const TAKE_OVER_MS = 3000;
/** A file that passed through the service worker is saved by then, and is not fetched a second time. */
const SAVE_USED_AFTER_MS = 500;

/** The service worker, as the page sees it. A new version waits until the user asks for it, or every tab is closed. */
class Offline {
  /** Without a service worker the app works all the same, online. */
  isUnavailable = $state(false);
  update = $state.raw<ServiceWorker | null>(null);
  /** Null until a service worker is installed. */
  copy = $state.raw<OfflineCopy | null>(null);

  /** The app's files that this tab has fetched. */
  readonly #used = new Set<string>();
  /** The worker of the release that the host has, as far as the browser knows. */
  #newest: ServiceWorker | null = null;
  #timer: ReturnType<typeof setTimeout> | undefined;

  async start(): Promise<void> {
    const registration = import.meta.env.PROD ? await this.#register().catch(() => undefined) : undefined;
    this.isUnavailable = !registration;
    if (!registration) return;
    const look = (): void => {
      for (const worker of [registration.installing, registration.waiting])
        worker?.addEventListener('statechange', look);
      this.#look(registration).catch(() => undefined);
    };
    registration.addEventListener('updatefound', look);
    look();
    // A forced reload goes round the worker.
    if (!navigator.serviceWorker.controller) registration.active?.postMessage('claim');
  }

  async applyUpdate(isAnyRunning: boolean): Promise<void> {
    if (isAnyRunning) throw new Error('A run is under way. Update when it has ended or is paused.');
    const tookOver = new Promise<boolean>((resolve) => {
      navigator.serviceWorker.addEventListener('controllerchange', () => resolve(true), { once: true });
      setTimeout(resolve, TAKE_OVER_MS, false);
    });
    this.update?.postMessage('take-over');
    if (!(await tookOver)) throw new Error('Close your other Tabwright tabs first, then update.');
    location.reload();
  }

  async #register(): Promise<ServiceWorkerRegistration | undefined> {
    watchFetches((addresses) => this.#noteUse(addresses));
    new BroadcastChannel(FETCHED_CHANNEL).onmessage = ({ data }: MessageEvent<string[]>) => this.#noteUse(data);
    return navigator.serviceWorker.register('service-worker.js');
  }

  async #look(registration: ServiceWorkerRegistration): Promise<void> {
    const { installing, waiting, active } = registration;
    const newest = waiting ?? active;
    this.isUnavailable = !newest && !installing;
    if (!waiting) this.update = null;
    if (!newest || newest === this.#newest) return;
    this.#newest = newest;
    this.copy?.close();
    this.copy = new OfflineCopy(newest, this.#used, () => registration.update());
    this.#saveUsed();
    if (!waiting || !active) return;
    const { files } = await ask(waiting, 'state');
    // This page came from the host, and is the new version already.
    if (files.some(({ url }) => import.meta.url.endsWith(`/${url}`))) waiting.postMessage('take-over');
    else this.update = registration.waiting;
  }

  #noteUse(addresses: readonly string[]): void {
    const home = new URL('.', location.href).href;
    const before = this.#used.size;
    for (const address of addresses)
      if (address.startsWith(`${home}assets/`)) this.#used.add(address.slice(home.length));
    if (this.#used.size > before) this.#saveUsed();
  }

  /** The worker saves what passes through it. This covers what was fetched before it took control. */
  #saveUsed(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.copy?.saveUsed(), SAVE_USED_AFTER_MS);
  }
}

export const offline = new Offline();
