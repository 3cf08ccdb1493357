import mime from 'mime/lite';
import { quote } from 'shell-quote';
import type { ProjectFiles } from '../../run/runtime.ts';
import type { Site, SiteResponse } from '../../run/site.ts';

export function answer(status: number, type: string, content: string | Uint8Array): SiteResponse {
  const body = typeof content === 'string' ? new TextEncoder().encode(content) : new Uint8Array(content);
  return { status, headers: [['content-type', type]], body };
}

export const fileAnswer = (name: string, content: string | Uint8Array): SiteResponse =>
  answer(200, mime.getType(name) ?? 'text/plain', content);

/** The path that an address asks for, decoded and without its first slash. */
export function fileNameIn(url: string): string {
  const [address = ''] = url.split('?');
  return new URLSearchParams(`path=${address.replaceAll(/[+&]/g, encodeURIComponent)}`).get('path')?.slice(1) ?? '';
}

/** Serves the folder of the project's topmost index.html, or of its first page. Null if it has no page. */
export function staticSite(files: ProjectFiles): Site | null {
  const rank = (path: string): number => path.split('/').length + (/(^|\/)index\.html$/i.test(path) ? 0 : 100);
  const [page] = [...files.keys()].filter((path) => /\.html?$/i.test(path)).sort((a, b) => rank(a) - rank(b));
  if (page === undefined) return null;
  const root = page.replace(/[^/]*$/, '');

  function respond(url: string): SiteResponse {
    const [address = ''] = url.split('?');
    const name = fileNameIn(url);
    const wanted = name.replace(/(^|\/)$/, '$1index.html');
    const content = files.get(root + wanted) ?? files.get(wanted);
    if (content !== undefined) return fileAnswer(wanted, content);
    if (files.has(`${root}${name}/index.html`))
      return { ...answer(301, 'text/plain', ''), headers: [['location', `${address}/`]] };
    return answer(404, 'text/plain', `The project has no ${root}${wanted}.`);
  }

  return {
    name: page,
    servers: [{ command: `${quote(['npx', 'http-server', root || '.'])} -p $PORT` }],
    start: `/${page.slice(root.length).replace(/^index\.html$/, '')}`,
    request: ({ url }) => Promise.resolve(respond(url)),
    close: () => undefined,
  };
}
