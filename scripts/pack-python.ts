// Fetches the pinned wheels and packs them, with Pyodide itself, into the archives that the page serves.
import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { loadPyodide, version } from 'pyodide';
import { hookInterpreter } from './hook-interpreter.ts';
import { local, packOnce } from './packing.ts';

const WHEEL_LIST = local('wheels.txt');
const PACKER = local('pack_python.py');
const GUEST = local('../src/runtimes/python/guest');
const WHEELS = local('../.cache/wheels');
const OUTPUT = local('../.cache/python');

function downloadWheels(): void {
  const pip = ['-m', 'pip'];
  const python = ['python3', 'python', 'py'].find((name) => spawnSync(name, [...pip, '--version']).status === 0);
  if (!python) throw new Error('Building Tabwright needs Python 3 with pip on the PATH, to fetch its wheels.');
  rmSync(WHEELS, { recursive: true, force: true });
  const platforms = ['--platform=manylinux2014_x86_64', '--platform=pyemscripten_2026_0_wasm32'];
  const target = ['--only-binary=:all:', '--python-version=3.14', ...platforms];
  const download = ['download', '--quiet', '--no-deps', '--require-hashes', '-r', WHEEL_LIST, '--dest', WHEELS];
  if (spawnSync(python, [...pip, ...download, ...target], { stdio: 'inherit' }).status !== 0)
    throw new Error('pip could not fetch the wheels in scripts/wheels.txt.');
}

async function pack(): Promise<void> {
  rmSync(OUTPUT, { recursive: true, force: true });
  mkdirSync(OUTPUT, { recursive: true });
  // Bytecode must come from the very interpreter that will run it.
  const pyodide = await loadPyodide();
  pyodide.mountNodeFS('/wheels', WHEELS);
  pyodide.mountNodeFS('/output', OUTPUT);
  pyodide.mountNodeFS('/pyodide', dirname(fileURLToPath(import.meta.resolve('pyodide'))));
  pyodide.mountNodeFS('/guest', GUEST);
  const wasm = readFileSync(fileURLToPath(import.meta.resolve('pyodide/pyodide.asm.wasm')));
  pyodide.FS.writeFile('/hooked.wasm', hookInterpreter(wasm));
  pyodide.runPython(
    'import glob, sys; sys.path += ["/guest", *glob.glob("/wheels/packaging-*.whl"), *glob.glob("/wheels/micropip-*.whl")]',
  );
  pyodide.runPython(readFileSync(PACKER, 'utf8'));
}

const hooks = ['hook-interpreter.ts', 'wasm-module.ts', '../src/runtimes/python/hooks.ts'].map(local);
const inputs = [WHEEL_LIST, PACKER, ...hooks, join(GUEST, '_tabwright/packing.py')].map((path) =>
  readFileSync(path, 'utf8'),
);
await packOnce(OUTPUT, [version, ...inputs], async () => {
  console.error('Fetching and compiling the Python packages. This happens once.');
  downloadWheels();
  await pack();
});
