import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { canonicalName } from '../../src/runtimes/python/requirements.ts';
import { listen } from '../../test/support/model-server.ts';

/** A simple index of the wheels in a folder, on loopback. */
export function serveWheels(folder: string) {
  const wheels = readdirSync(folder);
  const link = (file: string): string => {
    const hash = createHash('sha256').update(readFileSync(join(folder, file)));
    return `<a href="../../files/${file}#sha256=${hash.digest('hex')}">${file}</a>`;
  };
  return listen(({ url = '' }, response) => {
    response.setHeader('access-control-allow-origin', '*');
    const [, kind, name = ''] = url.split('/');
    if (kind === 'files' && wheels.includes(name)) return void response.end(readFileSync(join(folder, name)));
    const links = wheels.filter((file) => canonicalName(file.split('-')[0]) === canonicalName(name)).map(link);
    response.writeHead(links.length > 0 ? 200 : 404, { 'content-type': 'text/html' }).end(links.join('\n'));
  });
}
