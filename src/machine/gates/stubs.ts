import type { Stub } from '../../run/syntax.ts';
import { isCode } from '../code-reader.ts';
import { isForTests, isSetAside } from '../layout.ts';
import { advising } from './advice.ts';
import { ownPaths, type Evidence, type Found, type Gate } from './gate.ts';

const nameOf = ({ owner, name }: Stub): string => (owner === null ? name : `${owner}.${name}`);

/** Another class has a real method of this name, in a file that mentions the stub's class. */
async function isOverridden(stub: Stub, { code, files }: Evidence): Promise<boolean> {
  for (const path of [...files.keys()].filter(isCode)) {
    const text = (await code.text(files, path)) ?? '';
    if (!text.includes(stub.name) || !text.includes(stub.owner ?? '')) continue;
    const { definitions = [], stubs = [] } = (await code.outline(files, path)) ?? {};
    const others = definitions.filter(
      ({ name, owner }) => name === stub.name && owner !== null && owner !== stub.owner,
    );
    const extendsIt = new RegExp(`\\bclass\\b.*(\\(|extends).*\\b${(stub.owner ?? '').replaceAll('$', '.')}\\b`);
    if (extendsIt.test(text) && others.some(({ line }) => !stubs.some((each) => each.line === line))) return true;
  }
  return false;
}

/** Functions that are there in name only. A later instruction may yet write them. */
export const stubs: Gate = {
  kind: 'unwritten',
  async find(evidence) {
    const { code, files, layout, run } = evidence;
    const found: Found[] = [];
    for (const path of ownPaths(evidence).filter((each) => !isForTests(each, layout) && !isSetAside(each))) {
      const imported = run?.origin ? await code.outline(run.origin.files, path) : null;
      const cameSo = new Set(imported?.stubs.map(nameOf));
      for (const stub of (await code.outline(files, path))?.stubs ?? []) {
        if (cameSo.has(nameOf(stub)) || (stub.mayBeAbstract && (await isOverridden(stub, evidence)))) continue;
        const [message, subject] = [`“${nameOf(stub)}” ${stub.why}.`, `${path} ${nameOf(stub)}`];
        found.push({ severity: 'caveat', message, path, line: stub.line, subject, unit: 'function', due: 'end' });
      }
    }
    return found;
  },
  refusal: advising(
    'Write them, or remove those that nothing needs. If you complete again, the user will see them as unwritten.',
  ),
};
