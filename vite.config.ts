import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vitest/config';
import { bundleAsText } from './scripts/bundle-as-text.ts';
import { hosting } from './scripts/hosting.ts';
import { secretlintPorts } from './scripts/secretlint-ports.ts';
import { stripAsText } from './scripts/strip-as-text.ts';
import { HEADERS } from './src/hosting/headers.ts';

export default defineConfig({
  base: './',
  plugins: [svelte(), bundleAsText(), stripAsText(), secretlintPorts(), hosting()],
  build: {
    target: 'es2024',
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 5000,
    reportCompressedSize: false,
    rolldownOptions: { input: ['index.html', 'command.html'], checks: { bundlerTimings: false } },
  },
  optimizeDeps: { exclude: ['@secretlint/secretlint-rule-preset-recommend'], include: ['path-browserify'] },
  server: { headers: HEADERS },
  // tree-sitter's loader has an eval that no grammar reaches.
  worker: {
    format: 'es',
    plugins: () => [secretlintPorts()],
    rolldownOptions: { checks: { bundlerTimings: false, eval: false } },
  },
  test: {
    include: ['src/**/*.test.ts'],
    globalSetup: 'test/support/native-python.ts',
    testTimeout: 120_000,
    maxWorkers: '150%',
    isolate: false,
    unstubEnvs: true,
  },
});
