import * as esbuild from 'esbuild-wasm/esm/browser.js';
import type { LintError } from '../../../../run/check.ts';
import { extensionOf, PROJECT, resolvePath } from '../../modules/paths.ts';

export { esbuild };

const LOADERS: Partial<Record<string, esbuild.Loader>> = {
  '.ts': 'ts',
  '.mts': 'ts',
  '.cts': 'ts',
  '.tsx': 'tsx',
  '.jsx': 'jsx',
  '.json': 'json',
};

export const loaderOf = (path: string): esbuild.Loader => LOADERS[extensionOf(path)] ?? 'js';

export async function startEsbuild(wasm: Blob): Promise<void> {
  await esbuild.initialize({ wasmModule: await WebAssembly.compile(await wasm.arrayBuffer()), worker: false });
}

/** Rethrows whatever is not about the code. One with no place in the project is laid at `fallback`. */
export function errorsIn(failure: unknown, fallback: string): LintError[] {
  const { errors } = failure as Partial<esbuild.BuildFailure>;
  if (!errors) throw failure;
  return errors.map(({ text, location, detail }): LintError => {
    const stated = detail as { path?: string; line?: number } | undefined;
    const absolute = stated?.path ?? resolvePath('/', location?.file.replace(/\?.*/, '') ?? '');
    const isOwn = absolute.startsWith(`${PROJECT}/`);
    const where = location && !isOwn && !location.namespace ? ` (in ${absolute.replace(/.*node_modules\//, '')})` : '';
    return {
      path: isOwn ? absolute.slice(PROJECT.length + 1) : fallback,
      line: stated?.line ?? (isOwn ? (location?.line ?? 1) : 1),
      column: isOwn && !stated ? (location?.column ?? 0) + 1 : 1,
      endLine: null,
      endColumn: null,
      code: 'build',
      message: `${text}${where}`.replaceAll(/\/?project\//g, '').slice(0, 1000),
    };
  });
}
