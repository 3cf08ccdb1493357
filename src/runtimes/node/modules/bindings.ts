// Follows an exported name to the module that holds its value: ResolveExport and GetExportedNames in the standard.
import type { Borrowed } from './module-shape.ts';

export interface Exporter<Self> {
  /** One for each of the module's requests. */
  dependencies: Self[];
  /** Each exported name that it holds itself, and the variable behind it. */
  ownExports: Pick<ReadonlyMap<string, string>, 'get'>;
  reexports: ReadonlyMap<string, Borrowed>;
  stars: readonly number[];
}

export interface Binding<Module> {
  module: Module;
  /** Null for the module's namespace. */
  variable: string | null;
}

type Found<Module> = Binding<Module> | 'missing' | 'ambiguous';

export function findBorrowed<Module extends Exporter<Module>>(
  importer: Module,
  { request, name }: Borrowed,
  asked: [Module, string][] = [],
): Found<Module> {
  const module = importer.dependencies[request];
  if (!module) return 'missing';
  return name === null ? { module, variable: null } : findExport(module, name, asked);
}

export function findExport<Module extends Exporter<Module>>(
  module: Module,
  name: string,
  asked: [Module, string][] = [],
): Found<Module> {
  const variable = module.ownExports.get(name);
  if (variable !== undefined) return { module, variable };
  if (asked.some(([earlier, earlierName]) => earlier === module && earlierName === name)) return 'missing';
  asked.push([module, name]);
  const borrowed = module.reexports.get(name);
  if (borrowed) return findBorrowed(module, borrowed, asked);
  if (name === 'default') return 'missing';

  let found: Binding<Module> | undefined;
  for (const source of starSources(module)) {
    const candidate = findExport(source, name, asked);
    if (candidate === 'missing') continue;
    if (candidate === 'ambiguous') return candidate;
    if (found && (found.module !== candidate.module || found.variable !== candidate.variable)) return 'ambiguous';
    found = candidate;
  }
  return found ?? 'missing';
}

function starSources<Module extends Exporter<Module>>(module: Module): Module[] {
  return module.stars.flatMap((request) => module.dependencies[request] ?? []);
}

/** The module, and all whose names reach it through `export *`. */
export function withStarSources<Module extends Exporter<Module>>(module: Module): Module[] {
  const modules = new Set([module]);
  for (const member of modules) for (const source of starSources(member)) modules.add(source);
  return [...modules];
}

/** In V8's words. */
export function explainFailure(failure: 'missing' | 'ambiguous', specifier: string, name: string): string {
  return failure === 'missing'
    ? `The requested module '${specifier}' does not provide an export named '${name}'`
    : `The requested module '${specifier}' contains conflicting star exports for name '${name}'`;
}
