import { base64 } from '@scure/base';
import pLimit from 'p-limit';
import { z } from 'zod';
import { JobAborted, type Sandbox } from '../sandbox/sandbox.ts';
import { textOfNotice } from '../sandbox/output-buffer.ts';
import { SiteStopped, type Site, type SiteResponse } from '../../run/site.ts';

const REQUEST_SECONDS = 30;
const PULSE_MS = 1000;

const response = z.object({ status: z.int(), headers: z.array(z.tuple([z.string(), z.string()])), body: z.string() });

/** Starts the app in a sandbox, which the site then owns. */
export async function openSandboxSite(sandbox: Sandbox, input: object, log: (text: string) => void): Promise<Site> {
  const options = {
    seconds: REQUEST_SECONDS,
    onNotice: (text: unknown): void => log(textOfNotice(text).replaceAll('/project/', '')),
  };
  const name = z.string().parse(await sandbox.run('serve', input, options));
  // The app has one thread, so requests take turns.
  const inTurn = pLimit(1);
  let failure: Error | null = null;

  const stopped = Promise.withResolvers<string>();

  async function unlessStopped<Result>(work: () => Promise<Result>): Promise<Result> {
    if (failure) throw failure;
    try {
      return await work();
    } catch (error) {
      const cause = error instanceof JobAborted ? error.message : 'It gave an answer that is not HTTP';
      failure = new SiteStopped(`The app has stopped. ${cause}.`);
      clearInterval(pulse);
      stopped.resolve(failure.message);
      throw failure;
    }
  }

  async function ask(request: object): Promise<SiteResponse> {
    const { body, ...head } = response.parse(await sandbox.run('request', request, options));
    return { ...head, body: new Uint8Array(base64.decode(body)) };
  }

  // An app can print, or crash, between requests, and is heard only during a job.
  const pulse = setInterval(() => {
    if (inTurn.activeCount === 0)
      inTurn(() => unlessStopped(() => sandbox.run('pulse', null, options))).catch(() => undefined);
  }, PULSE_MS);

  return {
    name,
    start: '/',
    stopped: stopped.promise,
    request: ({ body, ...head }) => inTurn(() => unlessStopped(() => ask({ ...head, body: base64.encode(body) }))),
    close() {
      clearInterval(pulse);
      sandbox.end();
    },
  };
}
