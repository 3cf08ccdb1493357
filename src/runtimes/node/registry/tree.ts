// Chooses versions and lays them out as npm does: each as high in node_modules as it can go.
import satisfies from 'semver/functions/satisfies';
import maxSatisfying from 'semver/ranges/max-satisfying';
import { isFromRegistry } from '../catalogue.ts';
import { ancestorsOf, INSTALLED, resolvePath } from '../modules/paths.ts';
import { NotInstalled, release, type Release, type Releases } from './releases.ts';

export const MAX_PACKAGES = 800;

export interface Placed {
  name: string;
  folder: string;
  release: Release;
}

export interface TreeSources {
  releasesOf(name: string): Promise<Releases>;
  /** The versions of the packages that are there already. */
  provided: ReadonlyMap<string, string>;
  /** What package-lock.json holds. */
  locked: readonly { name: string; version: string }[];
}

const accepts = (version: string, range: string): boolean => range === 'latest' || satisfies(version, range);

/** An alias reads `npm:name@range`. */
function unaliased(name: string, range: string): [name: string, range: string] {
  const [, real, wanted = '*'] = /^npm:(@?[^@]+)(?:@(.*))?$/.exec(range) ?? [];
  return real === undefined ? [name, range] : [real, wanted];
}

export async function chooseRelease(alias: string, given: string, sources: TreeSources): Promise<Release> {
  const [name, range] = unaliased(alias, given);
  if (!isFromRegistry(range)) throw new NotInstalled(`${name} does not come from the registry`, 'runtime');
  const { versions, 'dist-tags': tags } = await sources.releasesOf(name);
  const locked = sources.locked.flatMap((each) => (each.name === alias ? each.version : []));
  const preferred = [...locked, tags.latest ?? ''].filter((each) => each in versions);
  const version =
    tags[range] ?? preferred.find((each) => satisfies(each, range)) ?? maxSatisfying(Object.keys(versions), range);
  const chosen = release.safeParse(versions[version ?? '']).data;
  if (!chosen) throw new NotInstalled(`no version of ${name} matches ${range}`, 'project');
  return chosen;
}

export class Tree {
  /** By folder. */
  readonly placed = new Map<string, Placed>();

  constructor(private readonly sources: TreeSources) {}

  /** The project's own choices come first, so that they get the top folders. */
  async addTop(name: string, range: string): Promise<Placed> {
    return this.#place(name, `${INSTALLED}/${name}`, await chooseRelease(name, range, this.sources));
  }

  /** Gives the package and all that it needs. */
  async complete(top: Placed): Promise<Placed[]> {
    const found = new Set([top]);
    for (const parent of found) {
      const { dependencies, optionalDependencies, peerDependencies, peerDependenciesMeta } = parent.release;
      // Optional ones are nearly always native programs.
      const own = Object.entries(dependencies).filter(([name]) => !(name in optionalDependencies));
      const peers = Object.entries(peerDependencies).filter(([name]) => !(name in dependencies));
      for (const [name, range] of own) if (!range.includes(':')) this.sources.releasesOf(name).catch(() => undefined);
      for (const [name, range] of [...own, ...peers]) {
        const isPeer = !(name in dependencies);
        const { version, placed } = this.#nearest(name, parent.folder);
        const isMet = version !== undefined && accepts(version, unaliased(name, range)[1]);
        if (isPeer && version !== undefined && !isMet && parent === top)
          throw new NotInstalled(`it needs ${name} ${range}, and the project has ${version}`, 'project');
        if (placed && (isMet || isPeer)) found.add(placed);
        if (isMet || (isPeer && (version !== undefined || peerDependenciesMeta[name]?.optional))) continue;
        const folder = version === undefined ? INSTALLED : `${parent.folder}/node_modules`;
        found.add(this.#place(name, `${folder}/${name}`, await chooseRelease(name, range, this.sources)));
      }
    }
    return [...found];
  }

  #nearest(name: string, from: string): { version: string | undefined; placed: Placed | undefined } {
    const placed = ancestorsOf(from)
      .map((folder) => this.placed.get(resolvePath(folder, `node_modules/${name}`)))
      .find(Boolean);
    return { version: placed?.release.version ?? this.sources.provided.get(name), placed };
  }

  #place(name: string, folder: string, chosen: Release): Placed {
    if (this.placed.size >= MAX_PACKAGES)
      throw new NotInstalled(`the project would need more than ${MAX_PACKAGES} packages`, 'runtime');
    const placed = { name, folder, release: chosen };
    this.placed.set(folder, placed);
    return placed;
  }
}
