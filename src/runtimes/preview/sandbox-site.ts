import { base64 } from '@scure/base';
import pLimit from 'p-limit';
import { z } from 'zod';
import { JobAborted, type Sandbox } from '../sandbox/sandbox.ts';
import { textOfNotice } from '../sandbox/output-buffer.ts';
import { SiteStopped, type Site, type SiteRequest, type SiteResponse } from '../../run/site.ts';

const REQUEST_SECONDS = 30;
const PULSE_MS = 1000;
/** Between two looks at a response that is not ready. */
const PAUSE_MS = 10;

const response = z.object({ status: z.int(), headers: z.array(z.tuple([z.string(), z.string()])), body: z.string() });
const answer = z.union([response, z.object({ pending: z.int() })]);
const started = z.object({ name: z.string(), openApi: z.string().optional(), port: z.int().optional() });
const written = z.array(z.tuple([z.string(), z.instanceof(Uint8Array).nullable()]));

/** Starts the app in a sandbox, which the site then owns. It is ended with the site, unless there is a `release` to take it back. */
export async function openSandboxSite(
  sandbox: Sandbox,
  input: object,
  log: (text: string) => void,
  { pulseMs = PULSE_MS, release }: { pulseMs?: number; release?: () => void } = {},
): Promise<Site> {
  const options = {
    seconds: REQUEST_SECONDS,
    onNotice: (text: unknown): void => log(textOfNotice(text).replaceAll('/project/', '')),
  };
  const about = started.parse(await sandbox.run('serve', input, options));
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

  const ask = (job: string, input: object): Promise<SiteResponse | { pending: number }> =>
    inTurn(() =>
      unlessStopped(async () => {
        const given = answer.parse(await sandbox.run(job, input, options));
        return 'pending' in given ? given : { ...given, body: new Uint8Array(base64.decode(given.body)) };
      }),
    );

  /** A response that is waiting, perhaps for another request, gives up its turn. */
  async function request({ method, url, headers, body }: SiteRequest): Promise<SiteResponse> {
    let given = await ask('request', { method, url, headers, body: base64.encode(body) });
    while ('pending' in given) {
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
      given = await ask('resume', given);
    }
    return given;
  }

  // An app can print, or crash, between requests, and is heard only during a job.
  const pulse = setInterval(() => {
    if (inTurn.activeCount === 0)
      inTurn(() => unlessStopped(() => sandbox.run('pulse', null, options))).catch(() => undefined);
  }, pulseMs);

  return {
    ...about,
    start: '/',
    stopped: stopped.promise,
    request,
    data: () =>
      inTurn(() => unlessStopped(async () => new Map(written.parse(await sandbox.run('data', null, options))))),
    close() {
      clearInterval(pulse);
      failure ??= new SiteStopped('The app was closed.');
      // A job that is under way may never end.
      if (!release || inTurn.activeCount > 0) sandbox.end();
      release?.();
    },
  };
}
