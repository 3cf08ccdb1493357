import { fetchThrough } from '../../../sandbox/fetch-bridge.ts';
import type { Notify } from '../../../sandbox/serve-jobs.ts';
import { awaitMain, readFile } from '../python.ts';

export interface ResolveInput {
  /** Each requirement, with the file that declares it. */
  lines: [string, string][];
  index: string;
  /** Where to look for Pyodide's distribution, instead of its own host. */
  mirror: string | null;
  /** The bundled packages that may not give way to another version. */
  fixed: string[];
  network: MessagePort;
}

export const resolverJobs = {
  resolve({ network, ...input }: ResolveInput, notify: Notify): Promise<unknown> {
    globalThis.fetch = fetchThrough(network);
    return awaitMain('resolve', input, notify);
  },

  async pack(release: object, notify: Notify): Promise<unknown> {
    const facts = (await awaitMain('resolve:pack', release, notify)) as object;
    return 'reason' in facts ? facts : { ...facts, archive: readFile('/tmp/package.zip') };
  },
};
