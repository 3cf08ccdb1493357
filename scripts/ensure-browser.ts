// The tests need a Chromium. This installs one only if none is found.
import { spawnSync } from 'node:child_process';
import { findBrowser } from '../src/cli/find-browser.ts';

const DEBIAN = 'apt-get update -qq && apt-get install -y -qq chromium';
const PLAYWRIGHT = 'npx playwright install chromium';

const mayUseApt = process.getuid?.() === 0 && spawnSync('apt-get', ['--version']).status === 0;
for (const command of mayUseApt ? [DEBIAN, PLAYWRIGHT] : [PLAYWRIGHT])
  if (!findBrowser()) spawnSync(command, { shell: true, stdio: 'inherit' });
if (!findBrowser())
  throw new Error('No browser could be installed. Install Chromium, or name one in TABWRIGHT_BROWSER.');
