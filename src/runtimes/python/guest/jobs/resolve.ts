import { fetchThrough } from '../../../sandbox/fetch-bridge.ts';
import type { Notify } from '../../../sandbox/serve-jobs.ts';
import { awaitMain, readFile } from '../python.ts';

export interface ResolveInput {
  requirements: string[];
  index: string;
  /** Name to version. These count as installed. */
  bundled: Record<string, string>;
  /** Those of them that may not give way to another version. */
  fixed: string[];
  network: MessagePort;
}

export const resolverJobs = {
  async resolve({ network, ...input }: ResolveInput, notify: Notify): Promise<unknown> {
    globalThis.fetch = fetchThrough(network);
    return { found: await awaitMain('resolve', input, notify), archive: readFile('/tmp/packages.zip') };
  },
};
