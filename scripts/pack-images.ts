// Starts each kind of interpreter once and saves its memory, so that no browser has to wait for Python's imports.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { unzipSync, zipSync } from 'fflate';
import { loadPyodide, type PyodideAPI } from 'pyodide';
import type { PyCallable } from 'pyodide/ffi';
import { emscriptenOf } from '../src/runtimes/python/guest/emscripten.ts';
import { IMAGES, PROCESS, PROJECT, SITE_PACKAGES, type Image, type Snapshot } from '../src/runtimes/python/images.ts';
import { withDependencies, type Catalogue } from '../src/runtimes/python/packages.ts';
import { local, packOnce } from './packing.ts';

const ARCHIVES = local('../.cache/python');
const GUEST = local('../src/runtimes/python/guest');
const OUTPUT = local('../.cache/images');
const STDLIB = join(OUTPUT, 'stdlib.zip');

const unpacked = (name: string): Buffer => gunzipSync(readFileSync(join(ARCHIVES, `${name}.bin`)));
const { packages } = JSON.parse(readFileSync(join(ARCHIVES, 'manifest.json'), 'utf8')) as { packages: Catalogue };
const support = readdirSync(GUEST, { recursive: true, encoding: 'utf8' })
  .filter((path) => path.endsWith('.py'))
  .map((path): [string, Uint8Array] => [path.replaceAll('\\', '/'), readFileSync(join(GUEST, path))]);

function filesIn(pyodide: PyodideAPI, folder: string): string[] {
  const { FS } = pyodide;
  const paths = FS.readdir(folder).flatMap((name: string) => (/^\.\.?$/.test(name) ? [] : `${folder}/${name}`));
  return paths.flatMap((path: string) => (FS.isDir(FS.stat(path).mode) ? filesIn(pyodide, path) : path));
}

async function snapshotOf(image: Image): Promise<Record<keyof Snapshot, Uint8Array>> {
  const pyodide = await loadPyodide({ ...PROCESS, stdLibURL: STDLIB, _makeSnapshot: true });
  const installed = withDependencies(packages, IMAGES[image].packages).flatMap((name) =>
    Object.entries(unzipSync(unpacked(name))),
  );
  for (const [path, content] of [...support, ...installed]) {
    pyodide.FS.mkdirTree(posix.dirname(`${SITE_PACKAGES}/${path}`));
    pyodide.FS.writeFile(`${SITE_PACKAGES}/${path}`, content);
  }
  pyodide.FS.mkdirTree(PROJECT);
  pyodide.FS.chdir(PROJECT);
  pyodide.runPython('__import__("importlib").invalidate_caches()');
  const prepare = pyodide.pyimport('_tabwright.preload.for_snapshot') as PyCallable;
  const allFiles = (): string[] => ['/lib', '/home', '/tmp'].flatMap((folder) => filesIn(pyodide, folder));
  const given = new Set(allFiles());
  prepare(IMAGES[image].modules.join(' '));
  const made = allFiles().filter((path) => !given.has(path));
  const files = Object.fromEntries(made.map((path) => [path.slice(1), pyodide.FS.readFile(path)]));
  const module = emscriptenOf(pyodide);
  if (module.FS.streams.slice(3).some(Boolean)) throw new Error(`A file is open in the ${image}, and cannot be saved.`);
  const unused = module.HEAPU8.length - module._sbrk(0);
  const memory = pyodide.makeMemorySnapshot();
  return { memory: memory.subarray(0, memory.length - unused), files: zipSync(files, { level: 0 }) };
}

const inputs = [
  readFileSync(join(ARCHIVES, 'stamp'), 'utf8'),
  readFileSync(local('pack-images.ts'), 'utf8'),
  JSON.stringify([IMAGES, PROCESS]),
  ...support.flat().map(String),
];
await packOnce(OUTPUT, inputs, async () => {
  rmSync(OUTPUT, { recursive: true, force: true });
  mkdirSync(OUTPUT, { recursive: true });
  writeFileSync(STDLIB, unpacked('core-stdlib'));
  const sizes: Record<string, number> = {};
  for (const image of Object.keys(IMAGES) as Image[])
    for (const [part, content] of Object.entries(await snapshotOf(image))) {
      const bytes = gzipSync(content);
      writeFileSync(join(OUTPUT, `${image}-${part}.bin`), bytes);
      sizes[`${image}-${part}`] = bytes.length;
    }
  writeFileSync(join(OUTPUT, 'sizes.json'), JSON.stringify(sizes));
});
