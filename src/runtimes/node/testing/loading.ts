import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { gunzipSync } from 'node:zlib';
import type { Downloads } from '../../downloads.ts';
import { diskOf } from '../modules/disk.ts';
import { ModuleLoader } from '../modules/loader.ts';
import { needsOf } from '../packages.ts';

export type Files = Record<string, string>;

/** Reads the built archives from the disk. */
export const downloads = {
  get: async (url: string) => new Blob([gunzipSync(readFileSync(`.${url}`))]),
} as unknown as Downloads;

/** A loader for these files, whose built-in modules are those of the Node that runs the tests. */
export async function loaderFor(files: Files): Promise<ModuleLoader> {
  const require = createRequire(import.meta.url);
  const { supplies } = await needsOf(new Map(Object.entries(files)), downloads);
  const loader: ModuleLoader = await ModuleLoader.open(
    {
      ...diskOf(new Map(Object.entries(files).map(([path, text]) => [`/project/${path}`, text]))),
      builtin: (name) =>
        name === 'module' ? { createRequire: (file: string) => loader.createRequire(file) } : require(`node:${name}`),
      keepAlive: (work) => work,
    },
    supplies,
  );
  return loader;
}

/** What the project passes to the global `log`, then the code or else the name of the error that ends it. */
export async function logOf(files: Files, main = Object.keys(files)[0]!): Promise<string[]> {
  const lines: string[] = [];
  Object.assign(globalThis, { log: (...values: unknown[]) => lines.push(values.map(String).join(' ')) });
  try {
    await (await loaderFor(files)).runMain(main);
    await new Promise((resolve) => setImmediate(resolve));
  } catch (error) {
    lines.push(`! ${(error as { code?: string }).code ?? (error as Error).name}`);
  }
  return lines;
}
