// The app's own files, which are downloaded when they are first wanted.
export const NOT_DOWNLOADED =
  'A part of Tabwright is not saved in this browser and could not be downloaded: you are offline, or a new version has replaced it. Your work is kept. Check your connection, then reload.';

export const FETCHED_CHANNEL = 'tabwright.fetched';

/** Chromium's, Firefox's and Safari's words for it, and Vite's. */
const FAILED_IMPORT =
  /^((Failed to fetch|error loading) dynamically imported module: http|Importing a module script failed|Unable to preload CSS)/;

export const isFailedImport = (error: Error): boolean => FAILED_IMPORT.test(error.message);

/** Some hosts answer for a missing file with the front page, and so does a network that wants a log-in. */
export const isAsset = ({ status, headers }: Response): boolean =>
  status === 200 && !headers.get('Content-Type')?.startsWith('text/html');

export async function fetchAppFile(url: string): Promise<Blob> {
  try {
    const response = await fetch(url);
    if (!isAsset(response)) throw new Error(`${url} gave HTTP ${response.status}, or a page.`);
    return await response.blob();
  } catch (cause) {
    throw new Error(NOT_DOWNLOADED, { cause });
  }
}

/** Gives the address of all that this thread has fetched, and of all that it fetches from now on. */
export function watchFetches(onFetched: (addresses: string[]) => void): void {
  new PerformanceObserver((list) => onFetched(list.getEntries().map(({ name }) => name))).observe({
    type: 'resource',
    buffered: true,
  });
}

/** For a worker, which may start before the service worker does. The page has its files saved. */
export function announceFetches(): void {
  const channel = new BroadcastChannel(FETCHED_CHANNEL);
  channel.postMessage([location.href]);
  watchFetches((addresses) => channel.postMessage(addresses));
}
