import type { ProjectFiles } from './runtime.ts';

function isSame(a: string | Uint8Array, b: string | Uint8Array | undefined): boolean {
  if (a === b) return true;
  return (
    typeof a === 'object' && typeof b === 'object' && a.length === b.length && a.every((byte, at) => byte === b[at])
  );
}

export const isSameProject = (one: ProjectFiles, other: ProjectFiles): boolean =>
  one.size === other.size && [...one].every(([path, content]) => isSame(content, other.get(path)));
