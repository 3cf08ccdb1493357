import intersects from 'semver/ranges/intersects';
import validRange from 'semver/ranges/valid';
import type { ProjectFiles } from '../../../run/runtime.ts';
import type { Downloads } from '../../downloads.ts';
import { textOf } from '../../../util/text-of.ts';
import { CATALOGUE, downloadArchive } from '../archives.ts';
import { FOR_VITEST } from '../bundled.ts';
import { choose, isTooling, needsAtLeast, type BundledPackage } from '../catalogue.ts';
import { entryPoints } from '../entry-points.ts';
import { readManifest } from '../manifest.ts';
import { INSTALLED, isTypeScript } from '../modules/paths.ts';
import type { Needs, Supplies } from '../packages.ts';
import type { TestPlan } from '../test-plan.ts';
import { usesVite } from '../vite/uses-vite.ts';
import type { LintInput, TypeSupplies } from './jobs.ts';

const READ_BY_LINT = /(\.([cm]?[jt]s|[jt]sx|json|html?|ejs)|(^|\/)[^./]+)$/;

export interface LintJob {
  files: ProjectFiles;
  needs: Needs;
  plan: TestPlan;
  /** Packages that can be imported without being declared. */
  linked?: readonly string[];
  only?: readonly string[];
}

async function downloadTypes(
  { files, needs }: LintJob,
  isBundled: boolean,
  downloads: Downloads,
): Promise<TypeSupplies> {
  const { dependencies, bundled, installed, supplies } = needs;
  const isExact = isBundled && files.has('tsconfig.json');
  const typesOf = (name: string): BundledPackage | undefined => {
    const [range = '*', separate] = [dependencies[name], `@types/${name}`];
    const isAllowed = !isExact || separate in dependencies;
    const own = choose(CATALOGUE.types, name, range);
    return own ?? (isAllowed ? choose(CATALOGUE.types, separate, dependencies[separate] ?? range) : undefined);
  };
  const tools = isBundled ? ['vite', ...Object.keys(dependencies).filter(isTooling)] : [];
  const here = [...bundled.map(({ name }) => name), ...tools.filter((name) => !name.startsWith('@types/'))];
  const names = ['types-platform', ...new Set(here.flatMap((name) => typesOf(name)?.archive ?? []))];
  const [compiler, declarations] = await Promise.all([
    downloadArchive(downloads, 'compiler'),
    Promise.all(names.map(async (name): Promise<[string, Blob]> => [name, await downloadArchive(downloads, name)])),
  ]);
  const range = validRange(dependencies.typescript ?? '5');
  const untyped = bundled.flatMap(({ name }) =>
    isExact && !typesOf(name) && !(`@types/${name}` in dependencies) ? name : [],
  );
  const isKnown = (name: string): boolean =>
    untyped.includes(name) ||
    (here.includes(name) ? typesOf(name) !== undefined : Boolean(supplies.declared[name]?.startsWith(INSTALLED)));
  return {
    compiler,
    declarations: [...declarations, ...installed.map(({ key, types }): [string, Blob] => [key, types])],
    isVersion6: range === null || intersects(range, '>=6'),
    isVersion7: needsAtLeast(dependencies.typescript, 7),
    bundler: isBundled
      ? {
          isExact,
          lacksNodeTypes:
            isExact &&
            !Object.keys(dependencies).some((name) => /^(@types\/(node|express|supertest|cors)|happy-dom)$/.test(name)),
          untyped,
          unavailable: Object.keys({ ...declaredInSubfolders(files), ...supplies.declared }).filter(
            (name) => !isKnown(name.replace('@types/', '')),
          ),
        }
      : null,
  };
}

/** What a package.json in a subfolder declares is installed apart from the project, so nothing is known of it. */
function declaredInSubfolders(files: ProjectFiles): Supplies['declared'] {
  const names = [...files].flatMap(([path, content]) => {
    const isNested = path.endsWith('/package.json') && !path.includes('node_modules/');
    return Object.keys((isNested ? readManifest(new Map([['package.json', content]])) : null)?.dependencies ?? {});
  });
  return Object.fromEntries(names.map((name) => [name, null]));
}

/** Downloads what these files need, and no more. */
export async function lintInputFor(job: LintJob, downloads: Downloads): Promise<LintInput> {
  const { files, needs, plan, linked = [], only } = job;
  const isBundled = plan.vitest !== undefined || usesVite(files);
  const hasTypes = isBundled || [...files.keys()].some(isTypeScript);
  const texts = new Map([...files].map(([path, content]) => [path, READ_BY_LINT.test(path) ? textOf(content) : '']));
  const unread = [...linked, ...(plan.vitest ? FOR_VITEST.filter((name) => name in needs.supplies.declared) : [])];
  const declared = {
    ...declaredInSubfolders(files),
    ...needs.supplies.declared,
    ...Object.fromEntries(unread.map((name) => [name, null])),
  };
  const nodeEntries = isBundled ? [...plan.paths, ...entryPoints(files).map(([, path]) => path)] : null;
  // Parsing the packages takes time, and serves only to follow imports by Node's rules.
  const archives = nodeEntries?.length === 0 ? [] : needs.supplies.archives;
  return {
    files: texts,
    only,
    manifest: readManifest(files),
    supplies: { ...needs.supplies, archives, declared },
    nodeEntries,
    types: hasTypes ? await downloadTypes(job, isBundled, downloads) : null,
  };
}
