import { base64 } from '@scure/base';
import pLimit from 'p-limit';
import { z } from 'zod';
import { JobAborted, type Sandbox } from '../sandbox/sandbox.ts';
import { textOfNotice } from '../sandbox/output-buffer.ts';
import { SiteStopped, type Site, type SiteResponse } from '../../run/site.ts';

const REQUEST_SECONDS = 30;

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

  async function ask(request: object): Promise<SiteResponse> {
    if (failure) throw failure;
    try {
      const { body, ...head } = response.parse(await sandbox.run('request', request, options));
      return { ...head, body: new Uint8Array(base64.decode(body)) };
    } catch (error) {
      const cause = error instanceof JobAborted ? error.message : 'It gave an answer that is not HTTP';
      throw (failure = new SiteStopped(`The app has stopped. ${cause}.`));
    }
  }

  return {
    name,
    start: '/',
    request: ({ body, ...head }) => inTurn(ask, { ...head, body: base64.encode(body) }),
    close: () => sandbox.end(),
  };
}
