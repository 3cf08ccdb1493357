import type { DownloadProgress } from '../../runtimes/downloads.ts';

/** What is being fetched behind the current screen. */
class Loading {
  download = $state.raw<(DownloadProgress & { what: string }) | null>(null);
  /** The requirement being installed from the package index. */
  installing = $state<string | null>(null);
  /** The runtime that is starting. */
  starting = $state<string | null>(null);
  isLoadingEditor = $state(false);
}

export const loading = new Loading();
