import type { DownloadProgress } from '../../runtimes/downloads.ts';

/** What is being fetched behind the current screen. */
class Loading {
  download = $state.raw<DownloadProgress | null>(null);
  /** The requirement being installed from the package index. */
  installing = $state<string | null>(null);
  isStartingPython = $state(false);
  isLoadingEditor = $state(false);
}

export const loading = new Loading();
