import type { Notify } from '../../../sandbox/serve-jobs.ts';
import type { TestInput } from '../../jobs.ts';
import { callPrinting, enterProject } from '../python.ts';

export interface ServeInput extends TestInput {
  /** The files that may hold the app, likeliest first. A script starts a server itself. */
  entries: { path: string; isScript: boolean }[];
}

export const serverJobs = {
  async serve({ files, entries }: ServeInput, notify: Notify): Promise<unknown> {
    await enterProject(files);
    return callPrinting('serve', { entries }, notify);
  },

  request: (request: object, notify: Notify): Promise<unknown> => callPrinting('serve', request, notify),
};
