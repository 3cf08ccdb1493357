// A built project, served as Vite's dev server would serve it.
import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import type { SourcePlace } from '../../../run/browsing.ts';
import { filesBelow } from '../../../run/paths.ts';
import type { ProjectFiles } from '../../../run/runtime.ts';
import { headerOf, type Site, type SiteRequest, type SiteResponse } from '../../../run/site.ts';
import { textOf } from '../../../util/text-of.ts';
import { PREPARED_HEADER } from '../../preview/messages.ts';
import { answer, fileAnswer, fileNameIn } from '../../preview/static-site.ts';
import { PROJECT } from '../modules/paths.ts';
import { VENDOR_SCRIPT } from './jobs.ts';
import type { BuiltProject } from './vite-tools.ts';

const VITE_PORT = 5173;
const VITE_ORIGIN = `http://localhost:${VITE_PORT}`;

/** Such a server is meant to send the built pages itself, and then needs no proxy. */
const servesPages = (files: ProjectFiles): boolean =>
  [...files].some(([path, content]) => /\.[cm]?[jt]s$/.test(path) && /\.static\(.*(dist|build)/.test(textOf(content)));

const filesIn = (files: ProjectFiles, folder: string): ProjectFiles =>
  filesBelow(files, folder.slice(PROJECT.length + 1));

/** What a static host needs. Many send 404.html, or follow _redirects, for an address that only the app's router knows. */
export function staticFiles(files: ProjectFiles, { files: built, config }: BuiltProject): ProjectFiles {
  const fallbacks: ProjectFiles = new Map([
    ['404.html', built.get('index.html') ?? ''],
    ['_redirects', `/* ${config.base}index.html 200\n`],
  ]);
  return new Map([...fallbacks, ...filesIn(files, config.publicDir), ...built]);
}

/** `api` is the project's own server, which the site then owns. */
export function viteSite(files: ProjectFiles, { files: built, config }: BuiltProject, api: Site | null): Site {
  const { base, proxy } = config;
  const [published, own] = [filesIn(files, config.publicDir), filesIn(files, config.root)];
  const listening = api ? `the project’s server listens on port ${api.port ?? ''}` : 'the project has no server';
  const maps = new Map<string, TraceMap>();
  const nameOf = (url: string): string => fileNameIn(url.startsWith(base) ? url.slice(base.length - 1) : url);

  function fileFor(name: string): SiteResponse | null {
    const content = built.get(name) ?? published.get(name) ?? (/(^|\/)\./.test(name) ? undefined : own.get(name));
    const response = content === undefined ? null : fileAnswer(name, content);
    if (name.endsWith(VENDOR_SCRIPT)) response?.headers.push([PREPARED_HEADER, '1']);
    return response;
  }

  function forward(
    request: SiteRequest,
    { prefix, rewritten, port }: (typeof proxy)[number],
  ): Promise<SiteResponse> | SiteResponse {
    if (api?.port === port)
      return api.request({ ...request, url: (rewritten + request.url.slice(prefix.length)).replace(/^\/*/, '/') });
    // A server that is no part of the project may well be there when it is really used.
    return answer(
      api && port !== null ? 502 : 404,
      'text/plain',
      `Vite sends ${prefix} to ${port === null ? 'another host' : `port ${port}`}, and ${listening}.`,
    );
  }

  /** The page names the server's own port, and so another origin than Vite's. */
  async function acrossOrigins(server: Site, asked: SiteRequest): Promise<SiteResponse> {
    if (asked.port !== server.port)
      return answer(502, 'text/plain', `The page asks port ${asked.port ?? ''}, and ${listening}.`);
    const response = await server.request({ ...asked, headers: [...asked.headers, ['origin', VITE_ORIGIN]] });
    return headerOf(response, 'access-control-allow-origin')
      ? response
      : answer(502, 'text/plain', `A browser refuses this answer: port ${asked.port ?? ''} sends no CORS header.`);
  }

  async function request(asked: SiteRequest): Promise<SiteResponse> {
    if (api && asked.port !== undefined && asked.port !== VITE_PORT) return acrossOrigins(api, asked);
    const name = nameOf(asked.url);
    const rule = proxy.find(({ prefix }) => asked.url.startsWith(prefix));
    if (rule) return forward(asked, rule);
    const file =
      asked.method === 'GET' && [name, `${name}.html`, name.replace(/\/?$/, '/index.html')].map(fileFor).find(Boolean);
    if (file) return file;
    const home = asked.method === 'GET' && headerOf(asked, 'accept')?.includes('text/html') && fileFor('index.html');
    if (home) return home;
    if (api && servesPages(files)) return api.request(asked);
    return answer(404, 'text/plain', `The project has no ${name}${api ? ', and Vite’s proxy does not cover it' : ''}.`);
  }

  function placeOf(url: string, line: number, column: number): SourcePlace | null | undefined {
    const name = `${nameOf(url)}.map`;
    const text = built.get(name);
    if (typeof text !== 'string') return name.endsWith(`${VENDOR_SCRIPT}.map`) ? null : undefined;
    const map = maps.get(name) ?? new TraceMap(text, '/out/assets/');
    maps.set(name, map);
    const found = originalPositionFor(map, { line, column });
    const path = found.source?.replace(/\?.*/, '');
    return path?.startsWith(`${PROJECT}/`) ? { path: path.slice(PROJECT.length + 1), line: found.line ?? 1 } : null;
  }

  const apiPort = proxy.find(({ port }) => port !== null)?.port ?? api?.port;
  return {
    name: api ? `index.html and ${api.name}` : 'index.html',
    start: base,
    servers: [
      ...(api?.servers ?? []).map(({ command }) => ({ command, port: apiPort })),
      { command: 'npx vite --port $PORT --strictPort' },
    ],
    stopped: api?.stopped,
    data: api?.data,
    request,
    placeOf,
    close: () => api?.close(),
  };
}
