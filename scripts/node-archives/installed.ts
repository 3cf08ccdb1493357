// Our own node_modules, seen at the place where the sandbox mounts packages.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Disk } from '../../src/runtimes/node/modules/disk.ts';
import { ancestorsOf, PACKAGES } from '../../src/runtimes/node/modules/paths.ts';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const realPath = (path: string): string => join(ROOT, path.slice(PACKAGES.length));

export const installed: Disk = {
  kind(path) {
    if (!path.startsWith(`${PACKAGES}/node_modules`)) return null;
    const stats = statSync(realPath(path), { throwIfNoEntry: false });
    return stats ? (stats.isFile() ? 'file' : 'folder') : null;
  },
  read: (path) => readFileSync(realPath(path), 'utf8'),
};

export function folderFor(installedName: string): string {
  return `${PACKAGES}/node_modules/${installedName}`;
}

export interface PackageJson {
  name: string;
  version: string;
  dependencies?: Record<string, string>;
  peerDependencies?: Record<string, string>;
  peerDependenciesMeta?: Record<string, { optional?: boolean }>;
}

export function packageAt(folder: string): PackageJson {
  return JSON.parse(installed.read(`${folder}/package.json`)) as PackageJson;
}

/** A package's own files, without those of the packages nested in it. */
export function filesOf(folder: string, pattern: RegExp): string[] {
  return readdirSync(realPath(folder), { recursive: true, encoding: 'utf8' })
    .map((path) => path.replaceAll('\\', '/'))
    .filter((path) => pattern.test(path) && !path.includes('node_modules/'))
    .map((path) => `${folder}/${path}`)
    .filter((path) => installed.kind(path) === 'file')
    .sort();
}

/** The folders of a package and of those that it depends on, each name once. */
export function withDependencies(root: string): string[] {
  const folders = new Map([[packageAt(root).name, root]]);
  for (const folder of folders.values())
    for (const name of Object.keys(packageAt(folder).dependencies ?? {})) {
      const candidates = ancestorsOf(folder).map((above) => `${above}/node_modules/${name}`);
      const found = candidates.find((candidate) => installed.kind(candidate) === 'folder');
      if (found && name !== '@types/node' && !folders.has(name)) folders.set(name, found);
    }
  return [...folders.values()];
}
