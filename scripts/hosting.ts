// What dist/ needs to work on any static host: a policy in the page, header files, and the service worker.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import type { Plugin } from 'vite';
import { HEADERS } from '../src/hosting/headers.ts';
import { bundle } from './bundle-as-text.ts';

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  // Monaco and the resizable panes set styles from script.
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "font-src 'self'",
  "worker-src 'self'",
  // WebContainers run in a frame from the first host, and serve previews from the second.
  "frame-src 'self' https://stackblitz.com https://*.webcontainer-api.io",
  // The model can be at any address that the user names.
  'connect-src https: http:',
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

function headerFiles(): Record<string, string> {
  const headers = Object.entries(HEADERS);
  return {
    _headers: `/*\n${headers.map(([name, value]) => `  ${name}: ${value}\n`).join('')}`,
    'vercel.json': JSON.stringify({
      headers: [{ source: '/(.*)', headers: headers.map(([key, value]) => ({ key, value })) }],
    }),
    '.htaccess': `<IfModule mod_headers.c>\n${headers.map(([name, value]) => `  Header set ${name} "${value}"\n`).join('')}</IfModule>\n`,
    '.nojekyll': '',
  };
}

function filesToKeep(dist: string): { url: string; revision: string | null }[] {
  const files = readdirSync(dist, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.map(({ parentPath, name }) => {
    const url = relative(dist, join(parentPath, name)).replaceAll('\\', '/');
    const revision = createHash('sha256')
      .update(readFileSync(join(dist, url)))
      .digest('hex')
      .slice(0, 12);
    // An asset's name already holds its hash.
    return { url, revision: url.startsWith('assets/') ? null : revision };
  });
}

export function hosting(): Plugin {
  return {
    name: 'hosting',
    apply: 'build',
    transformIndexHtml: (html) =>
      html.replace(
        /<meta charset.*/,
        (charset) => `${charset}\n    <meta http-equiv="Content-Security-Policy" content="${POLICY}" />`,
      ),
    async writeBundle({ dir = 'dist' }) {
      const { code } = await bundle('src/hosting/service-worker.ts', 'iife', {
        FILES: JSON.stringify(filesToKeep(dir)),
      });
      for (const [name, text] of Object.entries({ 'service-worker.js': code, ...headerFiles() }))
        writeFileSync(join(dir, name), text);
    },
  };
}
