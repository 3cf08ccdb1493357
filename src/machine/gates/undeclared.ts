import { advising } from './advice.ts';
import { ownPaths, type Evidence, type Found, type Gate } from './gate.ts';
import type { FileTree } from '../../run/contents.ts';
import { isSetAside } from '../layout.ts';

/** The first import of each package that the runtime lent. */
async function importsIn(
  files: FileTree,
  paths: string[],
  { code, report, layout }: Evidence,
): Promise<Map<string, { path: string; line: number }>> {
  const lent = new Map(Object.entries(report.undeclared?.modules ?? {}));
  const found = new Map<string, { path: string; line: number }>();
  for (const path of paths.filter((each) => layout.source.test(each) && !isSetAside(each))) {
    const text = (await code.text(files, path)) ?? '';
    if (![...lent.keys()].some((module) => text.includes(module))) continue;
    for (const { module, line, isOptional } of (await code.outline(files, path))?.imports ?? []) {
      const name = lent.get(module.replace(/\..*/, ''));
      if (name !== undefined && !isOptional && !found.has(name)) found.set(name, { path, line });
    }
  }
  return found;
}

/** Packages that the code imports and our runtime has, but that a clean install of the project would lack. */
export const undeclared: Gate = {
  kind: 'undeclared',
  async find(evidence) {
    const { files, report, run, code } = evidence;
    if (!report.undeclared) return [];
    const { manifests } = report.undeclared;
    const imported = run?.origin?.files;
    const isListChanged =
      imported !== undefined && code.changed(imported, files).some((path) => manifests.includes(path));
    const cameSo = imported && !isListChanged ? await importsIn(imported, [...imported.keys()], evidence) : null;
    const paths = isListChanged ? [...files.keys()] : ownPaths(evidence);
    return [...(await importsIn(files, paths, evidence))].map(([name, place]): Found => {
      const where =
        manifests[0] === undefined ? 'the project has no list of its packages' : `${manifests[0]} does not list it`;
      // A folder that lists nothing makes no claim about what it installs.
      const isOwnFault = !cameSo?.has(name) && manifests.length > 0;
      const message = `${place.path} imports ${name}, and ${where}, so a clean install would lack it.`;
      const due = cameSo?.has(name) ? 'never' : 'end';
      return { severity: isOwnFault ? 'failure' : 'caveat', message, ...place, subject: name, unit: 'package', due };
    });
  },
  refusal: advising('Declare each of them.'),
};
