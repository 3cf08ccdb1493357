// Packs the bundled Node packages, their types, the type stripper and the compiler into archives that the page serves.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { BUNDLED } from '../src/runtimes/node/bundled.ts';
import type { BundledPackage, Catalogue } from '../src/runtimes/node/catalogue.ts';
import { codeArchive } from './node-archives/code.ts';
import { folderFor, installed, packageAt } from './node-archives/installed.ts';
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
];

const OUTPUT = local('../.cache/node');

function pack(): void {
  rmSync(OUTPUT, { recursive: true, force: true });
  mkdirSync(OUTPUT, { recursive: true });
  const bytes: Catalogue['bytes'] = {};
  const write = (name: string, text: string): void => {
    const packed = gzipSync(text, { level: 9 });
    writeFileSync(join(OUTPUT, `${name}.bin`), packed);
    bytes[name] = packed.length;
  };
  const bundle = (installedName: string, kind: string, collect: (folder: string) => object): BundledPackage => {
    const folder = folderFor(installedName);
    const { name, version } = packageAt(folder);
    const archive = `${kind}-${name.replace('@types/', '')}-${parseInt(version)}`;
    write(archive, JSON.stringify(collect(folder)));
    return { name, version, folder, archive };
  };
  write('stripper', installed.read(`${folderFor('amaro')}/dist/index.js`));
  write('compiler', installed.read(`${folderFor('typescript')}/lib/typescript.js`));
  write('types-platform', JSON.stringify(platformTypes()));
  const catalogue: Catalogue = {
    packages: BUNDLED.map((name) => bundle(name, 'package', codeArchive)),
    types: TYPES.map((name) => bundle(name, 'types', typesArchive)),
    bytes,
  };
  writeFileSync(join(OUTPUT, 'manifest.json'), JSON.stringify(catalogue));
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
