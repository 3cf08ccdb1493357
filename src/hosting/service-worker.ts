// Keeps the app's files for offline use, and adds the isolation headers.
import { messageOf } from '../util/message-of.ts';
import { HEADERS } from './headers.ts';
import type { Answer, Question, Questions } from './messages.ts';
import type { Release } from './release.ts';
import { SavedFiles, type LastingEvent } from './saved-files.ts';

declare const RELEASE: Release;

// The project is typed for the DOM, whose types clash with a service worker's. This is the part that is used.
interface WorkerEvent extends LastingEvent {
  request: Request;
  data: Question | 'take-over' | 'claim';
  ports: MessagePort[];
  respondWith(response: Promise<Response>): void;
}
declare const self: {
  registration: ServiceWorkerRegistration;
  clients: {
    claim(): Promise<void>;
    matchAll(options: { includeUncontrolled: true }): Promise<{ url: string; frameType: string }[]>;
  };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

/** How long a visit waits to hear whether the host has a new release. */
const ASK_HOST_MS = 1000;

const release = RELEASE;
const { scope } = self.registration;
const INDEX = `${scope}index.html`;
const saved = new SavedFiles(release, scope);

function withHeaders(response: Response): Response {
  if (!response.ok) return response;
  const headers = new Headers(response.headers);
  for (const [name, value] of Object.entries(HEADERS)) if (!headers.has(name)) headers.set(name, value);
  return new Response(response.body, { headers });
}

async function hostHasAnotherRelease(): Promise<boolean> {
  try {
    const response = await fetch(location.href, { cache: 'no-cache', signal: AbortSignal.timeout(ASK_HOST_MS) });
    const isScript = response.ok && response.headers.get('Content-Type')?.includes('javascript') === true;
    return isScript && !(await response.text()).includes(release.id);
  } catch {
    return false;
  }
}

/** A host that has moved on no longer has this release's files, so its page is of use only if all of them are saved. */
async function isOutdated(address: string): Promise<boolean> {
  const { installing, waiting } = self.registration;
  if (address !== INDEX && !installing && !waiting) return false;
  const isWhole = (await saved.state()).files.every(({ isSaved }) => isSaved);
  return !isWhole && hostHasAnotherRelease();
}

async function page(request: Request, address: string): Promise<Response> {
  const newer = (await isOutdated(address)) ? await fetch(address, { cache: 'no-cache' }).catch(() => null) : null;
  return (newer?.ok ? newer : await saved.page(address)) ?? fetch(request);
}

/** Taking over deletes the old version's files, which another open tab may still need for its run. */
async function takeOverIfAlone(): Promise<void> {
  const pages = await self.clients.matchAll({ includeUncontrolled: true });
  if (pages.filter(({ url, frameType }) => frameType === 'top-level' && url.startsWith(scope)).length <= 1)
    await self.skipWaiting();
}

async function answer(event: WorkerEvent, { name, values }: Question): Promise<void> {
  const answers: Questions = {
    state: () => saved.state(),
    save: (urls) => saved.save(event, urls),
    remove: (urls) => saved.remove(urls),
    wantEverything: (isWanted) => saved.wantEverything(isWanted),
  };
  const reply = (message: Answer): void => event.ports[0]?.postMessage(message);
  try {
    reply({ value: await answers[name](...(values as [never])) });
  } catch (error) {
    reply({ failure: messageOf(error) });
  }
}

self.addEventListener('install', (event) => event.waitUntil(saved.install(event, self.registration.active !== null)));

self.addEventListener('activate', (event) =>
  event.waitUntil(Promise.all([saved.activate(event), self.clients.claim()])),
);

self.addEventListener('message', (event) => {
  const { data } = event;
  if (data === 'take-over') event.waitUntil(takeOverIfAlone());
  else event.waitUntil(data === 'claim' ? self.clients.claim() : answer(event, data));
});

// Only the app's own files are answered here. A call to a model never passes through this worker's code.
self.addEventListener('fetch', (event) => {
  const { request } = event;
  if (request.method !== 'GET') return;
  const bare = request.url.replace(/[?#].*/, '');
  const address = bare === scope ? INDEX : bare;
  if (saved.isPage(address)) event.respondWith(page(request, address).then(withHeaders));
  // Of any release, since a newer page may run under this worker.
  else if (address.startsWith(`${scope}assets/`)) event.respondWith(saved.asset(event, request).then(withHeaders));
});
