// The packages that a project needs to run and to be tested, from all the files that may declare them.
import type { ProjectFiles } from '../../run/runtime.ts';
import { textOf, utf16Of } from '../../util/text-of.ts';
import { readSetupCfg, readToxIni } from './manifests/ini.ts';
import { canonicalName, linesIn, type Manifest } from './manifests/manifest.ts';
import { readPyproject } from './manifests/pyproject.ts';
import { readSetupScript } from './manifests/setup-script.ts';
import { isTool, PackageUse } from './package-use.ts';

export { canonicalName };

const MAX_REQUIREMENTS = 200;
const MAX_NOTES = 10;
const FOR_TESTS = /^(tests?|testing)$/i;
const FOR_DEVELOPERS = /^(dev|develop|development|local)$/i;
const FOR_RUNNING = /^(|base|common|main|prod|production|requirements)$/i;
/** It captures what the file is for. */
const REQUIREMENTS_FILE = /^(?:(dev|tests?)[-_/])?requirements(?:[-_./](\w+))?\.txt$/i;
/** A name, then only what extras, versions and markers are made of: no URL and no path. */
const FROM_AN_INDEX = /^([a-z\d][\w.-]*)\s*(?:[[(<>=!~;][\w\s[\]()<>=!~;,.*+'"-]*)?$/i;
const THIS_FOLDER = /^((-e|--editable)[\s=]*)?(file:)?\.\/?(\[.*\])?$/;
const READERS = new Map([
  ['pyproject.toml', readPyproject],
  ['setup.py', readSetupScript],
  ['setup.cfg', readSetupCfg],
  ['tox.ini', readToxIni],
]);

export interface Requirement {
  /** In the index's spelling. */
  name: string;
  line: string;
  /** The file that declares it. */
  path: string;
}

export interface Declared {
  requirements: Requirement[];
  notes: string[];
}

type Line = Omit<Requirement, 'name'>;
interface List {
  label: string;
  lines: Line[];
}

const linesOf = (lists: List[], label: RegExp): Line[] =>
  lists.flatMap((list) => (label.test(list.label) ? list.lines : []));

function pathFrom(from: string, relative: string): string {
  const parts = from.split('/').slice(0, -1);
  for (const part of relative.split('/')) {
    if (part === '..') parts.pop();
    else if (part !== '.') parts.push(part);
  }
  return parts.join('/');
}

/** All the lists that a project has, whatever each is for. */
class Lists {
  readonly notes = new Set<string>();
  readonly main: Line[] = [];
  readonly extras: List[] = [];
  /** Groups and requirements files. */
  readonly others: List[] = [];
  pytestSettings: string;
  #ownName?: string;
  readonly #files: ProjectFiles;

  constructor(files: ProjectFiles) {
    this.#files = files;
    this.pytestSettings = ['pytest.ini', '.pytest.ini', 'pytest.toml', '.pytest.toml']
      .map((path) => textOf(files.get(path) ?? ''))
      .join();
    for (const path of files.keys()) {
      const [isList, before, after] = REQUIREMENTS_FILE.exec(path) ?? [];
      if (isList) this.others.push({ label: before ?? after ?? '', lines: [{ line: `-r ${path}`, path: '' }] });
    }
    for (const [path, read] of READERS) {
      const manifest = this.#read(path, read);
      if (manifest) this.#add(manifest, path);
    }
  }

  #add({ name, main, extras, groups, pytest = '' }: Manifest, path: string): void {
    const placed = (lines: string[]): Line[] => lines.map((line) => ({ line: line.trim(), path }));
    const listed = (lists: Manifest['extras']): List[] =>
      Object.entries(lists).map(([label, lines]) => ({ label: canonicalName(label), lines: placed(lines) }));
    this.#ownName ??= name && canonicalName(name);
    this.main.push(...placed(main));
    this.extras.push(...listed(extras));
    this.others.push(...listed(groups));
    this.pytestSettings += pytest;
  }

  #read<T>(path: string, read: (text: string) => T): T | undefined {
    const content = this.#files.get(path);
    if (content === undefined) return undefined;
    try {
      // pip goes by a requirements file's byte-order mark. The other files are always UTF-8.
      const text = (READERS.has(path) ? null : utf16Of(content)) ?? textOf(content);
      if (text.includes('\0')) throw new Error('it is not UTF-8 text');
      return read(text);
    } catch (error) {
      this.notes.add(`${path} could not be read: ${(error as Error).message.split('\n', 1).join()}.`);
      return undefined;
    }
  }

  /** Follows included files, and the project's references to its own extras. */
  expand(lines: readonly Line[], notes = this.notes): Requirement[] {
    const [queue, followed, found] = [[...lines], new Set<string | List>(), [] as Requirement[]];
    const follow = (source: string | List, more: () => Line[]): void => {
      if (!followed.has(source)) for (const each of more()) queue.push(each);
      followed.add(source);
    };
    for (const { line, path } of queue) {
      const name = canonicalName(FROM_AN_INDEX.exec(line)?.[1] ?? '');
      const included = pathFrom(path, /^(?:-r|--requirement)[\s=]*(\S.*)$/.exec(line)?.[1] ?? '');
      if (THIS_FOLDER.test(line) || (name && name === this.#ownName)) {
        const wanted = (/\[(.*?)\]/.exec(line)?.[1] ?? '').split(',').map((each) => canonicalName(each.trim()));
        for (const extra of this.extras) if (wanted.includes(extra.label)) follow(extra, () => extra.lines);
      } else if (name) found.push({ name, line, path });
      else if (this.#files.has(included))
        follow(included, () => (this.#read(included, linesIn) ?? []).map((each) => ({ line: each, path: included })));
      else notes.add(`"${line.slice(0, 80)}" in ${path} was ignored: only packages named by name can be installed.`);
    }
    return found;
  }
}

function withinLimits(all: readonly Requirement[], { notes: said }: Lists): Declared {
  const requirements = [...new Map(all.map((each) => [each.line, each])).values()];
  const notes = [...said].slice(0, MAX_NOTES);
  if (requirements.length > MAX_REQUIREMENTS)
    notes.push(`Only the first ${MAX_REQUIREMENTS} requirements are installed.`);
  return { requirements: requirements.slice(0, MAX_REQUIREMENTS), notes };
}

export function declaredRequirements(files: ProjectFiles): Declared {
  const lists = new Lists(files);
  const use = new PackageUse(files, lists.pytestSettings);
  const labelled = (label: RegExp): Line[] => linesOf([...lists.extras, ...lists.others], label);
  const [forTests, forDevelopers] = [labelled(FOR_TESTS), labelled(FOR_DEVELOPERS)];
  const main = lists.expand(lists.main);
  const listed = lists.expand([
    ...linesOf(lists.others, FOR_RUNNING),
    ...(forTests.length > 0 ? forTests : forDevelopers),
  ]);
  /** Of a list that is only a fallback: what no other has named, and `isWanted`. */
  const addFrom = (lines: Line[], isWanted: (name: string) => boolean): void => {
    const named = new Set([...main, ...listed].map(({ name }) => name));
    listed.push(...lists.expand(lines, new Set()).filter(({ name }) => !named.has(name) && isWanted(name)));
  };
  addFrom(forDevelopers, (name) => name.startsWith('pytest-') || use.byAnything(name));
  addFrom(labelled(/^tox$/), (name) => forTests.length + forDevelopers.length === 0 || use.byTests(name));
  addFrom(linesOf(lists.extras, /^/), (name) => use.byTests(name));
  return withinLimits([...main, ...listed.filter(({ name }) => !isTool(name) || use.byAnything(name))], lists);
}

/** Exactly these, whatever they are for. */
export function requirementsAmong(lines: readonly string[]): Declared {
  const lists = new Lists(new Map([['requirements.txt', lines.join('\n')]]));
  return withinLimits(lists.expand(linesOf(lists.others, FOR_RUNNING)), lists);
}
