// Makes a Node that cannot strip types load TypeScript as Node 22.18 does. Load it with --import.
import { existsSync, readFileSync } from 'node:fs';
import { createRequire, register, type LoadHook } from 'node:module';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { compileFunction } from 'node:vm';

const require = createRequire(import.meta.url);

function stripped(filename: string): string {
  const amaro = require('./amaro.cjs') as typeof import('amaro');
  try {
    return amaro.transformSync(readFileSync(filename, 'utf8'), { mode: 'strip-only', filename }).code;
  } catch (error) {
    throw new SyntaxError(`${filename}: ${(error as Error).message}`, { cause: error });
  }
}

function packageType(folder: string): unknown {
  const manifest = join(folder, 'package.json');
  if (existsSync(manifest)) return (JSON.parse(readFileSync(manifest, 'utf8')) as { type?: unknown }).type;
  return folder === dirname(folder) ? undefined : packageType(dirname(folder));
}

function isModule(filename: string, source: string): boolean {
  if (!filename.endsWith('.ts')) return filename.endsWith('.mts');
  const type = packageType(dirname(filename));
  if (type === 'module' || type === 'commonjs') return type === 'module';
  try {
    compileFunction(source, ['exports', 'require', 'module', '__filename', '__dirname']);
    return false;
  } catch {
    return true;
  }
}

export const load: LoadHook = (url, context, next) => {
  if (!url.startsWith('file:') || !/\.[cm]?ts$/.test(new URL(url).pathname)) return next(url, context);
  const filename = fileURLToPath(url);
  const source = stripped(filename);
  // Given no source, Node hands a CommonJS file to require().
  return {
    shortCircuit: true,
    ...(isModule(filename, source) ? { format: 'module', source } : { format: 'commonjs' }),
  };
};

// Node runs hooks on a thread of their own, for which this file is loaded again.
if (!import.meta.url.endsWith('?hooks')) {
  register(`${import.meta.url}?hooks`);
  for (const extension of ['.ts', '.cts', '.mts'])
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- before Node 22.15 require() has no other hook
    require.extensions[extension] = (module, filename): void => {
      (module as unknown as { _compile(source: string, filename: string): void })._compile(
        stripped(filename),
        filename,
      );
    };
}
