// Answers Vitest's module runner, in the place of the Vite server that it would ask.
import { Buffer } from 'node:buffer';
import { sha1 } from '@noble/hashes/legacy.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { CompiledModule, Getter, ModuleContext } from '../../../modules/compile.ts';
import { nodeError } from '../../../modules/errors.ts';
import type { ModuleLoader } from '../../../modules/loader.ts';
import { isInPackages, urlOf } from '../../../modules/paths.ts';
import { packageNameIn } from '../../../modules/resolver.ts';
import { Unsupported } from '../../../modules/unsupported.ts';
import { ASSET, STYLE } from '../../../vite/assets.ts';
import { expandGlobs } from '../../../vite/globs.ts';
import type { Transformed, TransformInput } from '../../../vite/jobs.ts';
import { ViteResolver, type Found } from '../../../vite/resolver.ts';
import { emitOptions } from '../../../vite/tsconfig.ts';
import type { VitestJob } from '../../jobs.ts';

const CONDITIONS = ['import', 'node', 'development'];
/** Kept apart from its prefix, or tools would take the template for this file's own map. */
const MAP_COMMENT = 'sourceMappingURL';
const LINK = Symbol.for('tabwright.link');
const WRAPPER_ARGUMENTS = ['exports__', 'import__', 'dynamic_import__', 'import_meta__', 'exportAll__'].map(
  (name) => `__vite_ssr_${name}`,
);
const MAX_INLINED_SVG = 4096;
const LITERAL_IMPORT = /\$module\$*\.import\(\s*"([^"\\]+)"\s*[,)]/g;

type Namespace = Record<string, unknown>;
type Body = (context: ModuleContext, imports: object) => Generator<void> | AsyncGenerator<void>;
type Import = (url: string) => Promise<Namespace>;

const idOf = ({ path, query }: Found & { kind: 'file' }): string => path + query;

export class ModuleServer {
  readonly #resolver: ViteResolver;
  readonly #tsconfig: string;
  readonly #modules = new Map<string, CompiledModule>();
  readonly #waiting = new Map<number, (answer: Transformed) => void>();
  #asked = 0;

  constructor(
    private readonly loader: ModuleLoader,
    private readonly job: VitestJob,
    declared: Record<string, string | null>,
  ) {
    this.#resolver = new ViteResolver(loader.disk, job.config, declared);
    this.#tsconfig = emitOptions(loader.disk);
    job.port.onmessage = ({ data }: MessageEvent<{ id: number; answer: Transformed }>) =>
      this.#waiting.get(data.id)?.(data.answer);
    Object.defineProperty(globalThis, LINK, { value: this.#link.bind(this) });
  }

  #find(specifier: string, importer = `${this.job.config.root}/index.html`): Found {
    return this.#resolver.resolve(
      specifier.replace(/^file:\/\/(.*)/, (_, path: string) => decodeURI(path)),
      importer,
      CONDITIONS,
    );
  }

