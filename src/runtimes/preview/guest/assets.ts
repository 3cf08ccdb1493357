// A document cannot load its own assets, so each is fetched from the site and swapped for a blob.
import { parse } from 'es-module-lexer/js';
import { PREPARED_HEADER } from '../messages.ts';
import type { Bridge } from './bridge.ts';
import type { Scripts } from './scripts.ts';

const MAX_IMPORT_DEPTH = 8;
const IN_CSS = /@import\s+(['"])(.*?)\1|url\(\s*(['"]?)(.*?)\3\s*\)/g;
export const LOADERS =
  'img[src], source[src], video[src], audio[src], input[src], script[src], link[rel~=stylesheet][href]';

const blobOf = (text: string, type: string): string => URL.createObjectURL(new Blob([text], { type }));

export class Assets {
  /** For the import map: each module's address to its blob. The map lets modules import each other in circles. */
  readonly modules: Record<string, string> = {};

  constructor(
    private readonly bridge: Bridge,
    private readonly scripts: Scripts,
  ) {}

  /** Points an element at a blob, if it names something on the site. */
  async localise(element: Element): Promise<void> {
    const attribute = element.tagName === 'LINK' ? 'href' : 'src';
    const address = element.getAttribute(attribute) ?? '';
    const path = this.bridge.pathOf(address);
    if (path === null || address === '') return;
    const blob = await (element.matches('script[type=module]')
      ? this.#module(path)
      : element.matches('script')
        ? this.#script(path)
        : this.#file(path, 0));
    if (blob && element.getAttribute(attribute) === address) element.setAttribute(attribute, blob);
  }

  async css(text: string, base: string, depth = 0): Promise<string> {
    const swaps = [...text.matchAll(IN_CSS)].map(async ([whole, , imported, , address = imported ?? '']) => {
      const path = address.startsWith('#') || depth > MAX_IMPORT_DEPTH ? null : this.bridge.pathOf(address, base);
      const blob = path && (await this.#file(path, depth + 1));
      return blob ? `${imported ? '@import ' : ''}url("${blob}")` : whole;
    });
    const swapped = await Promise.all(swaps);
    return text.replaceAll(IN_CSS, () => swapped.shift() ?? '');
  }

  /** Spells a module's imports in full, since nothing is relative to a blob, and fetches them. */
  async script(source: string, base: string): Promise<string> {
    let imports: ReturnType<typeof parse>[0];
    try {
      [imports] = parse(source);
    } catch {
      // The browser reports the syntax error better.
      return source;
    }
    let text = source;
    for (const { specifier: name, start, end, type } of imports.toReversed()) {
      const path = name && /^[./]/.test(name) ? this.bridge.pathOf(name, base) : null;
      if (path === null) continue;
      await this.#module(path);
      const address = this.bridge.shown.origin + path;
      text = text.slice(0, start) + (type === 'dynamic' ? JSON.stringify(address) : address) + text.slice(end);
    }
    return text;
  }

  async #get(path: string): Promise<Response | null> {
    const response = await this.bridge.fetchAsset(path).catch(() => null);
    if (response?.ok) return response;
    // The page lays it at the line that names the file.
    const frames = [{ url: '', line: 1, column: 0, lines: ['', path.replaceAll(/\?.*|.*\//g, ''), ''] }];
    if (response && response.status < 500)
      this.bridge.problem('asset', `${path} cannot be loaded (${response.status}).`, { frames });
    return null;
  }

  async #script(path: string): Promise<string | null> {
    const response = await this.#get(path);
    return (
      response &&
      this.scripts.blobOf(await response.text(), path, { isPrepared: response.headers.has(PREPARED_HEADER) })
    );
  }

  async #file(path: string, depth: number): Promise<string | null> {
    const response = await this.#get(path);
    const isCss = response?.headers.get('content-type')?.includes('css');
    if (response && isCss) return blobOf(await this.css(await response.text(), path, depth), 'text/css');
    return response && URL.createObjectURL(await response.blob());
  }

  async #module(path: string): Promise<string | null> {
    const address = this.bridge.shown.origin + path;
    if (!(address in this.modules)) {
      this.modules[address] = address;
      const response = await this.#get(path);
      const written = await response?.text();
      if (written !== undefined)
        this.modules[address] = this.scripts.blobOf(await this.script(written, path), path, { written });
    }
    return blobOf(`import ${JSON.stringify(address)};`, 'text/javascript');
  }
}
