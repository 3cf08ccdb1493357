import intersects from 'semver/ranges/intersects';
import validRange from 'semver/ranges/valid';
import type { ProjectFiles } from '../../../run/runtime.ts';
import type { Downloads } from '../../downloads.ts';
import { textOf } from '../../../util/text-of.ts';
import { CATALOGUE, downloadArchive } from '../archives.ts';
import { choose } from '../catalogue.ts';
import { readManifest } from '../manifest.ts';
import { isTypeScript } from '../modules/paths.ts';
import { needsOf, type Supplies } from '../packages.ts';
import { dependenciesOf } from '../workspaces.ts';
import type { LintInput, TypeSupplies } from './jobs.ts';

const READ_BY_LINT = /(\.([cm]?[jt]s|json|html?|ejs)|(^|\/)[^./]+)$/;

async function downloadTypes(dependencies: Record<string, string>, downloads: Downloads): Promise<TypeSupplies> {
  const chosen = Object.entries(dependencies).flatMap(([name, range]) => {
    if (!choose(CATALOGUE.packages, name, range)) return [];
    const separate = `@types/${name}`;
    return (
      choose(CATALOGUE.types, name, range) ?? choose(CATALOGUE.types, separate, dependencies[separate] ?? range) ?? []
    );
  });
  const names = ['types-platform', ...chosen.map(({ archive }) => archive)];
  const [compiler, declarations] = await Promise.all([
    downloadArchive(downloads, 'compiler'),
    Promise.all(names.map(async (name): Promise<[string, Blob]> => [name, await downloadArchive(downloads, name)])),
  ]);
  const range = validRange(dependencies.typescript ?? '5');
  return { compiler, declarations, isStrictByDefault: range === null || intersects(range, '>=6') };
}

/** What a package.json in a subfolder declares is installed apart from the project, so nothing is known of it. */
function declaredInSubfolders(files: ProjectFiles): Supplies['declared'] {
  const names = [...files].flatMap(([path, content]) => {
    const isNested = path.endsWith('/package.json') && !path.includes('node_modules/');
    return Object.keys((isNested ? readManifest(new Map([['package.json', content]])) : null)?.dependencies ?? {});
  });
  return Object.fromEntries(names.map((name) => [name, null]));
}

/** Downloads what these files need, and no more. `linked` packages can be imported without being declared. */
export async function lintInputFor(
  files: ProjectFiles,
  downloads: Downloads,
  linked: readonly string[] = [],
): Promise<LintInput> {
  const manifest = readManifest(files);
  const [{ supplies }, types] = await Promise.all([
    needsOf(files, downloads),
    [...files.keys()].some(isTypeScript) ? downloadTypes(dependenciesOf(files), downloads) : null,
  ]);
  const texts = new Map([...files].map(([path, content]) => [path, READ_BY_LINT.test(path) ? textOf(content) : '']));
  const declared = {
    ...declaredInSubfolders(files),
    ...Object.fromEntries(linked.map((name) => [name, null])),
    ...supplies.declared,
  };
  return { files: texts, manifest, supplies: { ...supplies, declared }, types };
}