  /** Vitest knows its own modules and Node's by name. */
  #urlOf(specifier: string, importer: string): string {
    const found = /^@?vitest(\/|$)/.test(specifier) ? null : this.#find(specifier, importer);
    if (found?.kind === 'builtin') return specifier.replace(/^(node:)?/, 'node:');
    return found?.kind === 'file' ? idOf(found) : specifier;
  }

  resolve(specifier: string, importer?: string): { id: string; url: string; file: string } | null {
    const found = this.#find(specifier, importer);
    if (found.kind === 'builtin')
      return { id: specifier, file: specifier, url: specifier.replace(/^(node:)?/, 'node:') };
    return found.kind === 'file' ? { id: idOf(found), url: idOf(found), file: found.path } : null;
  }

  async fetch(url: string, importer: string | undefined, environment: string): Promise<object> {
    const found = this.#find(url, importer);
    if (found.kind === 'unavailable')
      throw new Unsupported(`The package ${packageNameIn(url)} is not in this runtime.`);
    if (found.kind !== 'file') throw nodeError('ERR_LOAD_URL', `Failed to load url ${url}`);
    const { path } = found;
    const standIn = this.#standInFor(found);
    if (standIn === null && isInPackages(path)) return { externalize: urlOf(path), type: 'module' };
    const places = {
      root: this.job.config.root,
      paths: () => [...this.job.disk.keys()],
      withAliases: (each: string) => this.#resolver.withAliases(each),
    };
    const text = standIn ?? expandGlobs(this.loader.disk.read(path), path, places);
    const answer = await this.#transform({
      path: standIn === null ? path : `${path}.js`,
      text,
      tsconfig: this.#tsconfig,
    });
    if ('error' in answer) throw placedError(SyntaxError, answer.error, path, answer.line);
    const { compiled, map } = answer;
    // For a browser, Vite finds every import before any code runs, so not even a mock can stand for a missing file.
    const specifiers = [
      ...compiled.requests.map(({ specifier }) => specifier),
      ...Array.from(compiled.code.matchAll(LITERAL_IMPORT), ([, each = '']) => each),
    ];
    const missing =
      environment === 'client' &&
      specifiers.find((each) => !each.startsWith('vitest') && this.#find(each, path).kind === 'missing');
    if (missing) {
      const line = text.slice(0, Math.max(0, text.indexOf(missing))).split('\n').length;
      throw placedError(
        Error,
        `Failed to resolve import "${missing}" from "${path}". Does the file exist?`,
        path,
        line,
      );
    }
    const id = idOf(found);
    this.#modules.set(id, compiled);
    const head = `await globalThis[Symbol.for('${LINK.description ?? ''}')](${JSON.stringify(id)}, ${WRAPPER_ARGUMENTS.join()},`;
    const mapped = `//# ${MAP_COMMENT}=data:application/json;base64,${Buffer.from(map).toString('base64')}`;
    return { id, url: id, file: path, invalidate: false, code: `${head}\n${compiled.code});\n${mapped}\n` };
  }

  /** The module that stands for a file that is no code, or null. */
  #standInFor({ path, query }: Found & { kind: 'file' }): string | null {
    const { disk } = this.loader;
    const relative = path.slice(this.job.config.root.length);
    const exporting = (value: string): string => `export default ${JSON.stringify(value)};`;
    if (/\braw\b/.test(query)) return exporting(disk.read(path));
    if (/\.(vue|svelte|mdx)$/.test(path) || /\b(react|worker)\b/.test(query))
      throw new Unsupported(`${relative.slice(1)}${query} needs a Vite plugin, and none runs in this runtime.`);
    if (ASSET.test(path) || /\burl\b/.test(query)) {
      const svg = path.endsWith('.svg') && !isInPackages(path) ? disk.read(path) : '';
      const isInlined = svg !== '' && svg.length < MAX_INLINED_SVG && !query.includes('no-inline');
      return exporting(isInlined ? `data:image/svg+xml,${encodeURIComponent(svg.trim())}` : relative);
    }
    if (!STYLE.test(path)) return null;
    const isModule = /\.module\.\w+$/.test(path);
    const hash = bytesToHex(sha1(utf8ToBytes(relative.slice(1)))).slice(0, 6);
    const names = `export default new Proxy(Object.create(null), { get: (_, name) => \`_\${String(name)}_${hash}\` });`;
    if (this.job.config.test.css !== true) return isModule ? names : exporting('');
    const css = isModule
      ? disk.read(path).replaceAll(/\.(-?[a-z_][\w-]*)(?=[^{}]*\{)/gi, `._$1_${hash}`)
      : disk.read(path);
    const added = `globalThis.document?.head.append(Object.assign(document.createElement('style'), { textContent: ${JSON.stringify(css)} }));`;
    return query.includes('inline') ? exporting(css) : added + (isModule ? names : '');
  }

  #transform(input: TransformInput): Promise<Transformed> {
    const id = ++this.#asked;
    this.job.port.postMessage({ id, input });
    return new Promise((resolve) => this.#waiting.set(id, resolve));
  }

  /** Runs a compiled module as Vite's own transform would: its exports first, then each import in turn, then its body. */
  async #link(
    id: string,
    exports: object,
    load: Import,
    loadLater: Import,
    meta: object,
    exportAll: (from: object) => void,
    body: Body,
  ): Promise<void> {
    const { requests, imports, ownExports, reexports, stars } = this.#modules.get(id) as CompiledModule;
    const [path = id] = id.split('?');
    const loaded: Namespace[] = [];
    const define = (owner: object, name: string, get: Getter): unknown =>
      Object.defineProperty(owner, name, { get, enumerable: true, configurable: true });
    const borrow =
      ({ request, name }: { request: number; name: string | null }): Getter =>
      () =>
        name === null ? loaded[request] : loaded[request]?.[name];
    const scope = {};
    for (const [local, borrowed] of imports) define(scope, local, borrow(borrowed));
    for (const [name, borrowed] of reexports) define(exports, name, borrow(borrowed));
    const context: ModuleContext = {
      meta,
      import: (specifier) => loadLater(this.#urlOf(String(specifier), path)),
      expose(getters, unnamed) {
        for (const [index, [name]] of ownExports.entries()) define(exports, name, orUndefined(getters[index]));
        if (unnamed) Object.defineProperty(unnamed, 'name', { value: 'default' });
      },
    };
    const running = body(context, scope);
    await running.next();
    for (const [index, { specifier }] of requests.entries()) {
      const module = (loaded[index] = await load(this.#urlOf(specifier, path)));
      if (stars.includes(index)) exportAll(module);
    }
    await running.next();
  }
}

/** In a cycle, Vite gives undefined for an export that is not set yet. */
const orUndefined =
  (get: Getter | undefined): Getter =>
  () => {
    try {
      return get?.();
    } catch {
      return undefined;
    }
  };

function placedError(Kind: ErrorConstructor, message: string, path: string, line: number): Error {
  return Object.assign(new Kind(message), { stack: `${Kind.name}: ${message}\n    at ${path}:${line}:1` });
}
