import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { HEADERS } from '../hosting/headers.ts';

const DIST = fileURLToPath(new URL(/* @vite-ignore */ '../dist/', import.meta.url));

export interface ServedPage {
  url: string;
  close(): void;
}

export async function servePage(port: number, folder = DIST): Promise<ServedPage> {
  if (!existsSync(join(folder, 'index.html'))) throw new Error('The page is not built. Run `npm run build` first.');
  const files = sirv(folder, {
    etag: true,
    setHeaders(response, path) {
      response.setHeader('Cache-Control', path.startsWith('/assets/') ? 'max-age=31536000, immutable' : 'no-cache');
    },
  });
  const server = createServer((request, response) => {
    response.setHeaders(new Map(Object.entries(HEADERS)));
    // sirv does not listen for the errors of the files that it reads, so one would end the process.
    response.on('pipe', (file: Readable) => file.on('error', () => response.destroy()));
    try {
      files(request, response);
    } catch {
      response.destroy();
    }
  });
  await once(server.listen(port, '127.0.0.1'), 'listening').catch((error: unknown) => {
    const isTaken = (error as NodeJS.ErrnoException).code === 'EADDRINUSE';
    throw isTaken ? new Error(`Port ${port} is in use. Choose another with --port.`) : error;
  });
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    close: () => {
      server.close().closeAllConnections();
    },
  };
}
