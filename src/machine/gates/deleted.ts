import { listed } from '../../util/listed.ts';
import { silent } from './advice.ts';
import type { Gate } from './gate.ts';

const MAX_NAMED = 20;

/** The model has been refused once for each of these, and has insisted. No test need notice that they are gone. */
export const deleted: Gate = {
  kind: 'deleted',
  find({ files, run, code }) {
    const imported = run?.origin?.files;
    const missing = imported ? code.changed(imported, files).filter((path) => !files.has(path)) : [];
    const moved = new Set(missing.length > 0 ? files.values() : []);
    const gone = missing.filter((path) => !moved.has(imported?.get(path) ?? ''));
    return gone.length > 0
      ? [{ severity: 'note', message: `The project no longer has ${listed(gone, MAX_NAMED)}.` }]
      : [];
  },
  warning: silent,
};
