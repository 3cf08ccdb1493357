// npm's workspaces: packages in the project's own folders, which import each other by name.
import picomatch from 'picomatch';
import { filesBelow, tidyPath } from '../../run/paths.ts';
import type { ProjectFiles } from '../../run/runtime.ts';
import { readManifest, type Manifest } from './manifest.ts';

export interface Workspace {
  folder: string;
  name: string;
  manifest: Manifest;
}

export function workspacesOf(files: ProjectFiles): Workspace[] {
  const patterns = (readManifest(files)?.workspaces ?? []).map(tidyPath).filter(Boolean);
  const [wanted, ignore] = [
    patterns.filter((each) => !each.startsWith('!')),
    patterns.filter((each) => each.startsWith('!')),
  ];
  if (wanted.length === 0) return [];
  const matches = picomatch(wanted, { ignore: [...ignore.map((each) => each.slice(1)), '**/node_modules/**'] });
  return [...files].flatMap(([path, content]) => {
    const folder = path.slice(0, -'/package.json'.length);
    const manifest =
      path.endsWith('/package.json') && matches(folder) && readManifest(filesBelow([[path, content]], folder));
    return manifest ? { folder, manifest, name: manifest.name ?? folder.replace(/.*\//, '') } : [];
  });
}

/** What `npm install` fetches, for the project and all of its workspaces. */
export function dependenciesOf(files: ProjectFiles): Record<string, string> {
  const workspaces = workspacesOf(files);
  const all = [...workspaces.map(({ manifest }) => manifest), readManifest(files)].flatMap((manifest) =>
    Object.entries(manifest?.dependencies ?? {}),
  );
  return Object.fromEntries(all.filter(([name]) => !workspaces.some((workspace) => workspace.name === name)));
}
