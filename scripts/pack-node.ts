// Packs the bundled Node packages, their types, and the compilers into archives that the page serves.
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { FOR_NODE, FOR_PAGES, FOR_VITEST } from '../src/runtimes/node/bundled.ts';
import type { BundledPackage, Catalogue } from '../src/runtimes/node/catalogue.ts';
import { codeArchive, sourceArchive } from './node-archives/code.ts';
import { filesOf, folderFor, installed, packageAt } from './node-archives/installed.ts';
import { platformTypes, typesArchive } from './node-archives/types.ts';
import { local, packOnce } from './packing.ts';

/** By their names in our package.json, with the newest version of a package first. */
const TYPES = [
  '@types/express',
  'types-express4',
  'zod',
  'zod3',
  'commander',
  '@types/supertest',
  '@types/cors',
  '@types/body-parser',
  '@types/react',
  '@types/react-dom',
  'vite',
  '@vitejs/plugin-react',
  '@tailwindcss/vite',
  ...[...FOR_PAGES, ...FOR_VITEST].filter((name) => !/^(react|react-dom|jsdom)$/.test(name)),
];
/** Where a package holds much that Node never loads, the files from which the rest is found. */
const ENTRIES: Record<string, RegExp> = {
  'react-dom': /^(index|client|test-utils|server(\.node|\.browser)?)\.js$/,
  'react-router': /^dist\/development\/(index|dom-export)\.m?js$/,
  'lucide-react': /^dist\/cjs\/lucide-react\.js$/,
  vitest: /^dist\/(index|worker|runtime|suite|environments|spy)\.js$/,
  jsdom: /^lib\/.*\.(js|json|css)$/,
  '@testing-library/dom': /^dist\/index\.js$/,
  '@testing-library/react': /^(pure|dist\/index|dont-cleanup-after-each)\.js$/,
  '@testing-library/user-event': /^dist\/(esm|cjs)\/(index\.js|package\.json)$/,
  '@testing-library/jest-dom': /^dist\/[^/]*\.m?js$/,
  tailwindcss: /^package\.json$/,
};
const FOR_BUNDLER = [...FOR_PAGES, 'tailwindcss', 'zod', 'zod3'];

const OUTPUT = local('../.cache/node');

/** npm's own default, whatever this machine has set. */
function defaultRegistry(): string {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^npm_/i.test(name)));
  const command = 'npm config get registry --location=global --userconfig=no-user --globalconfig=no-global';
  return execSync(command, { cwd: OUTPUT, env, encoding: 'utf8' }).trim().replace(/\/$/, '');
}

function broughtBy(name: string): string[] {
  const { dependencies, peerDependencies, peerDependenciesMeta } = packageAt(folderFor(name));
  return Object.keys({ ...dependencies, ...peerDependencies }).filter(
    (other) => [...FOR_PAGES, ...FOR_VITEST].includes(other) && !peerDependenciesMeta?.[other]?.optional,
  );
}

/** SQLite's loader, as a script whose value is its entry. */
function sqliteScript(folder: string): string {
  const [path = ''] = filesOf(folder, /^dist\/sqlite3-bundler-friendly/);
  const source = installed.read(path).replaceAll('import.meta.url', '"file:///"');
  return `(() => {${source.replace(/^export \{ (\w+) as \w+ \};/m, 'return $1;')}\n})()`;
}

function pack(): void {
  rmSync(OUTPUT, { recursive: true, force: true });
  mkdirSync(OUTPUT, { recursive: true });
  const bytes: Catalogue['bytes'] = {};
  const write = (name: string, content: string | Buffer): string => {
    const packed = gzipSync(content);
    writeFileSync(join(OUTPUT, `${name}.bin`), packed);
    bytes[name] = packed.length;
    return name;
  };
  const bundle = (installedName: string, kind: string, collect: (folder: string) => object): BundledPackage => {
    const folder = folderFor(installedName);
    const { name, version } = packageAt(folder);
    const shortName = name.replace(/^@(types\/)?/, '').replace('/', '-');
    const archive = write(`${kind}-${shortName}-${parseInt(version)}`, JSON.stringify(collect(folder)));
    return { name, version, folder, archive };
  };
  write('stripper', installed.read(`${folderFor('amaro')}/dist/index.js`));
  write('compiler', installed.read(`${folderFor('typescript')}/lib/typescript.js`));
  write('bundler', readFileSync(local('../node_modules/esbuild-wasm/esbuild.wasm')));
  write('sqlite-script', sqliteScript(folderFor('@sqlite.org/sqlite-wasm')));
  write('sqlite-wasm', readFileSync(local('../node_modules/@sqlite.org/sqlite-wasm/dist/sqlite3.wasm')));
  write('types-platform', JSON.stringify(platformTypes()));
  const catalogue: Catalogue = {
    packages: [...FOR_NODE, ...FOR_PAGES, ...FOR_VITEST, 'tailwindcss'].map((name) => ({
      ...bundle(name, 'package', (folder) => codeArchive(folder, ENTRIES[name])),
      ...(FOR_BUNDLER.includes(name) && { source: bundle(name, 'source', sourceArchive).archive }),
      brings: broughtBy(name),
    })),
    types: TYPES.map((name) => bundle(name, 'types', typesArchive)),
    bytes,
  };
  writeFileSync(join(OUTPUT, 'manifest.json'), JSON.stringify(catalogue));
  writeFileSync(join(OUTPUT, 'default-registry.json'), JSON.stringify(defaultRegistry()));
}

function sourcesIn(folder: string): string[] {
  const names = readdirSync(local(folder)).filter((name) => /(?<!\.test)\.ts$/.test(name));
  return names.map((name) => `${folder}/${name}`);
}

// The archives hold compiled code, so they depend on the compiler's sources too.
const inputs = [
  'pack-node.ts',
  '../package.json',
  '../src/runtimes/node/bundled.ts',
  ...['node-archives', '../src/runtimes/node/modules'].flatMap(sourcesIn),
];
const lock = local('../package-lock.json');
const paths = [...inputs.map(local), ...(existsSync(lock) ? [lock] : [])];
await packOnce(
  OUTPUT,
  paths.map((path) => readFileSync(path, 'utf8')),
  pack,
);
