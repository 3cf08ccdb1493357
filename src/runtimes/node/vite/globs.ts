// Writes out `import.meta.glob`. Every line keeps its number.
import { parseExpressionAt } from 'acorn';
import picomatch from 'picomatch';
import { folderOf, resolvePath } from '../modules/paths.ts';
import { valueOf } from './literals.ts';

const CALL = /\bimport\.meta\.glob\s*(<[^(]*>)?\s*(?=\()/g;
const IN_COMMENT = /(^\s*\*|(^|\s)\/\/).*$/;

interface GlobOptions {
  eager?: boolean;
  import?: string;
  query?: string;
  as?: string;
}

export interface GlobPlaces {
  root: string;
  /** Every file of the project, by absolute path. */
  paths(): readonly string[];
  withAliases(pattern: string): string;
}

function relativeTo(folder: string, path: string): string {
  if (path.startsWith(`${folder}/`)) return `.${path.slice(folder.length)}`;
  return `../${relativeTo(folderOf(folder), path).replace(/^\.\//, '')}`;
}

function matchesOf(patterns: string[], importer: string, places: GlobPlaces): { key: string; path: string }[] {
  const absolute = (pattern: string): string => {
    const aliased = places.withAliases(pattern);
    if (aliased.startsWith('**') || aliased.startsWith(`${places.root}/`)) return aliased;
    return aliased.startsWith('/') ? places.root + aliased : resolvePath(folderOf(importer), aliased);
  };
  const wanted = patterns.filter((each) => !each.startsWith('!'));
  const ignore = patterns.flatMap((each) => (each.startsWith('!') ? absolute(each.slice(1)) : []));
  const matches = picomatch(wanted.map(absolute), { ignore });
  const isRelative = wanted.every((each) => each.startsWith('.'));
  return places
    .paths()
    .filter((path) => path !== importer && matches(path))
    .sort()
    .map((path) => ({ path, key: isRelative ? relativeTo(folderOf(importer), path) : path.slice(places.root.length) }));
}

export function expandGlobs(source: string, importer: string, places: GlobPlaces): string {
  const imports: string[] = [];
  let text = source;
  for (const { 0: head, index } of [...source.matchAll(CALL)].reverse()) {
    if (IN_COMMENT.test(source.slice(source.lastIndexOf('\n', index) + 1, index))) continue;
    // Only the brackets are parsed, since TypeScript may follow them.
    const start = index + head.length;
    const end = start + (/^\((?:(["'`]).*?\1|[^)])*\)/s.exec(source.slice(start))?.[0].length ?? 0);
    const given = valueOf(parseExpressionAt(`[${source.slice(start + 1, end - 1)}]`, 0, { ecmaVersion: 'latest' }));
    const [patterns, options = {}] = given as [string | string[], GlobOptions?];
    const query = (options.query ?? options.as ?? '').replace(/^(?=\w)/, '?');
    const member = options.import ?? (options.as && 'default');
    const picked = member ? `[${JSON.stringify(member)}]` : '';
    const entries = matchesOf([patterns].flat(), importer, places).map(({ key, path }) => {
      const [specifier, name] = [JSON.stringify(path + query), `$glob${imports.length}`];
      if (options.eager) imports.push(`import * as ${name} from ${specifier};`);
      const value = options.eager ? name + picked : `() => import(${specifier}).then((all) => all${picked})`;
      return `${JSON.stringify(key)}: ${value}`;
    });
    const breaks = source.slice(index, end).replaceAll(/[^\n]/g, '');
    text = `${text.slice(0, index)}Object.assign({${entries.join()}})${breaks}${text.slice(end)}`;
  }
  return imports.join('') + text;
}
