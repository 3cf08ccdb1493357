// What dist/ needs to work on any static host: a policy in the page, header files, and the service worker.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { normalizePath, type Plugin, type Rolldown } from 'vite';
import { HEADERS } from '../src/hosting/headers.ts';
import { withNeeds, type Release, type ReleaseFile } from '../src/hosting/release.ts';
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

const hashOf = (content: string | Buffer): string => createHash('sha256').update(content).digest('hex').slice(0, 12);

/** The first screen, and those from which a person reaches their runs and saves the rest. */
const SHELL = ['index.html', 'src/ui/runs/Runs.svelte', 'src/storage/stores.ts', 'src/ui/settings/Settings.svelte'];

function releaseIn(dist: string, output: Rolldown.OutputBundle): Release {
  const chunks = Object.values(output).filter((each) => each.type === 'chunk');
  const entries = readdirSync(dist, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const files = entries.map(({ parentPath, name }): ReleaseFile => {
    const url = relative(dist, join(parentPath, name)).replaceAll('\\', '/');
    const content = readFileSync(join(dist, url));
    const chunk = chunks.find(({ fileName }) => fileName === url);
    const needs = [...(chunk?.imports ?? []), ...(chunk?.viteMetadata?.importedCss ?? [])];
    return { url, revision: url.startsWith('assets/') ? null : hashOf(content), bytes: content.length, needs };
  });
  const ofShell = new Set(SHELL.map((path) => normalizePath(resolve(path))));
  const roots = chunks.flatMap(({ moduleIds, fileName }) => (moduleIds.some((id) => ofShell.has(id)) ? fileName : []));
  return { id: hashOf(JSON.stringify(files)), files, shell: withNeeds(files, roots) };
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
    async writeBundle({ dir = 'dist' }, output) {
      const { code } = await bundle('src/hosting/service-worker.ts', 'iife', {
        RELEASE: JSON.stringify(releaseIn(dir, output)),
      });
      for (const [name, text] of Object.entries({ 'service-worker.js': code, ...headerFiles() }))
        writeFileSync(join(dir, name), text);
    },
  };
}
