const TAKE_OVER_MS = 3000;

/** The service worker, as the page sees it. A new version waits until the user asks for it, or every tab is closed. */
class Offline {
  isSaving = $state(false);
  update = $state.raw<ServiceWorker | null>(null);

  async start(): Promise<void> {
    const registration = await navigator.serviceWorker.register('service-worker.js');
    const look = (): void => {
      registration.installing?.addEventListener('statechange', look);
      this.isSaving = registration.installing !== null && registration.active === null;
      this.update = registration.active && registration.waiting;
    };
    registration.addEventListener('updatefound', look);
    look();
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
}

export const offline = new Offline();
