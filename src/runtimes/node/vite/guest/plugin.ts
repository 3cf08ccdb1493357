// Lets esbuild read a project from memory, and find its modules as Vite would.
import { isInPackages } from '../../modules/paths.ts';
import { packageNameIn } from '../../modules/resolver.ts';
import { ASSET, STYLE } from '../assets.ts';
import { expandGlobs } from '../globs.ts';
import { loaderOf, type esbuild } from './esbuild.ts';
import { withTailwind } from './styles.ts';
import type { Workspace } from './workspace.ts';

export const VENDOR_GLOBAL = '__tabwrightPackages';
const ADDRESS = /^([a-z][a-z+]*:(?<!node:)|\/\/|#$)/i;
const IN_NEW_URL = /\bnew URL\(\s*(['"])(\.[^'"]+)\1\s*,\s*import\.meta\.url\s*\)/g;
const OTHER_FRAMEWORK = /\.(vue|svelte|astro|mdx|wasm)$/;
/** The same as thousands of modules that only an export needs to choose among. */
const IN_ONE_FILE = new Map([['lucide-react', 'lucide-react/dist/cjs/lucide-react.js']]);

type Args = esbuild.OnResolveArgs;

const standIn = (contents: string, loader: esbuild.Loader = 'js'): esbuild.OnResolveResult => ({
  namespace: 'stand-in',
  path: `${loader} ${contents}`,
});

function adviceOn(specifier: string): string {
  if (/^[@~#]\//.test(specifier)) return ' Check its path, and that resolve.alias in Vite’s config has its start.';
  return /^[./]/.test(specifier) ? '' : ' If it is a package, declare it in package.json.';
}

/** `vendor` collects the packages that are left for a script of their own. `inline` has the scripts within pages. */
export function projectPlugin(
  workspace: Workspace,
  { vendor, inline }: { vendor?: Set<string>; inline: ReadonlyMap<string, string> },
): esbuild.Plugin {
  const { disk, resolver, gaps, input } = workspace;
  const { root, publicDir, base } = input.config;

  function resolve({ path: specifier, importer: given, kind }: Args): esbuild.OnResolveResult {
    const importer = given.startsWith('/') ? given : `${root}/index.html`;
    const isStyle = kind === 'import-rule' || kind === 'url-token' || kind === 'composes-from';
    if (inline.has(specifier)) return { path: specifier };
    if (ADDRESS.test(specifier) || (isStyle && specifier.startsWith('#'))) return { external: true };
    const conditions = isStyle
      ? ['style']
      : [kind === 'require-call' ? 'require' : 'import', 'browser', 'module', input.mode];
    const wanted = (!workspace.isForExport && IN_ONE_FILE.get(specifier)) || specifier;
    const [found = resolver.resolve(wanted, importer, conditions)] = (isStyle ? [`./${wanted}`] : [])
      .map((each) => resolver.resolve(each, importer, conditions))
      .filter((each) => each.kind === 'file');
    if (found.kind === 'file') {
      const { path, query } = found;
      const isVendor = vendor && isInPackages(path) && !query && !STYLE.test(path) && !ASSET.test(path);
      if (isVendor) vendor.add(path);
      if (isVendor) return standIn(`module.exports = ${VENDOR_GLOBAL}[${JSON.stringify(path)}]();`);
      const { sideEffects } = (isInPackages(path) ? resolver.scopes.around(path)?.fields : null) ?? {};
      return { path, suffix: query, ...(sideEffects === false && !STYLE.test(path) && { sideEffects }) };
    }
    const isPublic = specifier.startsWith('/') && disk.kind(publicDir + specifier.replace(/\?.*/, '')) === 'file';
    if (kind === 'url-token' || (isPublic && isStyle)) return { external: true };
    if (isPublic) return standIn(`export default ${JSON.stringify(base + specifier.slice(1))};`);
    if (found.kind === 'builtin' || found.kind === 'empty') return standIn('module.exports = {};');
    if (found.kind === 'unavailable' || (isInPackages(importer) && kind !== 'import-statement')) {
      const fault = `throw new Error(${JSON.stringify(`The package ${packageNameIn(specifier)} is not in this runtime.`)});`;
      return isStyle || STYLE.test(specifier) ? standIn('', 'css') : standIn(fault);
    }
    return { errors: [{ text: `Cannot find "${specifier}".${adviceOn(specifier)}` }] };
  }

  async function load({ path, suffix }: esbuild.OnLoadArgs): Promise<esbuild.OnLoadResult> {
    if (inline.has(path)) return { contents: inline.get(path), loader: 'js' };
    if (/\braw\b/.test(suffix) || (STYLE.test(path) && /\binline\b/.test(suffix)))
      return { contents: disk.read(path), loader: 'text' };
    const isOther = OTHER_FRAMEWORK.test(path) || /\b(worker|react)\b/.test(suffix);
    if (isOther || (STYLE.test(path) && !path.endsWith('.css'))) {
      gaps.set(`${path.replace(/.*\//, '')}${suffix} needs a compiler or a plugin that this runtime lacks.`, path);
      return isOther
        ? { contents: 'throw new Error("This kind of file is not in this runtime.");' }
        : { contents: '', loader: 'local-css' };
    }
    if (ASSET.test(path) || /\burl\b/.test(suffix))
      return { contents: workspace.assetAt(path), loader: workspace.isForExport ? 'file' : 'dataurl' };
    if (isInPackages(path))
      return { contents: disk.read(path), loader: path.endsWith('.css') ? 'css' : loaderOf(path) };
    try {
      if (path.endsWith('.css'))
        return {
          contents: await withTailwind(disk.read(path), path, workspace),
          loader: path.endsWith('.module.css') ? 'local-css' : 'css',
        };
      const places = {
        root,
        paths: () => workspace.ownFiles,
        withAliases: (each: string) => resolver.withAliases(each),
      };
      const contents = expandGlobs(disk.read(path), path, places).replaceAll(IN_NEW_URL, (whole, _, name: string) =>
        ASSET.test(name) ? `new URL(require(${JSON.stringify(name)}), document.baseURI)` : whole,
      );
      return { contents, loader: loaderOf(path) };
    } catch (error) {
      return { errors: [{ text: (error as Error).message, detail: { path, line: 1 } }] };
    }
  }

  return {
    name: 'project',
    setup(build) {
      build.onResolve({ filter: /^/ }, resolve);
      build.onLoad({ filter: /^/, namespace: 'file' }, load);
      build.onLoad({ filter: /^/, namespace: 'stand-in' }, ({ path }) => {
        const [loader, contents = ''] = path.split(/ (.*)/s);
        return { contents, loader: loader as esbuild.Loader };
      });
    },
  };
}
