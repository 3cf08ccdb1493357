// Which of the bundled packages a project needs.
import type { ProjectFiles } from '../../run/runtime.ts';

export type Catalogue = Record<string, { version: string; modules: string[]; requires: string[]; bytes: number }>;

export function canonicalName(name: string): string {
  return name.toLowerCase().replaceAll(/[-_.]+/g, '-');
}

export function withDependencies(catalogue: Catalogue, names: Iterable<string>): string[] {
  const found = new Set(names);
  for (const name of found) for (const required of catalogue[name]?.requires ?? []) found.add(required);
  return [...found].filter((name) => Object.hasOwn(catalogue, name));
}

function textOf(content: string | Uint8Array): string {
  return typeof content === 'string' ? content : new TextDecoder().decode(content);
}

/** Scripts and doctests can have any name, so small files of every kind are searched for imports. */
const MAX_SCANNED_LENGTH = 100_000;

/** Modules that the standard library reads its data from. */
const IMPLIED = new Map([['zoneinfo', 'tzdata']]);

/** The packages whose modules are named anywhere in the code. One too many costs milliseconds; one too few, a verdict. */
export function packagesMentioned(catalogue: Catalogue, files: ProjectFiles): string[] {
  const owners = new Map(IMPLIED);
  for (const [name, { modules }] of Object.entries(catalogue)) for (const module of modules) owners.set(module, name);
  const mention = new RegExp(`\\b(?:${[...owners.keys()].join('|')})\\b`, 'g');
  const found = new Set<string>();
  for (const [path, content] of files)
    if (path.endsWith('.py') || content.length < MAX_SCANNED_LENGTH)
      for (const [module] of textOf(content).matchAll(mention)) found.add(owners.get(module) ?? '');
  return [...found];
}

/** One note for the pins in requirements.txt that the bundled versions override. */
export function pinNotes(catalogue: Catalogue, files: ProjectFiles): string[] {
  const pins = textOf(files.get('requirements.txt') ?? '').matchAll(
    /^\uFEFF?[ \t]*([\w.-]+)(?:\[.*?\])?[ \t]*==[ \t]*([\w.]+)/gm,
  );
  const overridden = [...pins].flatMap(([, name = '', pinned]) => {
    const version = Object.hasOwn(catalogue, canonicalName(name)) && catalogue[canonicalName(name)]?.version;
    return version && version !== pinned ? [`${name} ${version}`] : [];
  });
  return overridden.length > 0 ? [`The checks use ${overridden.join(', ')}, not the pins in requirements.txt.`] : [];
}
