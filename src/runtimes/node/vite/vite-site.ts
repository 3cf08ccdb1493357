// A built project, served as Vite's dev server would serve it.
import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import type { SourcePlace } from '../../../run/browsing.ts';
import { filesBelow } from '../../../run/paths.ts';
import type { ProjectFiles } from '../../../run/runtime.ts';
import { headerOf, type Site, type SiteRequest, type SiteResponse } from '../../../run/site.ts';
import { PREPARED_HEADER } from '../../preview/messages.ts';
import { answer, fileAnswer, fileNameIn } from '../../preview/static-site.ts';
import { PROJECT } from '../modules/paths.ts';
import { VENDOR_SCRIPT } from './jobs.ts';
import type { BuiltProject } from './vite-tools.ts';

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
    const why = api ? `the project’s server listens on port ${api.port ?? ''}` : 'the project has no server';
    // A server that is no part of the project may well be there when it is really used.
    return answer(
      api && port !== null ? 502 : 404,
      'text/plain',
      `Vite sends ${prefix} to ${port === null ? 'another host' : `port ${port}`}, and ${why}.`,
    );
  }

  async function request(asked: SiteRequest): Promise<SiteResponse> {
    const name = nameOf(asked.url);
    const rule = proxy.find(({ prefix }) => asked.url.startsWith(prefix));
    if (rule) return forward(asked, rule);
    const file =
      asked.method === 'GET' && [name, `${name}.html`, name.replace(/\/?$/, '/index.html')].map(fileFor).find(Boolean);
    if (file) return file;
    const home = asked.method === 'GET' && headerOf(asked, 'accept')?.includes('text/html') && fileFor('index.html');
    return home || (api?.request(asked) ?? answer(404, 'text/plain', `The project has no ${name}.`));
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
