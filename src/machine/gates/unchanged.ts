import { isAcceptance } from '../../run/acceptance/files.ts';
import { isCode } from '../code-reader.ts';
import { isForTests, isProse } from '../layout.ts';
import { silent } from './advice.ts';
import type { Gate } from './gate.ts';

/** A request to change a project that works is met by doing nothing, as far as its tests can tell. */
export const unchanged: Gate = {
  kind: 'nothing-changed',
  async find({ files, run, code, layout }) {
    const before = run?.filesAtRequest ?? run?.origin?.files;
    if (!run || !before) return [];
    const changed = code.changed(before, files).filter((path) => !isAcceptance(run, path));
    const subject = String(run.followUps.length);
    const what = run.filesAtRequest ? 'after the last request' : 'in the project';
    if (changed.length === 0)
      return [{ severity: 'caveat', message: `Nothing was changed ${what}.`, subject, due: 'end' }];

    for (const path of changed.filter((each) => layout.source.test(each) || !isProse(each))) {
      const [was, now] = isCode(path) ? await Promise.all([code.outline(before, path), code.outline(files, path)]) : [];
      if (!isForTests(path, layout) && (!was || was.digest !== now?.digest)) return [];
    }
    return [{ severity: 'note', message: `Only tests, comments or documents were changed ${what}.`, subject }];
  },
  warning: silent,
  refusal: () =>
    'Nothing was changed. Make the change that was asked for. If none is needed, complete again and say why: the user will see that nothing changed.',
};
