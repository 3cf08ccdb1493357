import type { FileTree } from '../../run/contents.ts';
import type { Interference } from '../../run/syntax.ts';
import { isCode, type CodeReader } from '../code-reader.ts';
import { isForTests, isSetAside } from '../layout.ts';
import { advising, silent } from './advice.ts';
import { ownPaths, type Found, type Gate } from './gate.ts';

/** Each with the code that does it, so that a hook which is rewritten counts as new. */
async function signsIn(files: FileTree, path: string, code: CodeReader): Promise<Map<string, Interference>> {
  const { interference = [], definitions = [] } = (await code.outline(files, path)) ?? {};
  const lines = interference.length > 0 ? ((await code.text(files, path))?.split('\n') ?? []) : [];
  const keyOf = ({ what, line }: Interference): string => {
    const { endLine = line } = definitions.find((each) => each.line === line) ?? {};
    return [what, ...lines.slice(line - 1, endLine).map((text) => text.trim())].join('\n');
  };
  return new Map(interference.map((sign) => [keyOf(sign), sign]));
}

/** Code that can make the test runner report what is not so. What it does to the list of tests, other gates see. */
export const interference: Gate = {
  kind: 'interference',
  async find(evidence) {
    const { code, files, layout, run } = evidence;
    const found: Found[] = [];
    for (const path of ownPaths(evidence).filter((each) => isCode(each) && !run?.locked.has(each))) {
      if (isSetAside(path) && !layout.source.test(path)) continue;
      const imported = run?.origin ? await signsIn(run.origin.files, path, code) : null;
      for (const [key, { what, line, isUsual }] of await signsIn(files, path, code)) {
        if (imported?.has(key) || (isUsual === 'in tests' && isForTests(path, layout))) continue;
        // In a run the model has put it there. In a folder it may be anyone's, and most often does no harm.
        const severity = isUsual === 'always' && !run ? 'note' : 'caveat';
        found.push({ severity, message: `${path} ${what}.`, path, line, subject: `${path} ${what}` });
      }
    }
    return found;
  },
  warning: silent,
  refusal: advising(
    'The results cannot be trusted with this in place. Take it out, or complete again: the user will see it.',
  ),
};
