import { defineConfig } from '@playwright/test';
import { BROWSER_FLAGS } from './e2e/support/browser-flags.ts';
import { PORT } from './e2e/support/ports.ts';
import { findBrowser } from './src/cli/find-browser.ts';

const TEST_PAGE = 'e2e/page/vite.config.ts';
/** They run real tools beside ours, or whole sets of cases. They are left to CI, so that `npm test` stays quick. */
const LONG = [
  '*-agreement',
  'bench-command',
  'frameworks',
  'gallery',
  'hidden-tests',
  'hosting',
  'interruptions',
  'node-runtimes',
  'packages',
  'public-layout',
  'python-reuse',
  'requirements',
  'resume',
  'tasks',
  'web-app',
  'web-checks',
].map((name) => `${name}.spec.ts`);
const executablePath = findBrowser() ?? undefined;

export default defineConfig({
  timeout: 300_000,
  expect: { timeout: 120_000 },
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  // With more on two cores, checks run into their time limits.
  workers: 2,
  reporter: 'list',
  globalSetup: './test/support/native-python.ts',
  projects: [
    {
      name: 'app',
      testDir: 'e2e',
      testIgnore: ['recordings/**', 'llama/**', 'benchmarks/**', 'package/**', 'stackblitz/**', ...LONG],
    },
    { name: 'long', testDir: 'e2e', testMatch: LONG },
    { name: 'package', testDir: 'e2e/package', timeout: 600_000 },
    {
      name: 'benchmarks',
      testDir: 'e2e/benchmarks',
      testMatch: '*.bench.ts',
      timeout: 1_800_000,
      workers: 1,
    },
    { name: 'llama', testDir: 'e2e/llama', timeout: 1_800_000 },
    // The one project that leaves loopback.
    { name: 'stackblitz', testDir: 'e2e/stackblitz', timeout: 600_000, use: { launchOptions: { executablePath } } },
    { name: 'recordings', testDir: 'e2e/recordings', timeout: 900_000 },
  ],
  use: {
    baseURL: `http://127.0.0.1:${PORT}/`,
    viewport: { width: 1440, height: 900 },
    // Without a GPU, spinners alone would take a good part of a core.
    contextOptions: { reducedMotion: 'reduce' },
    actionTimeout: 60_000,
    serviceWorkers: 'block',
    screenshot: 'only-on-failure',
    launchOptions: {
      executablePath,
      args: BROWSER_FLAGS,
    },
  },
  webServer: [
    { command: `node bin/tabwright.js serve --port ${PORT}`, port: PORT },
    {
      timeout: 600_000,
      command: `npm run --silent assets && vite build -c ${TEST_PAGE} && vite preview -c ${TEST_PAGE} --port ${PORT + 1}`,
      port: PORT + 1,
    },
  ],
});
