import { chmodSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { quote } from 'shell-quote';
import { findBrowser } from '../../src/cli/find-browser.ts';
import { execute } from '../../test/support/execute.ts';
import { folderWith } from '../../test/support/folders.ts';
import { browserFlags } from './browser-flags.ts';

export const BIN = resolve('bin/tabwright.js');

/** A script that starts the browser with the tests' flags. */
export function browserWith(v8Flags?: string) {
  const script = `#!/bin/sh\nexec ${quote([findBrowser()!])} "$@" ${quote(browserFlags(v8Flags))}\n`;
  const path = join(folderWith({ browser: script }), 'browser');
  chmodSync(path, 0o755);
  return path;
}

export const tabwright = (args: string[], env?: Record<string, string>) =>
  execute(process.execPath, [BIN, ...args], {
    env: { TABWRIGHT_PACKAGE_INDEX: 'none', TABWRIGHT_BROWSER: browserWith(), ...env },
  });
