// setup.py, as far as it can be read without running it: lists and dictionaries, and names and sums of those.
import { linesIn, type Manifest } from './manifest.ts';

const TOKEN =
  /#.*|\\\r?\n|[a-z]{0,2}("""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|\w+|[=!<>]=|\S|\n/gi;
const MAX_LENGTH = 200_000;

/** A token, or a bracket followed by what it holds. */
type Item = string | Item[];

function itemsIn(source: string): Item[] {
  const open: Item[][] = [[]];
  for (const [token] of source.matchAll(TOKEN)) {
    if (/^[#\\]/.test(token) || (token === '\n' && open.length > 1)) continue;
    if ('([{'.includes(token)) {
      const inner = [token];
      open.at(-1)?.push(inner);
      open.push(inner);
    } else if (!')]}'.includes(token)) open.at(-1)?.push(token);
    else if (open.length > 1) open.pop();
  }
  return open[0] ?? [];
}

function split(items: readonly Item[], separator: string): Item[][] {
  const parts: Item[][] = [[]];
  for (const item of items) {
    if (item === separator) parts.push([]);
    else parts.at(-1)?.push(item);
  }
  return parts;
}

function stringOf(item: Item | undefined): string | undefined {
  const text = typeof item === 'string' ? /^[ur]?("""|'''|"|')([^]*)\1$/i.exec(item)?.[2] : undefined;
  return text?.replaceAll(/\\(["'])/g, '$1');
}

/** The `key=value` of a call, or the `"key": value` of a dictionary. */
function pairsIn(bracket: readonly Item[]): [string, Item[]][] {
  return split(bracket.slice(1), ',').flatMap(([key, sign, ...value]): [string, Item[]][] =>
    typeof key === 'string' && (sign === '=' || sign === ':') ? [[stringOf(key) ?? key, value]] : [],
  );
}

export function readSetupScript(source: string): Manifest {
  if (source.length > MAX_LENGTH) throw new Error(`it is longer than ${MAX_LENGTH.toLocaleString('en')} characters`);
  const items = itemsIn(source);
  const values = new Map<string, string[]>();
  const tables = new Map<string, Map<string, string[]>>();

  function listOf(expression: readonly Item[]): string[] {
    const lines = split(expression, '+').flatMap((term) => {
      const [first, second] = term[0] === '*' ? term.slice(1) : term;
      const text = stringOf(first);
      if (text !== undefined && second === undefined) return linesIn(text);
      if (Array.isArray(first) && !first.includes('for')) return split(first.slice(1), ',').flatMap(listOf);
      if (typeof first === 'string' && second === undefined) return values.get(first) ?? [];
      if (typeof first === 'string' && second?.[0] === '[')
        return tables.get(first)?.get(stringOf(second[1]) ?? '') ?? [];
      // Code that names a requirements file most likely reads it.
      return [...JSON.stringify(term).matchAll(/["']([\w./-]+\.(?:txt|in))\\?["']/g)].map(
        ([, path = '']) => `-r ${path}`,
      );
    });
    return [...new Set(lines)];
  }

  function tableOf([first, second]: readonly Item[]): Map<string, string[]> {
    const bracket = first === 'dict' ? second : first;
    if (!Array.isArray(bracket)) return tables.get(bracket ?? '') ?? new Map<string, string[]>();
    return new Map(pairsIn(bracket).map(([key, value]) => [key, listOf(value)]));
  }

  const given = new Map<string, Item[]>();
  for (const statement of split(items, '\n')) {
    const [name, second, third] = statement;
    if (typeof name !== 'string') continue;
    if (second === '=') {
      values.set(name, listOf(statement.slice(2)));
      tables.set(name, tableOf(statement.slice(2)));
    } else if (Array.isArray(second) && third === '=')
      tables.get(name)?.set(stringOf(second[1]) ?? '', listOf(statement.slice(3)));
    // The arguments may be gathered in a dictionary first.
    for (const item of statement)
      if (Array.isArray(item) && (statement.includes('setup') || second === '='))
        for (const [key, value] of pairsIn(item)) given.set(key, value);
  }
  return {
    name: listOf(given.get('name') ?? [])[0],
    main: listOf(given.get('install_requires') ?? []),
    extras: Object.fromEntries(tableOf(given.get('extras_require') ?? [])),
    groups: { test: listOf(given.get('tests_require') ?? []) },
  };
}
