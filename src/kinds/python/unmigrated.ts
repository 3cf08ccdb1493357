import { ownPaths, type Found, type Gate } from '../../machine/gates/gate.ts';
import { isForTests } from '../../machine/layout.ts';

const MODELS_FILE = /^(.+\/)models(\.py|\/\w+\.py)$/;
const DJANGO_MODEL = /^class \w+\([^)]*\b(models\.Model|Abstract(Base)?User)\b/m;
const HAS_NO_TABLE = /^\s+(abstract\s*=\s*True|managed\s*=\s*False)/m;

function needsTable(source: string): boolean {
  const classes = source.split(/^(?=class )/m);
  return /^from django\b/m.test(source) && classes.some((text) => DJANGO_MODEL.test(text) && !HAS_NO_TABLE.test(text));
}

/** Django's tests make the tables of an app without migrations, and `migrate` does not, so only the real site fails. */
export const unmigrated: Gate = {
  kind: 'incomplete',
  async find(evidence) {
    const { files, read, layout } = evidence;
    const found = new Map<string, Found>();
    for (const path of ownPaths(evidence)) {
      const [app, hash] = [MODELS_FILE.exec(path)?.[1], files.get(path)];
      if (!app || !hash || isForTests(path, layout) || !needsTable(await read(hash))) continue;
      const [folder, marker] = [`${app}migrations/`, `${app}migrations/__init__.py`];
      const hasOne = [...files.keys()].some(
        (each) => each.startsWith(folder) && each.endsWith('.py') && each !== marker,
      );
      if (hasOne && files.has(marker)) continue;
      const lack = hasOne ? `${marker} is missing` : `${folder} holds no migration`;
      const message = `\`manage.py migrate\` would make no tables for these models, since ${lack}. Add it as a file, because what a script writes is not kept.`;
      found.set(app, { severity: 'caveat', message, path, subject: app, due: 'end' });
    }
    return [...found.values()];
  },
  // It is the cause of pages that fail for want of a table.
  warning: (findings) => findings.map(({ message }) => message).join('\n'),
};
