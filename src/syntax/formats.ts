// Whether a file is what its name says that it is. Each parser is loaded when it is first wanted.
import type { LintError } from '../run/check.ts';
import { messageOf } from '../util/message-of.ts';
import { pageProblem } from './pages.ts';
import { attempt, lineAt, type Problem } from './problem.ts';
import { scriptProblem } from './scripts.ts';

type Parse = (text: string, path: string) => Promise<Problem | null> | Problem | null;

/** Their readers allow comments and a last comma. */
const RELAXED_JSON =
  /\.json[c5]$|(^|\/)(\.(vscode|devcontainer)\/.*|[jt]sconfig[^/]*|\.eslintrc|\.babelrc|\.?devcontainer|deno|biome|typedoc|tslint|pyrightconfig)\.json$/i;

function json(text: string): Problem | null {
  try {
    JSON.parse(text);
    return null;
  } catch (error) {
    const message = messageOf(error);
    const offset = /at position (\d+)/.exec(message)?.[1];
    // Without a position, the message quotes the text around the fault.
    const quoted = /^Unexpected token '.+?', \.{0,3}"([^]*)"\.{0,3} is not/.exec(message)?.[1];
    const at = offset ? Number(offset) : quoted ? text.indexOf(quoted) + Math.min(10, quoted.length - 1) : text.length;
    return { line: lineAt(text, at), message: message.replace(/ in JSON at .*|, \.{0,3}"[^]*/, '') };
  }
}

function jsonLines(text: string): Problem | null {
  for (const [index, line] of text.split('\n').entries()) {
    const problem = line.trim() === '' ? null : json(line);
    if (problem) return { ...problem, line: index + 1 };
  }
  return null;
}

const withPrettier =
  (parser: string, plugins: () => Promise<object>[]): Parse =>
  async (text) => {
    const [{ format }, ...loaded] = await Promise.all([import('prettier/standalone'), ...plugins()]);
    return attempt(() => format(text, { parser, plugins: loaded }));
  };

const relaxedJson = withPrettier('json5', () => [import('prettier/plugins/babel'), import('prettier/plugins/estree')]);
const styles = (parser: string): Parse => withPrettier(parser, () => [import('prettier/plugins/postcss')]);

async function yaml(text: string): Promise<Problem | null> {
  const { parseAllDocuments } = await import('yaml');
  const [error] = parseAllDocuments(text, { uniqueKeys: false }).flatMap(({ errors }) => errors);
  return error ? { line: lineAt(text, error.pos[0]), message: error.message.replace(/ at line \d[^]*/, '') } : null;
}

async function toml(text: string): Promise<Problem | null> {
  const { parse } = await import('smol-toml');
  return attempt(() => parse(text, { integersAsBigInt: 'asNeeded' }));
}

async function xml(text: string): Promise<Problem | null> {
  const { parseXml } = await import('@rgrove/parse-xml');
  return attempt(() => parseXml(text, { ignoreUndefinedEntities: true }));
}

/** A template only becomes what its name says once it is rendered. */
function isTemplate(text: string, path: string): boolean {
  if (/\.([jt]sx|[cm]?ts)$/i.test(path)) return false;
  return /\{[%{]|<%/.test(text) && (/(^|\/)templates?\//i.test(path) || /^\s*(\{%|\{\{-)/m.test(text));
}

const FORMATS: [paths: RegExp, name: string, parse: Parse][] = [
  [RELAXED_JSON, 'JSON', relaxedJson],
  [/\.(json|webmanifest|ipynb)$/i, 'JSON', json],
  [/\.(jsonl|ndjson)$/i, 'JSON Lines', jsonLines],
  [/\.ya?ml$/i, 'YAML', yaml],
  [/\.toml$/i, 'TOML', toml],
  [/\.(xml|svg)$/i, 'XML', xml],
  [/\.css$/i, 'CSS', styles('css')],
  [/\.scss$/i, 'SCSS', styles('scss')],
  [/\.less$/i, 'Less', styles('less')],
  [/\.([cm]?js|jsx)$/i, 'JavaScript', scriptProblem],
  [/\.([cm]?ts|tsx)$/i, 'TypeScript', scriptProblem],
];
const PAGE = /\.(html?|jinja2?|j2|njk|ejs)$/i;

export function asLintError(path: string, { line, column = 1, message }: Problem, format: string): LintError {
  const text = `This is not valid ${format}: ${message.slice(0, 300).replace(/\.?$/, '.')}`;
  return { path, line, column, endLine: null, endColumn: null, code: 'format', message: text };
}

/** The first error, since those after it mostly follow from it. Null for a format that has no parser here. */
export async function formatErrors(path: string, text: string): Promise<LintError[] | null> {
  const [, name, parse] = FORMATS.find(([paths]) => paths.test(path)) ?? [];
  const problem = parse ? await parse(text, path) : null;
  if (name && !(problem && isTemplate(text, path))) return problem ? [asLintError(path, problem, name)] : [];
  if (!name && !PAGE.test(path)) return null;
  const found = await pageProblem(text, path);
  // Of another format's template, only the tags could be read.
  return found ? [asLintError(path, found, found.format)] : name ? null : [];
}
