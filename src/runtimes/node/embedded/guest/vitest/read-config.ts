// Runs a project's Vite config, which is a program, and gives what it decides.
import { isBuiltin } from '../../../modules/builtin-names.ts';
import { evaluate } from '../../../modules/evaluate.ts';
import type { ModuleLoader } from '../../../modules/loader.ts';
import { PROJECT, resolvePath } from '../../../modules/paths.ts';
import { packageNameIn } from '../../../modules/resolver.ts';
import { DEFAULT_EXCLUDE, DEFAULT_INCLUDE, type Mode, type ViteConfig } from '../../../vite/config.ts';
import { envFrom } from '../../../vite/env.ts';

type Aliases = Record<string, string> | { find: string | RegExp; replacement: string }[];

interface UserConfig {
  root?: string;
  base?: string;
  publicDir?: string | false;
  envPrefix?: string | string[];
  define?: Record<string, unknown>;
  plugins?: unknown[];
  build?: { lib?: unknown; ssr?: unknown; rollupOptions?: { input?: unknown }; rolldownOptions?: { input?: unknown } };
  resolve?: { alias?: Aliases; tsconfigPaths?: boolean };
  server?: { proxy?: Record<string, string | { target?: string; rewrite?: (path: string) => string }> };
  test?: { alias?: Aliases; root?: string; projects?: unknown[] };
  /** A project takes what the config around it says. */
  extends?: unknown;
}

/** They change only where the built files go, and how small they are. */
const HARMLESS_IN_BUILD =
  /^(outDir|emptyOutDir|assets\w+|sourcemap|target|minify|css\w+|manifest|chunkSizeWarningLimit|reportCompressedSize|modulePreload|copyPublicDir)$/;

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;

function mergeConfig(base: unknown, added: unknown): unknown {
  if (base === undefined || added === undefined) return added ?? base;
  if (Array.isArray(base) || Array.isArray(added)) return [base, added].flat();
  if (!isObject(base) || !isObject(added)) return added;
  return Object.fromEntries(Object.keys({ ...base, ...added }).map((key) => [key, mergeConfig(base[key], added[key])]));
}

/** Whatever is taken from a package is a function that gives a plugin of that package's name. */
function pluginsOf(name: string): unknown {
  const plugin = (): object => ({ name });
  return Object.setPrototypeOf(
    () => plugin(),
    new Proxy({}, { get: (_, key) => (key === '__esModule' || key === 'then' ? undefined : plugin) }),
  );
}

function aliasesIn(given: Aliases = []): ViteConfig['alias'] {
  const all = Array.isArray(given)
    ? given
    : Object.entries(given).map(([find, replacement]) => ({ find, replacement }));
  return all.map(({ find, replacement }) =>
    typeof find === 'string' ? { find, replacement } : { find: find.source, flags: find.flags, replacement },
  );
}

/** Null unless all of them are written in the config itself. */
function projectsIn({ test: { projects, ...test } = {}, ...shared }: UserConfig): UserConfig[] | null {
  if (!projects?.every(isObject)) return null;
  return projects.map((each) => (each.extends ? (mergeConfig({ ...shared, test }, each) as UserConfig) : each));
}

