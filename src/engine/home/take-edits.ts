import { SPEC_PATH } from '../../machine/spec-file.ts';
import type { Contents } from '../../run/contents.ts';
import { MAX_FILES } from '../../run/paths.ts';
import { editEvents, type Steering } from '../steering.ts';

/** A null hash deletes the file. `seen` is the hash that the run had for it when the two were compared. */
export interface Edit {
  path: string;
  hash: string | null;
  seen: string | null;
}

/** No two names may be one on a disk, where case may not count. */
function requireStorable(paths: ReadonlySet<string>): void {
  if (paths.size > MAX_FILES) throw new Error(`A project has at most ${MAX_FILES} files.`);
  const folded = new Map([...paths].map((path) => [path.toLowerCase(), path]));
  for (const path of paths) {
    const names = path.toLowerCase().split('/');
    const others = names.map((_, at) => folded.get(names.slice(0, at + 1).join('/')));
    const clash = others.find((other) => other !== undefined && other !== path);
    if (clash) throw new Error(`${path} and ${clash} cannot both be in the project. Rename one.`);
  }
}

/** Changes that were made outside come in as the user's own. One whose file has changed here meanwhile is passed over. */
export function takeEdits(edits: readonly Edit[], contents: Contents): Steering {
  return {
    prepare(state) {
      const { files } = state;
      const current = edits.filter(({ path, seen }) => path !== SPEC_PATH && (files.get(path) ?? null) === seen);
      if (current.length === 0) return null;
      const after = new Set(files.keys());
      for (const { path, hash } of current) after[hash === null ? 'delete' : 'add'](path);
      requireStorable(after);
      const taken = new Set(current.map(({ hash }) => hash));
      return {
        events: editEvents(
          current.map(({ path, hash }) => ({ path, hash })),
          state,
        ),
        contents: new Map([...contents].filter(([hash]) => taken.has(hash))),
      };
    },
  };
}
