import type { CookieJar } from './cookie-jar.ts';
import {
  headerOf,
  SITE_ORIGIN,
  type HeaderList,
  type Site,
  type SiteRequest,
  type SiteResponse,
} from '../../run/site.ts';

const MAX_REDIRECTS = 20;
const REDIRECTS = [301, 302, 303, 307, 308];

export interface Fetched extends SiteResponse {
  /** Where the redirects ended. */
  url: string;
}

/** The path and query of an address on the site, or null. Apps also spell their own address with a port. */
export function pathOnSite(address: string, base: string): string | null {
  if (!URL.canParse(address, SITE_ORIGIN + base)) return null;
  const { protocol, hostname, pathname, search } = new URL(address, SITE_ORIGIN + base);
  return protocol.startsWith('http') && ['localhost', '127.0.0.1'].includes(hostname) ? pathname + search : null;
}

/** What a browser does between a page and its server: cookies and redirects. */
export class SiteClient {
  constructor(
    private readonly site: Site,
    private readonly cookies: CookieJar,
    private readonly log: (line: string) => void,
  ) {}

  async fetch(first: SiteRequest): Promise<Fetched> {
    let request = first;
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      const cookie = this.cookies.headerFor(request.url, 'server');
      const own: HeaderList = [
        ['host', new URL(SITE_ORIGIN).host],
        ...(cookie ? [['cookie', cookie] as [string, string]] : []),
      ];
      const response = await this.site.request({ ...request, headers: [...request.headers, ...own] });
      this.log(`${request.method} ${request.url} ${response.status}\n`);
      const isCookie = ([name]: [string, string]): boolean => name.toLowerCase() === 'set-cookie';
      for (const [, value] of response.headers.filter(isCookie)) this.cookies.store(value, request.url, 'server');

      const location = headerOf(response, 'location');
      if (!location || !REDIRECTS.includes(response.status))
        return { ...response, headers: response.headers.filter((header) => !isCookie(header)), url: request.url };
      const url = pathOnSite(location, request.url);
      if (url === null) throw new Error(`The app redirects to ${location}. The preview cannot leave the app.`);
      const keepsMethod = response.status > 303;
      const headers = request.headers.filter(([name]) => keepsMethod || name.toLowerCase() !== 'content-type');
      request = keepsMethod ? { ...request, url } : { method: 'GET', url, headers, body: new Uint8Array() };
    }
    throw new Error(`${first.url} redirects more than ${MAX_REDIRECTS} times.`);
  }
}
