import type { ProjectFiles } from '../../../run/runtime.ts';
import { textOf } from '../../../util/text-of.ts';
import { readManifest } from '../manifest.ts';

const EXTENSIONS = ['js', 'mjs', 'ts', 'cjs', 'mts', 'cts'];
const LOADS_SOURCE = /<script\b[^>]*\bsrc\s*=\s*["']?[^"'\s>]+\.(tsx?|jsx)\b/i;

/** The first of `vite.config.ts` and its like that the project has. */
export function configFileOf(files: ProjectFiles, tools: readonly string[] = ['vite']): string | undefined {
  return tools.flatMap((tool) => EXTENSIONS.map((end) => `${tool}.config.${end}`)).find((path) => files.has(path));
}

/** Its pages have to be built before a browser can show them. */
export function usesVite(files: ProjectFiles): boolean {
  const home = files.get('index.html');
  if (configFileOf(files)) return [...files.keys()].some((path) => /^([^/]+\/){0,2}index\.html$/.test(path));
  return home !== undefined && (LOADS_SOURCE.test(textOf(home)) || 'vite' in (readManifest(files)?.dependencies ?? {}));
}
