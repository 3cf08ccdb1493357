import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { canonicalName } from '../../src/runtimes/python/manifests/manifest.ts';
import { execute } from '../../test/support/execute.ts';
import { listen } from '../../test/support/model-server.ts';
import { NATIVE_PYTHON } from '../../test/support/native-python.ts';

export const PYODIDE_PLATFORM = 'pyemscripten_2026_0_wasm32';
export const sha256 = (content: string | Uint8Array) => createHash('sha256').update(content).digest('hex');

function projectOf(file: string) {
  const name = /^(.+?)-\d.*\.(whl|tar\.gz|zip)$/.exec(file)?.[1];
  return name && canonicalName(name);
}

/** The folder into which pip has put these wheels. */
export async function downloadWheels(pins: string[], platform = 'manylinux2014_x86_64') {
  const wheels = `.cache/index-wheels/${sha256(pins.join()).slice(0, 8)}`;
  const python = platform === PYODIDE_PLATFORM ? '3.14' : '3.12';
  const target = ['--only-binary=:all:', `--python-version=${python}`, `--platform=${platform}`];
  if (!existsSync(wheels) || readdirSync(wheels).length < pins.length) {
    const download = ['-m', 'pip', 'download', '--no-deps', '--dest', wheels];
    const pip = await execute(NATIVE_PYTHON, [...download, ...target, ...pins]);
    if (pip.code !== 0) throw new Error(pip.stderr);
  }
  return wheels;
}

interface Options {
  /** Files are held back until this is settled. */
  beforeWheel?: Promise<void>;
  /** A stand-in for Pyodide's distribution, by file name, with its `pyodide-lock.json`. */
  distribution?: Record<string, string | Uint8Array>;
}

/** A simple index, on loopback, of the wheels and source archives in some folders. */
export async function serveFolders(folders: string[], { beforeWheel, distribution = {} }: Options = {}) {
  const paths = new Map(folders.flatMap((folder) => readdirSync(folder).map((file) => [file, `${folder}/${file}`])));
  const asked: string[] = [];
  const server = await listen(async ({ url = '' }, response) => {
    asked.push(url);
    response.setHeader('access-control-allow-origin', '*').setHeader('cache-control', 'no-store');
    const [, kind, name = ''] = decodeURIComponent(url).split('/');
    if (kind === 'pyodide' && Object.hasOwn(distribution, name)) return response.end(distribution[name]);
    const path = kind === 'files' && paths.get(name);
    if (path) return Promise.resolve(beforeWheel).then(() => response.end(readFileSync(path)));
    const links = [...paths]
      .filter(([file]) => kind === 'simple' && projectOf(file) === name)
      .map(([file, each]) => `<a href="../../files/${file}#sha256=${sha256(readFileSync(each))}">${file}</a>`);
    if (links.length === 0) return response.writeHead(404).end();
    return response.writeHead(200, { 'content-type': 'text/html' }).end(`<html><body>${links.join('')}</body></html>`);
  });
  return { ...server, asked };
}

/** The same, of these real wheels. */
export async function startIndex(pins: string[], beforeWheel?: Promise<void>, platform?: string) {
  return serveFolders([await downloadWheels(pins, platform)], { beforeWheel });
}
