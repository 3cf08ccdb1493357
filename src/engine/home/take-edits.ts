import { SPEC_PATH } from '../../machine/spec-file.ts';
import type { Contents } from '../../run/contents.ts';
import type { RunEvent } from '../../run/events.ts';
import { clashingPath, MAX_FILES } from '../../run/paths.ts';
import type { Steering } from '../steering.ts';

/** A null hash deletes the file. `seen` is the hash that the run had for it when the two were compared. */
export interface Edit {
  path: string;
  hash: string | null;
  seen: string | null;
}

/** Changes that were made outside come in as the user's own. One whose file has changed here meanwhile is passed over. */
export function takeEdits(edits: readonly Edit[], contents: Contents): Steering {
  return {
    prepare({ files, locked }) {
      const current = edits.filter(({ path, seen }) => path !== SPEC_PATH && (files.get(path) ?? null) === seen);
      const after = new Set(files.keys());
      for (const { path, hash } of current) if (hash === null) after.delete(path);
      for (const { path } of current.filter((each) => each.hash !== null && !after.has(each.path))) {
        const clash = clashingPath(path, after);
        if (clash) throw new Error(`${path} cannot come in, since it clashes with ${clash}.`);
        if (after.add(path).size > MAX_FILES) throw new Error(`A project has at most ${MAX_FILES} files.`);
      }
      if (current.length === 0) return null;
      const unlocked = current.flatMap(({ path, hash }): RunEvent[] =>
        hash === null && locked.has(path) ? [{ type: 'locked', path, locked: false }] : [],
      );
      const taken = new Set(current.map(({ hash }) => hash));
      return {
        events: [
          ...unlocked,
          { type: 'changed', files: current.map(({ path, hash }) => ({ path, hash })), by: 'user' },
        ],
        contents: new Map([...contents].filter(([hash]) => taken.has(hash))),
      };
    },
  };
}
