import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { execute } from '../../test/support/execute.ts';
import { listen } from '../../test/support/model-server.ts';
import { NATIVE_PYTHON } from '../../test/support/native-python.ts';

const sha256 = (content: string | Buffer) => createHash('sha256').update(content).digest('hex');

/** A simple index of real wheels, on loopback. */
export async function startIndex(pins: string[], beforeWheel = Promise.resolve(), platform = 'manylinux2014_x86_64') {
  const wheels = `.cache/index-wheels/${sha256(pins.join()).slice(0, 8)}`;
  const target = ['--only-binary=:all:', '--python-version=3.12', `--platform=${platform}`];
  if (!existsSync(wheels) || readdirSync(wheels).length < pins.length) {
    const pip = await execute(NATIVE_PYTHON, [
      '-m',
      'pip',
      'download',
      '--no-deps',
      '--dest',
      wheels,
      ...target,
      ...pins,
    ]);
    if (pip.code !== 0) throw new Error(pip.stderr);
  }
  const asked: string[] = [];
  const server = await listen(async ({ url = '' }, response) => {
    asked.push(url);
    response.setHeader('access-control-allow-origin', '*').setHeader('cache-control', 'no-store');
    const [, kind, name] = url.split('/');
    const file = readdirSync(wheels).find((each) => each === name || each.startsWith(`${name?.replaceAll('-', '_')}-`));
    if (!file) return response.writeHead(404).end();
    const bytes = readFileSync(`${wheels}/${file}`);
    if (kind === 'files') return beforeWheel.then(() => response.end(bytes));
    const link = `<a href="../../files/${file}#sha256=${sha256(bytes)}">${file}</a>`;
    return response.writeHead(200, { 'content-type': 'text/html' }).end(`<html><body>${link}</body></html>`);
  });
  return { ...server, asked };
}
