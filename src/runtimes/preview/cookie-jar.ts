import { parseSetCookie } from 'set-cookie-parser';
import type { Cookie } from '../../run/site.ts';

const MAX_COOKIES = 200;

/** The cookies of one site. There is only one host, so domains play no part. */
export class CookieJar {
  readonly #cookies: Map<string, Cookie>;

  constructor(
    entries: [string, Cookie][] = [],
    private readonly onChange?: () => void,
  ) {
    this.#cookies = new Map(entries);
  }

  get entries(): [string, Cookie][] {
    return [...this.#cookies];
  }

  store(header: string, url: string, by: 'server' | 'script'): void {
    for (const { name, value, path: given, maxAge, expires, httpOnly = false } of parseSetCookie(header, {
      decodeValues: false,
      split: false,
    })) {
      const path = given?.startsWith('/') ? given : url.replace(/\?.*/, '').replace(/\/[^/]*$/, '') || '/';
      const id = `${name} ${path}`;
      if (by === 'script' && (httpOnly || this.#cookies.get(id)?.httpOnly)) continue;
      const until = maxAge === undefined ? (expires?.getTime() ?? Infinity) : Date.now() + maxAge * 1000;
      if (until <= Date.now()) this.#cookies.delete(id);
      else if (this.#cookies.has(id) || this.#cookies.size < MAX_COOKIES)
        this.#cookies.set(id, { pair: `${name}=${value}`, path, expires: until, httpOnly });
    }
    this.onChange?.();
  }

  headerFor(url: string, reader: 'server' | 'script'): string {
    const within = `${url.replace(/[?#].*/, '')}/`;
    return [...this.#cookies.values()]
      .filter(
        ({ path, expires, httpOnly }) =>
          within.startsWith(path.replace(/\/?$/, '/')) &&
          !(expires <= Date.now()) &&
          (reader === 'server' || !httpOnly),
      )
      .sort((a, b) => b.path.length - a.path.length)
      .map(({ pair }) => pair)
      .join('; ');
  }
}
