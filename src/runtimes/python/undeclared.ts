// The bundled packages that a project can use here, and could not after a clean install.
import type { CheckReport } from '../../run/check.ts';
import type { ProjectFiles } from '../../run/runtime.ts';
import { textOf, utf16Of } from '../../util/text-of.ts';
import { canonicalName } from './manifests/manifest.ts';
import { withDependencies, type Catalogue } from './packages.ts';

const MANIFEST =
  /(^|\/)([^/]*requirements[^/]*\.(txt|in)|requirements\/[^/]+|pyproject\.toml|setup\.(py|cfg)|Pipfile|environment\.ya?ml|tox\.ini)$/i;
/** A name that begins a line, a string or a value. Not every one of these formats can be parsed, as setup.py cannot. */
const NAMED = /(?:^[ \t-]*|['"]|= *)([a-z][\w.-]*)(?=[ \t]*(?:$|[[(<>=!~;@,'"#\\]))/gim;

function listsPackages(path: string, text: string): boolean {
  return !/(\.toml|\.cfg|\.ini)$/i.test(path) || /dependenc|requires|^\[project\]/m.test(text);
}

/** `installed` has the names of those that its requirements bring. */
export function undeclaredIn(
  files: ProjectFiles,
  catalogue: Catalogue,
  used: readonly string[],
  installed: readonly string[],
): CheckReport['undeclared'] {
  const texts = [...files].flatMap(([path, content]) =>
    MANIFEST.test(path) ? [[path, utf16Of(content) ?? textOf(content).replaceAll('\0', '')] as const] : [],
  );
  const named = texts.flatMap(([, text]) =>
    [...text.replaceAll(/(^|\s)#.*/g, '').matchAll(NAMED)].map(([, name = '']) => canonicalName(name)),
  );
  // Whoever runs the tests has the test runner.
  const had = new Set(withDependencies(catalogue, ['pytest', ...installed, ...named]));
  const own = new Set(
    [...files.keys()].flatMap(
      (path) => /([^/]+)(\.py|\/__init__\.py)$/.exec(path.replace('/__init__.py', '.py'))?.[1] ?? [],
    ),
  );
  const modules = used
    .filter((name) => !had.has(name))
    .flatMap((name) =>
      (catalogue[name]?.modules ?? []).flatMap((module) => (own.has(module) ? [] : [[module, name] as const])),
    );
  const manifests = texts.flatMap(([path, text]) => (listsPackages(path, text) ? path : []));
  const rank = (path: string): number => (path === 'requirements.txt' ? 0 : path.length);
  return modules.length > 0
    ? { modules: Object.fromEntries(modules), manifests: manifests.sort((a, b) => rank(a) - rank(b)) }
    : undefined;
}
