import { resolve } from 'node:path';
import { execute } from '../../test/support/execute.ts';

export const BIN = resolve('bin/tabwright.js');

export const tabwright = (args: string[], env?: Record<string, string>) =>
  execute(process.execPath, [BIN, ...args], { env: { TABWRIGHT_PACKAGE_INDEX: 'none', ...env } });
