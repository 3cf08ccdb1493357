// The members of a graph of ES modules.
import { explainFailure, findBorrowed, findExport, withStarSources, type Binding, type Exporter } from './bindings.ts';
import type { CompiledModule, Getter, ModuleContext } from './compile.ts';
import { placed } from './errors.ts';
import { evaluateOnce } from './evaluate.ts';
import type { Evaluable } from './evaluation.ts';
import type { Borrowed } from './module-shape.ts';
import { createNamespace } from './namespace.ts';

type Body = Generator<void, void> | AsyncGenerator<void, void>;

export abstract class ModuleRecord implements Exporter<ModuleRecord>, Evaluable {
  dependencies: ModuleRecord[] = [];
  ownExports: ReadonlyMap<string, string> = new Map();
  reexports: ReadonlyMap<string, Borrowed> = new Map();
  stars: readonly number[] = [];
  awaits = false;
  protected readonly variables = new Map<string, Getter>();
  #namespace: object | undefined;

  abstract execute(): unknown;

  get namespace(): object {
    return (this.#namespace ??= createNamespace(this.exportedGetters()));
  }

  exportedGetters(): Map<string, Getter> {
    const getters = new Map<string, Getter>();
    for (const { ownExports, reexports } of withStarSources<ModuleRecord>(this))
      for (const name of [...ownExports.keys(), ...reexports.keys()]) {
        const found = findExport<ModuleRecord>(this, name);
        if (typeof found === 'object') getters.set(name, ModuleRecord.getterOf(found));
      }
    return getters;
  }

  protected static getterOf({ module, variable }: Binding<ModuleRecord>): Getter {
    return (variable === null ? null : module.variables.get(variable)) ?? (() => module.namespace);
  }
}

/** CommonJS, JSON or a built-in module, as an ES module sees it. */
export class ForeignRecord extends ModuleRecord {
  readonly #values = new Map<string, Getter>();

  constructor(
    readonly kind: 'commonjs' | 'json' | 'builtin',
    readonly path: string,
    private readonly names: Iterable<string>,
    private readonly load: () => unknown,
  ) {
    super();
    this.ownExports = new Map([...names, 'default'].map((name) => [name, name]));
    for (const name of this.ownExports.keys()) this.variables.set(name, () => this.#values.get(name)?.());
  }

  /** Named exports are copies, so replacing `fs.readFile` later does not change an imported `readFile`. */
  execute(): void {
    const exports = this.load();
    const holder = Object(exports) as Record<string, unknown>;
    for (const name of this.names) {
      const descriptor = Object.getOwnPropertyDescriptor(holder, name);
      if (!descriptor) continue;
      let copy: { value: unknown } | undefined;
      const read = (): unknown => (copy ??= { value: holder[name] }).value;
      try {
        // A built-in module's getters load code, or refuse what is not supported.
        if (this.kind !== 'builtin' || 'value' in descriptor) read();
        this.#values.set(name, read);
      } catch {
        // Node too leaves the export undefined when its getter throws.
      }
    }
    this.#values.set('default', () => exports);
  }
}

function refuseAssignment(): never {
  throw new TypeError('Assignment to constant variable.');
}

export class SourceRecord extends ModuleRecord {
  /** Settles when the body can be resumed without delay. */
  ready: unknown;
  isLinked = false;
  readonly #imports = Object.create(null) as object;
  #body: Body | undefined;

  constructor(
    readonly path: string,
    readonly compiled: CompiledModule,
    private readonly context: Omit<ModuleContext, 'expose'>,
  ) {
    super();
    this.ownExports = new Map(compiled.ownExports);
    this.reexports = new Map(compiled.reexports);
    this.stars = compiled.stars;
    this.awaits = compiled.awaits;
  }

  /** Creates the module's variables, and runs none of its code. */
  instantiate(): void {
    if (this.#body) return;
    const expose: ModuleContext['expose'] = (getters, unnamed) => {
      getters.forEach((getter, index) => this.variables.set(this.compiled.ownExports[index]?.[1] ?? '', getter));
      if (unnamed) Object.defineProperty(unnamed, 'name', { value: 'default' });
    };
    const create = evaluateOnce(this.compiled.code, this.path) as (context: ModuleContext, imports: object) => Body;
    this.#body = create({ ...this.context, expose }, this.#imports);
    this.ready = this.#body.next();
  }

  /** Every module that it reaches must have been instantiated. */
  bindImports(): void {
    for (const [local, borrowed] of this.compiled.imports) {
      const get = ModuleRecord.getterOf(this.#find(borrowed));
      Object.defineProperty(this.#imports, local, { get, set: refuseAssignment, configurable: true });
    }
    for (const borrowed of this.reexports.values()) this.#find(borrowed);
  }

  execute(): unknown {
    return this.#body?.next();
  }

  #find(borrowed: Borrowed): Binding<ModuleRecord> {
    const found = findBorrowed<ModuleRecord>(this, borrowed);
    if (typeof found === 'object') return found;
    const specifier = this.compiled.requests[borrowed.request]?.specifier ?? '';
    const source = this.dependencies[borrowed.request];
    const name = String(borrowed.name);
    const message =
      source instanceof ForeignRecord && source.kind === 'commonjs'
        ? explainCommonJsFailure(specifier, name)
        : explainFailure(found, specifier, name);
    throw placed(new SyntaxError(message), this.path, borrowed);
  }
}

export function explainCommonJsFailure(specifier: string, name: string): string {
  return (
    `Named export '${name}' not found. The requested module '${specifier}' is a CommonJS module, which may not ` +
    'support all module.exports as named exports.\nCommonJS modules can always be imported via the default export.'
  );
}
