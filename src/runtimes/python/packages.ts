// Which of the bundled packages a project needs.
import { satisfies, validRange } from '@renovatebot/pep440';
import type { ProjectFiles } from '../../run/runtime.ts';
import { textOf } from '../../util/text-of.ts';
import type { Requirement } from './requirements.ts';

export type Catalogue = Record<string, { version: string; modules: string[]; requires: string[]; bytes: number }>;

/** Scripts and doctests can have any name, so small files of every kind are searched for imports. */
const MAX_SCANNED_LENGTH = 100_000;

/** Modules of the standard library that need a package for their data. */
const IMPLIED = new Map([['zoneinfo', 'tzdata']]);

/** An import statement, or a name at the start of a string, as in `import_module("jwt")` or `patch("requests.get")`. */
const IMPORTS = /\bfrom[ \t]+(\w+)[\w.]*[ \t]+import\b|\bimport[ \t]+([\w.,\t ]+)/g;
const QUOTED = /(?:['"]|-m )(\w+)(?=['". ])/g;

export function withDependencies(catalogue: Catalogue, names: Iterable<string>): string[] {
  const found = new Set([...names].filter((name) => Object.hasOwn(catalogue, name)));
  for (const name of found) for (const required of catalogue[name]?.requires ?? []) found.add(required);
  return [...found].filter((name) => Object.hasOwn(catalogue, name));
}

/** The packages that the code may import. One too many costs milliseconds; one too few, a verdict. */
export function packagesImported(catalogue: Catalogue, files: ProjectFiles): string[] {
  const owners = new Map(IMPLIED);
  for (const [name, { modules }] of Object.entries(catalogue)) for (const module of modules) owners.set(module, name);
  const found = new Set<string>();
  for (const [path, content] of files) {
    const isPython = path.endsWith('.py');
    if (!isPython && content.length > MAX_SCANNED_LENGTH) continue;
    const text = textOf(content);
    if (/\bTZ\b/.test(text)) found.add('tzdata');
    for (const [, module, list] of [...text.matchAll(IMPORTS), ...(isPython ? text.matchAll(QUOTED) : [])])
      for (const word of (module ?? list ?? '').split(/\W+/)) if (owners.has(word)) found.add(owners.get(word) ?? '');
  }
  return [...found];
}

/** For another system or an older Python, so that pip would pass over it here. */
const FOR_ELSEWHERE =
  /;.*(python_(full_)?version\s*(<|==\s*['"](2|3\.(\d|1[0-3]))\b)|==\s*['"](win32|Windows|nt|darwin|Darwin)['"])/;

type Versions = Record<string, { version: string }>;

const rangeIn = (line: string): string => /^[^;]*?([<>=!~][^;)]*)/.exec(line)?.[1]?.trim() ?? '';

/** Without extras, a marker or a mistake, so that it can be judged with no resolver. */
export function isPlain({ line }: Requirement): boolean {
  return /^[\w.-]+\s*$/.test(line) || (/^[\w.-]+\s*[<>=!~][^[;()]*$/.test(line) && validRange(rangeIn(line)));
}

export function isBundledAsAsked(catalogue: Catalogue, requirement: Requirement): boolean {
  return Object.hasOwn(catalogue, requirement.name) && isPlain(requirement) && !rulesOut(catalogue, requirement);
}

/** With its extras and marker, but for any version. */
export function unpinned(requirement: Requirement): Requirement {
  return { ...requirement, line: requirement.line.replace(/^([\w.-]+(?:\s*\[[^\]]*\])?)[^;]*/, '$1') };
}

/** Whether a requirement does not allow the version that its package has here. */
export function rulesOut(catalogue: Versions, { name, line }: Requirement): boolean {
  const range = rangeIn(line);
  const version = Object.hasOwn(catalogue, name) ? catalogue[name]?.version : undefined;
  return !!range && !!version && !FOR_ELSEWHERE.test(line) && validRange(range) && !satisfies(version, range);
}

/** One note for the pins that these versions override. */
export function pinNotes(catalogue: Versions, requirements: readonly Requirement[]): string[] {
  const overridden = requirements.filter((each) => rulesOut(catalogue, each));
  const used = [...new Set(overridden.map(({ name }) => `${name} ${catalogue[name]?.version ?? ''}`))];
  return used.length > 0 ? [`The checks use ${used.join(', ')}, not the pinned versions.`] : [];
}
