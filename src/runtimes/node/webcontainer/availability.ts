import type { Downloads } from '../../downloads.ts';
import { ContainerLost } from './container-lost.ts';
import type { WebContainerExecutor } from './webcontainer-executor.ts';

const STORAGE_NAME = 'tabwright.webcontainers-failure';
const DETAIL_NAME = `${STORAGE_NAME}-detail`;
const NOT_ISOLATED = 'WebContainers need cross-origin isolation, which this page lacks (a reload may bring it)';

export type ContainerStatus =
  { state: 'idle' | 'starting' | 'ready' | 'installing' } | { state: 'failed'; reason: string; detail: string };

export function rememberedStatus(): ContainerStatus {
  // Not stored: where the service worker adds the headers, the next load has them.
  const reason = crossOriginIsolated ? sessionStorage.getItem(STORAGE_NAME) : NOT_ISOLATED;
  return reason === null
    ? { state: 'idle' }
    : { state: 'failed', reason, detail: sessionStorage.getItem(DETAIL_NAME) ?? '' };
}

/** It takes effect at the next load of the page: the client hangs if it is booted a second time. */
export function forgetFailure(): void {
  sessionStorage.removeItem(STORAGE_NAME);
  sessionStorage.removeItem(DETAIL_NAME);
}

/** The page's one WebContainer. It boots on first use, and a failure is remembered until the tab closes. */
export class WebContainers {
  #status = rememberedStatus();
  #booted: Promise<WebContainerExecutor> | undefined;

  constructor(
    private readonly downloads: Downloads,
    private readonly apiKey: () => string,
    private readonly onStatus: (status: ContainerStatus) => void,
  ) {}

  get failure(): string | null {
    return this.#status.state === 'failed' ? this.#status.reason : null;
  }

  get failureDetail(): string {
    return this.#status.state === 'failed' ? this.#status.detail : '';
  }

  /** Null if WebContainers cannot be used. */
  async executor(): Promise<WebContainerExecutor | null> {
    if (this.failure !== null) return null;
    try {
      return await (this.#booted ??= this.#boot());
    } catch (error) {
      if (error instanceof ContainerLost) this.giveUp(error.message, error.detail);
      else this.giveUp(`WebContainers failed to start (${String(error)})`);
      return null;
    }
  }

  giveUp(reason: string, detail = ''): void {
    if (this.failure !== null) return;
    sessionStorage.setItem(STORAGE_NAME, reason);
    sessionStorage.setItem(DETAIL_NAME, detail);
    this.#set({ state: 'failed', reason, detail });
  }

  async #boot(): Promise<WebContainerExecutor> {
    this.#set({ state: 'starting' });
    const { boot } = await import('./boot.ts');
    const executor = await boot(this.downloads, this.apiKey(), (isBusy) =>
      this.#set({ state: isBusy ? 'installing' : 'ready' }),
    );
    this.#set({ state: 'ready' });
    return executor;
  }

  #set(status: ContainerStatus): void {
    if (this.failure === null) this.onStatus((this.#status = status));
  }
}
