// npm runs this after an install, and also each time that `npx tabwright` links the checkout.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

const isBuilt = existsSync('bin/tabwright.js') && existsSync('dist/index.html');
if (process.env.npm_command !== 'exec' || !isBuilt) execSync('npm run --silent build', { stdio: 'inherit' });
