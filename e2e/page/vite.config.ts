import { renameSync } from 'node:fs';
import { defineConfig } from 'vite';
import page from '../../vite.config.ts';

const [ENTRY, OUT] = ['e2e/page/index.html', '.cache/test-page'];

export default defineConfig({
  ...page,
  base: '/',
  logLevel: 'warn',
  // The page looks for sandbox.html beside itself.
  plugins: [
    page.plugins,
    { name: 'to-the-top', writeBundle: () => renameSync(`${OUT}/${ENTRY}`, `${OUT}/index.html`) },
  ],
  build: { ...page.build, outDir: OUT, rolldownOptions: { ...page.build!.rolldownOptions, input: ENTRY } },
  preview: { host: '127.0.0.1', strictPort: true },
});
