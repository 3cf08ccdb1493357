import { chmodSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { quote } from 'shell-quote';
import { findBrowser } from '../../src/cli/find-browser.ts';
import { execute } from '../../test/support/execute.ts';
import { folderWith } from '../../test/support/folders.ts';
import { forScripts } from '../../test/support/script.ts';
import { BROWSER_FLAGS } from './browser-flags.ts';

export const BIN = resolve('bin/tabwright.js');

/** A script that starts the browser with the tests' flags. */
export function browserWith(...more: string[]) {
  const script = `#!/bin/sh\nexec ${quote([findBrowser()!])} "$@" ${quote([...BROWSER_FLAGS, ...more])}\n`;
  const path = join(folderWith({ browser: script }), 'browser');
  chmodSync(path, 0o755);
  return path;
}

export const tabwright = (args: string[], env?: Record<string, string>, examines = false) =>
  execute(process.execPath, [BIN, ...forScripts(args, examines)], {
    env: { TABWRIGHT_PACKAGE_INDEX: 'none', TABWRIGHT_NPM_REGISTRY: 'none', TABWRIGHT_BROWSER: browserWith(), ...env },
  });