async function plainFormOf(config: UserConfig, mode: Mode): Promise<ViteConfig> {
  const { alias: testAlias, root: testRoot, ...test } = mode === 'test' ? (config.test ?? {}) : {};
  const projects = mode === 'test' ? projectsIn(config) : null;
  if (projects) delete test.projects;
  const root = resolvePath(PROJECT, testRoot ?? config.root ?? '.');
  const given = (await Promise.all((config.plugins ?? []).flat(Infinity))).flat(Infinity).filter(Boolean);
  const plugins = given.map((plugin) => (plugin as { name?: string }).name ?? 'a plugin');
  const { lib, ssr, rollupOptions, rolldownOptions = rollupOptions } = config.build ?? {};
  return {
    root,
    unapplied: Object.entries(config.build ?? {}).flatMap(([name, value]) =>
      HARMLESS_IN_BUILD.test(name) && value !== 'terser' ? [] : `build.${name.slice(0, 40)}`,
    ),
    hasOwnInput: Boolean(lib ?? ssr ?? rolldownOptions?.input),
    base: config.base?.startsWith('/') ? config.base.replace(/\/?$/, '/') : '/',
    publicDir: resolvePath(root, config.publicDir || 'public'),
    alias: [...aliasesIn(testAlias), ...aliasesIn(config.resolve?.alias)],
    usesTsconfigPaths: config.resolve?.tsconfigPaths === true || plugins.includes('vite-tsconfig-paths'),
    define: Object.fromEntries(
      Object.entries(config.define ?? {}).map(([name, value]) => [
        name,
        typeof value === 'string' ? value : ((JSON.stringify(value) as string | undefined) ?? 'undefined'),
      ]),
    ),
    ...(projects && { projects: await Promise.all(projects.map((each) => plainFormOf(each, mode))) }),
    envPrefix: [config.envPrefix ?? 'VITE_'].flat(),
    plugins,
    proxy: Object.entries(config.server?.proxy ?? {}).map(([key, rule]) => {
      const { target = '', rewrite } = typeof rule === 'string' ? { target: rule } : rule;
      const prefix = key.replace(/^\^|\(?\.[*+].*$/g, '');
      const { hostname = '', port } = URL.parse(target) ?? {};
      const isLocal = ['localhost', '127.0.0.1', '[::1]'].includes(hostname);
      return { prefix, rewritten: rewrite?.(prefix) ?? prefix, port: isLocal ? Number(port) : null };
    }),
    // A function would be lost on the way, and its option must still be seen.
    test: JSON.parse(
      JSON.stringify(test, (_, value: unknown) => (typeof value === 'function' ? '(a function)' : value)),
    ) as ViteConfig['test'],
  };
}

/** Gives the config, and the packages that it imports. */
export async function readConfig(
  loader: ModuleLoader,
  script: string,
  mode: Mode,
): Promise<{ config: ViteConfig; packages: string[] }> {
  const same = (value: unknown): unknown => value;
  const read = (path: string): string => (loader.disk.kind(path) === 'file' ? loader.disk.read(path) : '');
  const vite = {
    defineConfig: same,
    defineProject: same,
    normalizePath: same,
    mergeConfig,
    loadEnv: (name: string, folder: string, prefix: string | string[] = 'VITE_') =>
      envFrom((file) => read(resolvePath(resolvePath(PROJECT, folder), file)), name, [prefix].flat()),
    configDefaults: { include: DEFAULT_INCLUDE, exclude: DEFAULT_EXCLUDE, coverage: { exclude: [] } },
    coverageConfigDefaults: { exclude: [] },
    defaultInclude: DEFAULT_INCLUDE,
    defaultExclude: DEFAULT_EXCLUDE,
  };
  const packages = new Set<string>();
  const require = (specifier: string): unknown => {
    if (isBuiltin(specifier)) return loader.createRequire(`${PROJECT}/`)(specifier);
    const name = packageNameIn(specifier);
    packages.add(name);
    return /^vite(st)?$/.test(name) ? vite : pluginsOf(name);
  };
  const module = { exports: {} as { default?: unknown } };
  (evaluate(`(function (module, exports, require) {${script}\n})`, 'config') as (...args: unknown[]) => void)(
    module,
    module.exports,
    require,
  );
  const exported = module.exports.default ?? module.exports;
  const command = mode === 'production' ? 'build' : 'serve';
  const config = await (typeof exported === 'function'
    ? (exported as (given: object) => unknown)({ mode, command })
    : exported);
  return { config: await plainFormOf(config as UserConfig, mode), packages: [...packages] };
}
