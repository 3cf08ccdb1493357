// What `vite build` does, with esbuild.
import { Recent } from '../../../../util/recent.ts';
import { prepareScript } from '../../../preview/guest/prepare-script.ts';
import { folderOf, PROJECT, resolvePath } from '../../modules/paths.ts';
import { envFrom } from '../env.ts';
import { VENDOR_SCRIPT, type BuildInput, type Built } from '../jobs.ts';
import { emitOptions } from '../tsconfig.ts';
import { errorsIn, esbuild } from './esbuild.ts';
import { readPage } from './page.ts';
import { projectPlugin, VENDOR_GLOBAL } from './plugin.ts';
import { Workspace } from './workspace.ts';

const OUT = '/out';
const NOT_A_PAGE = /\/(node_modules|dist|coverage|docs?|tests?|src|server)\//;

type Files = Built['files'];

const vendors = new Recent<Files>(3);

function envOf({ disk, input: { config, mode } }: Workspace): Record<string, unknown> {
  const read = (name: string): string =>
    disk.kind(`${config.root}/${name}`) === 'file' ? disk.read(`${config.root}/${name}`) : '';
  const isBuilt = mode === 'production';
  return {
    ...envFrom(read, mode, config.envPrefix),
    BASE_URL: config.base,
    MODE: mode,
    DEV: !isBuilt,
    PROD: isBuilt,
    SSR: false,
  };
}

async function bundle(workspace: Workspace, plugin: esbuild.Plugin, options: esbuild.BuildOptions): Promise<Files> {
  const { outputFiles = [] } = await esbuild.build({
    bundle: true,
    write: false,
    outdir: `${OUT}/assets`,
    publicPath: `${workspace.input.config.base}assets`,
    assetNames: '[name]-[hash]',
    target: 'es2023',
    jsx: 'automatic',
    logLevel: 'silent',
    plugins: [plugin],
    ...options,
    define: { 'process.env.NODE_ENV': JSON.stringify(workspace.input.mode), ...options.define },
  });
  return new Map(
    outputFiles.map((file) => [
      file.path.slice(OUT.length + 1),
      /\.(js|css|map)$/.test(file.path) ? file.text : file.contents,
    ]),
  );
}

/** Packages change far less often than the app, and are most of the work. */
function bundleVendor(workspace: Workspace, paths: string[]): Promise<Files> {
  return vendors.get(JSON.stringify([workspace.packagesKey, paths]), async () => {
    const entries = paths.map((path) => `${JSON.stringify(path)}: () => require(${JSON.stringify(path)})`);
    const entry = `${PROJECT}/vendor?`;
    const inline = new Map([[entry, `globalThis.${VENDOR_GLOBAL} = {${entries.join()}};`]]);
    const files = await bundle(workspace, projectPlugin(workspace, { inline }), {
      entryPoints: { vendor: entry },
      format: 'iife',
    });
    return files.set(VENDOR_SCRIPT, prepareScript(files.get(VENDOR_SCRIPT) as string, { guardsLoops: false }));
  });
}

async function buildPage(workspace: Workspace, path: string, built: Built): Promise<void> {
  const { disk, isForExport, input } = workspace;
  const { root, publicDir, base, define } = input.config;
  const env = envOf(workspace);
  const html = disk
    .read(path)
    .replaceAll(/%(\w+)%/g, (whole, name: string) => (name in env ? String(env[name]) : whole));
  const page = readPage(html, (address) => disk.kind(resolvePath(publicDir, `./${address}`)) === 'file');
  const own = path.slice(root.length + 1);
  const stem = own.replace(/\.html$/, '').replaceAll(/\W/g, '-');
  const entries = page.entries.map((entry, index) => ({
    ...entry,
    address: entry.text === undefined ? entry.address : `${path}?${index}`,
  }));
  // Each import is on the line of its tag, where an error in it then shows.
  const imports = entries.map(
    ({ address, line }, index) =>
      `${'\n'.repeat(line - (entries[index - 1]?.line ?? 1))}import ${JSON.stringify(address)};`,
  );
  const inline = new Map([
    [`${path}?`, imports.join('')],
    ...entries.flatMap(({ address, text }) => (text === undefined ? [] : [[address, text] as const])),
  ]);
  const vendor = isForExport ? undefined : new Set<string>();
  const files = await bundle(workspace, projectPlugin(workspace, { vendor, inline }), {
    entryPoints: { [stem]: `${path}?` },
    format: 'esm',
    tsconfigRaw: emitOptions(disk),
    define: {
      ...define,
      'import.meta.hot': 'undefined',
      'import.meta.env': JSON.stringify(env),
    },
    ...(isForExport ? { minify: true, entryNames: '[name]-[hash]' } : { sourcemap: 'external', sourcesContent: false }),
  });
  const all = [...(vendor?.size ? await bundleVendor(workspace, [...vendor].sort()) : []), ...files];
  const tagOf = ([name]: [string, unknown]): string => {
    if (name.endsWith('.css')) return `<link rel="stylesheet" href="${base}${name}">`;
    return name.endsWith('.js')
      ? `<script ${name.endsWith(VENDOR_SCRIPT) ? '' : 'type="module" '}src="${base}${name}"></script>`
      : '';
  };
  // Pages may differ in their packages.
  const named = all.map(([name, content]): (typeof all)[number] => [
    files.has(name) ? name : `${stem}-${name}`,
    content,
  ]);
  for (const [name, content] of named) built.files.set(name, content);
  built.files.set(own, page.withTags(named.map(tagOf).join('')));
  for (const address of page.assets) {
    const asset = resolvePath(address.startsWith('/') ? root : folderOf(path), `./${address.replace(/[?#].*/, '')}`);
    if (asset.startsWith(`${root}/`) && disk.kind(asset) === 'file')
      built.files.set(asset.slice(root.length + 1), workspace.assetAt(asset));
  }
}

export async function build(input: BuildInput): Promise<Built> {
  const workspace = await Workspace.open(input);
  const { root, publicDir } = input.config;
  const built: Built = { files: new Map(), errors: [], gaps: [] };
  const isPage = (path: string): boolean =>
    path.endsWith('.html') &&
    path.startsWith(`${root}/`) &&
    !path.startsWith(`${publicDir}/`) &&
    !NOT_A_PAGE.test(path.slice(root.length));
  for (const path of workspace.ownFiles.filter(isPage))
    await buildPage(workspace, path, built).catch((failure: unknown) => {
      const errors = errorsIn(failure, path.slice(PROJECT.length + 1));
      // `vite build` reads no other page.
      if (path === `${root}/index.html`) built.errors.push(...errors);
    });
  for (const [message, path] of workspace.gaps)
    built.gaps.push({
      message,
      path: path.startsWith(`${PROJECT}/`) ? path.slice(PROJECT.length + 1) : 'package.json',
    });
  return built;
}
