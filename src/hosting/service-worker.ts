// Keeps the whole app for offline use, and adds the isolation headers.
import { PrecacheController } from 'workbox-precaching';
import { HEADERS } from './headers.ts';

declare const FILES: { url: string; revision: string | null }[];

// The project is typed for the DOM, whose types clash with a service worker's. This is the part that is used.
interface WorkerEvent {
  request: Request;
  data: unknown;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
declare const self: {
  registration: { scope: string };
  clients: {
    claim(): Promise<void>;
    matchAll(options: { includeUncontrolled: true }): Promise<{ url: string; frameType: string }[]>;
  };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

const { scope } = self.registration;
const kept = new PrecacheController();
kept.addToCacheList(FILES);

async function respond(request: Request, url: string): Promise<Response> {
  const response = (await kept.matchPrecache(url)) ?? (await fetch(request));
  if (!response.ok) return response;
  const headers = new Headers(response.headers);
  for (const [name, value] of Object.entries(HEADERS)) if (!headers.has(name)) headers.set(name, value);
  return new Response(response.body, { headers });
}

/** Taking over deletes the old version's files, which another open tab may still need for its run. */
async function takeOverIfAlone(): Promise<void> {
  const pages = await self.clients.matchAll({ includeUncontrolled: true });
  if (pages.filter(({ url, frameType }) => frameType === 'top-level' && url.startsWith(scope)).length <= 1)
    await self.skipWaiting();
}

self.addEventListener('install', (event) => void kept.install(event));

self.addEventListener('activate', (event) => {
  void kept.activate(event);
  event.waitUntil(self.clients.claim());
});

self.addEventListener('message', (event) => {
  if (event.data === 'take-over') event.waitUntil(takeOverIfAlone());
});

// Only the app's own files are answered here. A call to a model never passes through this worker's code.
self.addEventListener('fetch', (event) => {
  const address = event.request.url.replace(/[?#].*/, '');
  const url = address === scope ? `${scope}index.html` : address;
  if (event.request.method === 'GET' && kept.getCacheKeyForURL(url)) event.respondWith(respond(event.request, url));
});
