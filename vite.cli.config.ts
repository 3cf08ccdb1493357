import { chmodSync } from 'node:fs';
import { defineConfig } from 'vite';
import manifest from './package.json' with { type: 'json' };

export default defineConfig({
  publicDir: false,
  // npx makes the command executable only the first time that it links a checkout.
  plugins: [{ name: 'executable', writeBundle: () => chmodSync('bin/tabwright.js', 0o755) }],
  // What an install does not bring is bundled.
  ssr: { noExternal: true, external: Object.keys(manifest.dependencies) },
  build: {
    ssr: 'src/cli/main.ts',
    outDir: 'bin',
    target: 'node20',
    rolldownOptions: { output: { entryFileNames: 'tabwright.js', banner: '#!/usr/bin/env node' } },
  },
});
