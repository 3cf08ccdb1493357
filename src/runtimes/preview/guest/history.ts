// A frame with no origin has no address and no history, which a router needs. These stand in for them.
import type { Bridge } from './bridge.ts';
import { AS_LOCATION } from './prepare-script.ts';

const PARTS = ['href', 'origin', 'protocol', 'host', 'hostname', 'port', 'pathname', 'search', 'hash'] as const;

export interface Addresses {
  /** As a link does. */
  visit(address: string): void;
}

/** `load` asks for another document. */
export function provideHistory(bridge: Bridge, load: (address: string, replaces: boolean) => void): Addresses {
  const entries = [{ url: new URL(bridge.shown.origin + bridge.url + bridge.shown.hash), state: null as unknown }];
  let at = 0;
  const current = (): (typeof entries)[number] => entries[at] as (typeof entries)[number];

  function moveTo(index: number): void {
    at = index;
    const { pathname, search, hash, href } = current().url;
    bridge.url = pathname + search;
    document.querySelector('base')?.setAttribute('href', href);
    bridge.send({ type: 'address', url: bridge.url + hash, depth: at });
  }

  function put(state: unknown, url: URL, replaces: boolean): void {
    entries.splice(replaces ? at : at + 1, replaces ? 1 : Infinity, { url, state: structuredClone(state) });
    moveTo(replaces ? at : at + 1);
  }

  function announce(before: URL): void {
    const { url, state } = current();
    dispatchEvent(new PopStateEvent('popstate', { state }));
    if (url.hash === before.hash) return;
    // The frame's own fragment scrolls, and styles `:target`.
    location.replace(`about:srcdoc${url.hash || '#'}`);
    dispatchEvent(new HashChangeEvent('hashchange', { oldURL: before.href, newURL: url.href }));
  }

  function visit(address: string, replaces = false): void {
    const [before, url] = [current().url, new URL(address, current().url)];
    const withoutHash = ({ href }: URL): string => href.replace(/#.*/s, '');
    if (!url.href.includes('#') || withoutHash(url) !== withoutHash(before)) {
      load(url.href, replaces);
      return;
    }
    put(null, url, replaces || url.href === before.href);
    bridge.later(() => announce(before));
  }

  function go(steps = 0): void {
    const before = current().url;
    if (steps === 0) load(before.href, true);
    else if (at + steps < 0) bridge.send({ type: 'back' });
    else if (at + steps < entries.length)
      bridge.later(() => {
        moveTo(at + steps);
        announce(before);
      });
  }

  const changing = (replaces: boolean) => (state: unknown, _: string, address?: string | URL | null) => {
    const url = new URL(address ?? current().url, current().url);
    if (url.origin !== bridge.shown.origin)
      throw new DOMException(`${url.href} is not of this origin.`, 'SecurityError');
    put(state, url, replaces);
  };
  Object.assign(history, {
    pushState: changing(false),
    replaceState: changing(true),
    go,
    back: () => go(-1),
    forward: () => go(1),
  });
  Object.defineProperties(history, { state: { get: () => current().state }, length: { get: () => entries.length } });

  const own = {
    assign: (address: string) => visit(address),
    replace: (address: string) => visit(address, true),
    reload: () => go(0),
    toString: () => current().url.href,
  };
  for (const part of PARTS)
    Object.defineProperty(own, part, {
      enumerable: true,
      get: () => current().url[part],
      set: (value: string) =>
        visit(
          part === 'href'
            ? value
            : part === 'hash'
              ? value.replace(/^#?/, '#')
              : Object.assign(new URL(current().url), { [part]: value }).href,
        ),
    });
  Object.defineProperty(window, AS_LOCATION, { value: (value: unknown) => (value === location ? own : value) });
  Object.defineProperty(document, 'URL', { get: own.toString });
  for (const type of ['popstate', 'hashchange'])
    addEventListener(type, (event) => event.isTrusted && event.stopImmediatePropagation(), true);
  addEventListener('DOMContentLoaded', () => bridge.shown.hash && location.replace(`about:srcdoc${bridge.shown.hash}`));
  return { visit };
}
