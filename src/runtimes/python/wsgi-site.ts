import { base64 } from '@scure/base';
import { z } from 'zod';
import type { ProjectFiles } from '../../run/runtime.ts';
import type { Site, SiteResponse } from '../preview/site.ts';
import { JobAborted, type Sandbox } from '../sandbox/sandbox.ts';
import { textOf } from '../text-of.ts';
import type { ServeInput } from './jobs.ts';

const REQUEST_SECONDS = 30;
const USUAL_NAMES = ['wsgi.py', 'app.py', 'main.py', 'run.py', 'server.py', 'application.py', '__init__.py'];
const TEST_FILE = /(^|\/)(tests?\/|test_|conftest\.py$)|_test\.py$/;
const MAKES_APP = /\bFlask\(|\b(create|make)_app\(|\bstart_response\b|^application\s*=/m;
const STARTS_SERVER = /__main__[^]*(\.run\(|\bmake_server\(|\brun_simple\()/;

const response = z.object({ status: z.int(), headers: z.array(z.tuple([z.string(), z.string()])), body: z.string() });

/** The files that may hold a WSGI app. One that starts the server knows best how the app is set up. */
export function wsgiEntries(files: ProjectFiles): ServeInput['entries'] {
  const sources = [...files]
    .filter(([path]) => path.endsWith('.py') && !TEST_FILE.test(path))
    .map(([path, content]) => ({ path, text: textOf(content) }));
  if (!sources.some(({ text }) => MAKES_APP.test(text))) return [];
  const entries = sources
    .map(({ path, text }) => ({
      path,
      text,
      isScript:
        STARTS_SERVER.test(text.slice(Math.max(0, text.lastIndexOf('__main__')))) &&
        /\bapp(lication)?\b|_app\(/.test(text),
    }))
    .filter(({ text, isScript }) => isScript || MAKES_APP.test(text));
  const rank = ({ path, isScript }: ServeInput['entries'][number]): number => {
    const usual = USUAL_NAMES.indexOf(path.slice(path.lastIndexOf('/') + 1));
    return (usual < 0 ? 1000 : usual) + (isScript ? 0 : 100) + 10 * path.split('/').length;
  };
  return entries.map(({ path, isScript }) => ({ path, isScript })).sort((a, b) => rank(a) - rank(b));
}

/** Starts the app in a sandbox, which the site then owns. */
export async function openWsgiSite(sandbox: Sandbox, input: ServeInput, log: (text: string) => void): Promise<Site> {
  const options = {
    seconds: REQUEST_SECONDS,
    onNotice: (text: unknown): void => log(String(text).replaceAll('/project/', '')),
  };
  const name = z.string().parse(await sandbox.run('serve', input, options));
  let latest: Promise<unknown> = Promise.resolve();
  let failure: Error | null = null;

  async function ask(request: object): Promise<SiteResponse> {
    if (failure) throw failure;
    try {
      const { body, ...head } = response.parse(await sandbox.run('request', request, options));
      return { ...head, body: new Uint8Array(base64.decode(body)) };
    } catch (error) {
      const cause = error instanceof JobAborted ? error.message : 'It gave an answer that is not HTTP';
      throw (failure = new Error(`The app has stopped. ${cause}.`));
    }
  }

  return {
    name,
    start: '/',
    // The app has one thread, so requests take turns.
    request({ body, ...head }) {
      const answer = latest.then(() => ask({ ...head, body: base64.encode(body) }));
      latest = answer.catch(() => undefined);
      return answer;
    },
    close: () => sandbox.end(),
  };
}
