import type { Notify } from '../../../sandbox/serve-jobs.ts';
import type { TestInput } from '../../jobs.ts';
import { callPrinting, enterProject } from '../python.ts';

export interface ServeInput extends TestInput {
  /** The files that may hold the app, likeliest first. A script starts a server itself, and so does Django's. */
  entries: { path: string; kind: 'module' | 'script' | 'django' }[];
}

const step =
  (name: string) =>
  (input: object | null, notify: Notify): Promise<unknown> =>
    callPrinting('serve', { ...input, step: name }, notify);

export const serverJobs = {
  async serve({ files, entries }: ServeInput, notify: Notify): Promise<unknown> {
    await enterProject(files);
    return step('load')({ entries }, notify);
  },
  request: step('request'),
  resume: step('resume'),
  pulse: step('pulse'),
};
