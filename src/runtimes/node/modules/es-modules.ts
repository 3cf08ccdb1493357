import { commonJsNames } from './commonjs-names.ts';
import type { CommonJs } from './commonjs.ts';
import { nodeError, placed } from './errors.ts';
import { Evaluation } from './evaluation.ts';
import { attributesIn, checkImportable } from './import-rules.ts';
import type { ModuleHost } from './host.ts';
import { createNamespace } from './namespace.ts';
import { COMMONJS_NAMES } from './parse.ts';
import { extensionOf, folderOf, urlOf } from './paths.ts';
import { ForeignRecord, SourceRecord, type ModuleRecord } from './records.ts';
import type { Resolver } from './resolver.ts';
import { bodyOf, type Sources } from './sources.ts';
import { Unsupported } from './unsupported.ts';

/** Node says why such a name is missing, when a module fails to load for it. */
function explainCommonJsName(error: unknown): unknown {
  if (!(error instanceof ReferenceError)) return error;
  const { message } = error;
  const name = COMMONJS_NAMES.find((candidate) => message === `${candidate} is not defined`);
  if (!name) return error;
  const explained = `${message} in ES module scope${name === 'require' ? ', you can use import instead' : ''}`;
  return Object.assign(error, { stack: error.stack?.replace(message, explained), message: explained });
}

/** Loads, links and runs graphs of ES modules. */
export class EsModules {
  readonly #records = new Map<string, ModuleRecord>();
  readonly #evaluation = new Evaluation();
  readonly #required = new Map<ModuleRecord, object>();
  #mainUrl: string | undefined;

  constructor(
    private readonly host: ModuleHost,
    private readonly resolver: Resolver,
    private readonly sources: Sources,
    private readonly commonJs: CommonJs,
  ) {}

  async runMain(path: string): Promise<void> {
    this.#mainUrl = urlOf(path);
    await this.import(this.#mainUrl, path);
  }

  async import(specifier: unknown, parent: string, options?: unknown): Promise<object> {
    try {
      // Only the start keeps the process alive: a top-level await that never settles does not.
      const { record, running } = await this.host.keepAlive(this.#start(String(specifier), parent, options));
      await running;
      return record.namespace;
    } catch (error) {
      throw explainCommonJsName(error);
    }
  }

  require(path: string): unknown {
    const record = this.#recordAt(path, urlOf(path));
    const graph = this.#link(record);
    if (graph.some(({ awaits }) => awaits)) {
      const message = 'require() cannot be used on an ESM graph with top-level await. Use import() instead.';
      throw nodeError('ERR_REQUIRE_ASYNC_MODULE', message);
    }
    if (graph.some((member) => this.#evaluation.isRunning(member) || this.#importsLoadingScript(member)))
      throw nodeError('ERR_REQUIRE_CYCLE_MODULE', `Cannot require() ES Module ${path} in a cycle.`);
    void this.#evaluation.run(record);

    const getters = record.exportedGetters();
    const chosen = getters.get('module.exports');
    if (chosen) return chosen();
    if (!getters.has('default') || getters.has('__esModule')) return record.namespace;
    const marked = this.#required.get(record) ?? createNamespace(getters.set('__esModule', () => true));
    this.#required.set(record, marked);
    return marked;
  }

  #importsLoadingScript(record: ModuleRecord): boolean {
    return record instanceof ForeignRecord && record.kind === 'commonjs' && this.commonJs.isLoading(record.path);
  }

  async #start(
    specifier: string,
    parent: string,
    options: unknown,
  ): Promise<{ record: ModuleRecord; running: unknown }> {
    const attributes = attributesIn(options);
    // The importer finishes first, even if it is what is being imported.
    await Promise.resolve();
    const record = this.#request(specifier, parent, attributes);
    for (const member of this.#link(record)) if (member instanceof SourceRecord && member.awaits) await member.ready;
    const running = this.#evaluation.run(record);
    // It may fail before `import` gets to await it.
    running?.catch(() => undefined);
    return { record, running };
  }

  /** Gives all that `root` reaches. Nothing has run if it throws. */
  #link(root: ModuleRecord): ModuleRecord[] {
    const graph = new Set<ModuleRecord>();
    const unlinked: SourceRecord[] = [];
    const visit = (record: ModuleRecord): void => {
      if (graph.has(record)) return;
      graph.add(record);
      const needsLinking = record instanceof SourceRecord && !record.isLinked;
      if (needsLinking) record.dependencies = this.#dependenciesOf(record);
      record.dependencies.forEach(visit);
      if (needsLinking) unlinked.push(record);
    };
    visit(root);
    for (const record of unlinked) record.instantiate();
    for (const record of unlinked) record.bindImports();
    for (const record of unlinked) record.isLinked = true;
    return [...graph];
  }

  #dependenciesOf({ path, compiled }: SourceRecord): ModuleRecord[] {
    return compiled.requests.map((request) => {
      try {
        return this.#request(request.specifier, path, request.attributes);
      } catch (error) {
        // A syntax error has its own place, in the other file.
        throw error instanceof Error && !(error instanceof SyntaxError) ? placed(error, path, request) : error;
      }
    });
  }

  #request(specifier: string, parent: string, attributes: Record<string, string>): ModuleRecord {
    const found = this.resolver.resolve(specifier, parent, 'import');
    if (found.kind === 'unavailable') throw new Unsupported(found.reason);
    checkImportable(found, attributes);
    if (found.kind === 'file') return this.#recordAt(found.path, found.url);
    return this.#once(`node:${found.name}`, () => {
      const exports = this.host.builtin(found.name);
      const record = new ForeignRecord('builtin', found.name, Object.keys(exports), () => exports);
      void this.#evaluation.run(record);
      return record;
    });
  }

  #once(url: string, create: () => ModuleRecord): ModuleRecord {
    const record = this.#records.get(url) ?? create();
    this.#records.set(url, record);
    return record;
  }

  #recordAt(path: string, url: string): ModuleRecord {
    return this.#once(url, () => {
      if (extensionOf(path) === '.json') {
        const value = url === urlOf(path) ? this.commonJs.load(path) : this.sources.json(path);
        return new ForeignRecord('json', path, [], () => value);
      }
      const compiled = this.sources.code(path);
      if (compiled.format === 'commonjs') {
        const { names } = commonJsNames(path, (file) => this.#scriptAt(file), this.resolver);
        return new ForeignRecord('commonjs', path, names, () => this.commonJs.load(path));
      }
      return new SourceRecord(path, compiled, {
        import: (specifier, options) => this.import(specifier, path, options),
        meta: Object.assign(Object.create(null) as object, {
          dirname: folderOf(path),
          filename: path,
          main: url === this.#mainUrl,
          resolve: (specifier: unknown) => this.#urlFor(String(specifier), path),
          url,
        }),
      });
    });
  }

  #scriptAt(path: string): string {
    const compiled = this.sources.code(path);
    return compiled.format === 'commonjs' ? bodyOf(compiled) : '';
  }

  /** `import.meta.resolve`, which does not mind a missing file. */
  #urlFor(specifier: string, parent: string): string {
    if (URL.canParse(specifier)) return new URL(specifier).href;
    try {
      const found = this.resolver.resolve(specifier, parent, 'import');
      if (found.kind === 'unavailable') throw new Unsupported(found.reason);
      return found.kind === 'file' ? found.url : `node:${found.name}`;
    } catch (error) {
      if (error instanceof Error && 'url' in error) return String(error.url);
      throw error;
    }
  }
}
