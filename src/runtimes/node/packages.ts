// Gives a project its packages: a bundled one where that fits, and else the registry's.
import type { Finding } from '../../run/findings.ts';
import type { ProjectFiles } from '../../run/runtime.ts';
import { listed } from '../../util/listed.ts';
import { textOf } from '../../util/text-of.ts';
import type { Downloads } from '../downloads.ts';
import { CATALOGUE, downloadArchive } from './archives.ts';
import { FOR_VITEST } from './bundled.ts';
import { choose, findingsOn, fits, isAlwaysOurs, isTooling, needsAtLeast, type BundledPackage } from './catalogue.ts';
import { isKnownRelease } from './known-releases.ts';
import { INSTALLED, isTypeScript, PROJECT } from './modules/paths.ts';
import { packageNameIn } from './modules/resolver.ts';
import type { Supplies } from './modules/supplies.ts';
import type { Installation, NpmRegistry } from './registry/npm-registry.ts';
import type { NotInstalled } from './registry/releases.ts';
import type { InstalledPackage } from './registry/tarball.ts';
import { dependenciesOf, workspacesOf } from './workspaces.ts';

export type { Supplies };

const MAY_IMPORT = /(?<!\.config)\.([cm]?[jt]sx?|css|html)$|(^|\/)[^./]+$/;
const QUOTED_NAME = /(?<=['"`])(node:)?@?[\w~][\w./~-]*(?=['"`?])/g;
const NOTHING_INSTALLED: Installation = { packages: [], names: [], failures: new Map(), withScripts: [] };

/** What one state of a project runs with, and what the model should know about it. */
export interface Needs {
  /** For a script, a server or node:test. */
  supplies: Supplies;
  /** The same, with the test runner and its DOM. */
  withVitest(): Promise<Supplies>;
  /** The same for the same supplies. */
  key: string;
  /** With their ranges, as package.json has them. */
  dependencies: Record<string, string>;
  bundled: BundledPackage[];
  installed: InstalledPackage[];
  findings: Finding[];
  notes: string[];
  /** One is missing that may be there next time. */
  lacksPackages: boolean;
}

/** amaro's single CommonJS file. */
export function downloadStripper(downloads: Downloads): Promise<Blob> {
  return downloadArchive(downloads, 'stripper');
}

/** Everything in quotes that could name a package. */
function namesIn(files: ProjectFiles): Set<string> {
  const names = new Set<string>();
  for (const [path, content] of files)
    if (MAY_IMPORT.test(path))
      for (const [text] of textOf(content).matchAll(QUOTED_NAME)) names.add(packageNameIn(text));
  return names;
}

/** `@types/a__b` describes `@a/b`. */
const describedBy = (name: string): string => name.replace(/^@types\/(.*)__/, '@$1/').replace(/^@types\//, '');

function findingOn(name: string, { fault, message }: NotInstalled, files: ProjectFiles): Finding {
  const about = { path: 'package.json', subject: name, unit: 'package' };
  return fault === 'project' && !steersNpm(name, files)
    ? { ...about, kind: 'missing', severity: 'failure', message: `npm install would fail on ${name}: ${message}.` }
    : {
        ...about,
        kind: 'unavailable',
        severity: 'caveat',
        message: `${name} could not be installed here (${message}), so no code that imports it was tested.`,
      };
}

const isLocked = (name: string, lock: string): boolean => lock.includes(`"node_modules/${name}"`);

/** The project tells npm of other sources or versions, so npm may manage what fails here. */
function steersNpm(name: string, files: ProjectFiles): boolean {
  const read = (path: string): string => textOf(files.get(path) ?? '');
  return (
    /registry|legacy-peer-deps|force/.test(read('.npmrc')) ||
    /"overrides"\s*:/.test(read('package.json')) ||
    (name.startsWith('@') && isLocked(name, read('package-lock.json')))
  );
}

async function install(
  files: ProjectFiles,
  dependencies: Record<string, string>,
  named: ReadonlySet<string>,
  registry: NpmRegistry | undefined,
): Promise<Installation> {
  const ours = (name: string): BundledPackage | undefined => {
    const range = dependencies[name] ?? '*';
    const chosen = choose(CATALOGUE.packages, name, range);
    return chosen && (isAlwaysOurs(name) || fits(chosen, range)) ? chosen : undefined;
  };
  const others = Object.entries(dependencies).filter(([name]) => !ours(name) && !isTooling(name));
  const lock = textOf(files.get('package-lock.json') ?? '');
  // Nothing of these is installed, but one that does not exist stops npm install.
  const tools = Object.entries(dependencies).filter(
    ([name, range]) => (isTooling(name) || isAlwaysOurs(name)) && !isKnownRelease(name, range) && !isLocked(name, lock),
  );
  if (!registry?.isOn || others.length + tools.length === 0) return NOTHING_INSTALLED;
  // A bundled one in another version may be what a bundled one imports.
  const isUsed = (name: string): boolean =>
    named.has(name) || name === 'happy-dom' || CATALOGUE.packages.some((each) => each.name === name);
  const used = others.filter(([name]) => isUsed(name));
  const types = Object.entries(dependencies).filter(
    ([name]) => name.startsWith('@types/') && used.some(([other]) => other === describedBy(name)),
  );
  const provided = Object.keys(dependencies).flatMap((name): [string, string][] => {
    const version = ours(name)?.version;
    return version === undefined || isAlwaysOurs(name) ? [] : [[name, version]];
  });
  return registry.install({
    used: Object.fromEntries([...used, ...types]),
    unused: Object.fromEntries([...tools, ...others.filter(([name]) => !isUsed(name))]),
    provided,
    lock,
  });
}

function bundledFor(ranges: Record<string, string>, installed: readonly string[]): BundledPackage[] {
  const wanted = new Map(Object.entries(ranges));
  return Array.from(wanted, ([name, range]) => {
    const chosen = installed.includes(name) ? undefined : choose(CATALOGUE.packages, name, range);
    for (const other of chosen?.brings ?? []) if (!wanted.has(other)) wanted.set(other, '*');
    return chosen ?? [];
  }).flat();
}

/** `linked` packages are folders of the project, as after `npm link`. */
export async function needsOf(
  files: ProjectFiles,
  downloads: Downloads,
  { registry, linked }: { registry?: NpmRegistry; linked?: Supplies['declared'] } = {},
): Promise<Needs> {
  const [dependencies, named] = [dependenciesOf(files), namesIn(files)];
  const { packages: installed, names, failures, withScripts } = await install(files, dependencies, named, registry);
  const bundled = bundledFor(dependencies, names);
  const download = (name: string): Promise<Blob> => downloadArchive(downloads, name);
  const archivesOf = (all: BundledPackage[]): Promise<Blob[]> =>
    Promise.all(all.map(({ archive }) => download(archive)));
  const forVitest = bundled.filter(({ name }) => 'vitest' in dependencies && FOR_VITEST.includes(name));
  const [stripper, archives, sqlite] = await Promise.all([
    [...files.keys()].some(isTypeScript) ? downloadStripper(downloads) : null,
    archivesOf(bundled.filter((each) => !forVitest.includes(each))),
    named.has('node:sqlite')
      ? Promise.all([download('sqlite-script'), download('sqlite-wasm')]).then(([script, wasm]) => ({ script, wasm }))
      : null,
  ]);
  const declared: Supplies['declared'] = {
    ...Object.fromEntries([
      ...Object.keys(dependencies).map((name) => [name, names.includes(name) ? `${INSTALLED}/${name}` : null] as const),
      ...bundled.map(({ name, folder }) => [name, folder] as const),
      ...workspacesOf(files).map(({ name, folder }) => [name, `${PROJECT}/${folder}`] as const),
    ]),
    ...linked,
  };
  const supplies = { declared, archives: [...archives, ...installed.map(({ code }) => code)], stripper, sqlite };

  const standsIn = (name: string): boolean => bundled.some((each) => each.name === name);
  const isTold = ([name, { fault }]: [string, NotInstalled]): boolean =>
    fault === 'project' || (!standsIn(name) && !isTooling(name) && named.has(name));
  const told = new Map([...failures].filter(isTold));
  // With a registry, a package that nothing imports has only been looked up.
  const isBundledOnly = (name: string): boolean => !told.has(name) && (standsIn(name) || !registry?.isOn);
  const untold = Object.fromEntries(Object.entries(dependencies).filter(([name]) => isBundledOnly(name)));
  const findings = [...told].map(([name, why]) => findingOn(name, why, files));
  const { typescript = '6' } = dependencies;
  const isOtherCompiler = !needsAtLeast(typescript, 6) || needsAtLeast(typescript, 7);
  return {
    supplies,
    withVitest: async () => ({ ...supplies, archives: [...(await archivesOf(forVitest)), ...supplies.archives] }),
    key: JSON.stringify([declared, installed.map(({ key }) => key), stripper !== null, sqlite !== null]),
    dependencies,
    bundled,
    installed,
    findings: [...findings, ...findingsOn(CATALOGUE.packages, untold)],
    notes: [
      ...(withScripts.length > 0 ? [`The install scripts of ${listed(withScripts)} were not run.`] : []),
      ...(isOtherCompiler ? [`Types were checked with TypeScript 6, and package.json asks for ${typescript}.`] : []),
    ],
    // What one registry lacks, the next may have.
    lacksPackages:
      findings.some(({ kind }) => kind === 'missing') ||
      [...failures].some(([name, { fault }]) => fault === 'passing' && !isTooling(name) && !isAlwaysOurs(name)),
  };
}
