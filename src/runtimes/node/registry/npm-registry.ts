import pLimit from 'p-limit';
import { z } from 'zod';
import { Recent } from '../../../util/recent.ts';
import { NotInstalled, releasesOf, type Releases } from './releases.ts';
import { unpack, type InstalledPackage } from './tarball.ts';
import { chooseRelease, MAX_PACKAGES, Tree, type Placed, type TreeSources } from './tree.ts';

const AT_ONCE = 8;
const INSTALLATIONS_KEPT = 4;

export interface RegistrySettings {
  /** Empty for none. The user may change it at any time. */
  url(): string;
  onProgress(name: string | null): void;
}

export interface Wanted {
  /** Ranges by name. */
  used: Record<string, string>;
  /** Nothing imports these, so they only have to exist. */
  unused: Record<string, string>;
  provided: [name: string, version: string][];
  /** The text of package-lock.json. */
  lock: string;
}

export interface Installation {
  packages: InstalledPackage[];
  /** Those of `used` that can be imported. */
  names: string[];
  failures: Map<string, NotInstalled>;
  /** The packages whose install scripts were not run. */
  withScripts: string[];
}

const lockFile = z.object({
  packages: z.record(z.string(), z.object({ version: z.string().optional(), integrity: z.string().optional() })),
});

function lockedIn(text: string): { name: string; version: string; integrity: string | undefined }[] {
  try {
    return Object.entries(lockFile.parse(JSON.parse(text)).packages).flatMap(([folder, { version, integrity }]) =>
      version === undefined ? [] : { name: folder.replace(/.*node_modules\//, ''), version, integrity },
    );
  } catch {
    return [];
  }
}

/** Installs pure-JavaScript packages for the sandbox. No script of theirs is run. */
export class NpmRegistry {
  readonly #installations = new Map<string, Promise<Installation>>();
  readonly #unpacked = new Recent<InstalledPackage>(MAX_PACKAGES);
  readonly #limit = pLimit(AT_ONCE);

  constructor(private readonly settings: RegistrySettings) {}

  get isOn(): boolean {
    return this.settings.url() !== '';
  }

  async install(wanted: Wanted): Promise<Installation> {
    const key = JSON.stringify([this.settings.url(), wanted]);
    const installing = this.#installations.get(key) ?? this.#install(wanted);
    this.#installations.delete(key);
    const [oldest = ''] = this.#installations.set(key, installing).keys();
    if (this.#installations.size > INSTALLATIONS_KEPT) this.#installations.delete(oldest);
    const installation = await installing.finally(() => this.settings.onProgress(null));
    if ([...installation.failures.values()].some(({ fault }) => fault === 'passing')) this.#installations.delete(key);
    return installation;
  }

  async #install({ used, unused, provided, lock }: Wanted): Promise<Installation> {
    const [url, asked, locked] = [this.settings.url(), new Map<string, Promise<Releases>>(), lockedIn(lock)];
    const sources: TreeSources = {
      releasesOf: (name) =>
        asked.get(name) ?? (asked.set(name, this.#limit(releasesOf, url, name)).get(name) as Promise<Releases>),
      provided: new Map(provided),
      locked,
    };
    const failures = new Map<string, NotInstalled>();
    const attempt = <T>(name: string, work: Promise<T>): Promise<T | null> =>
      work.catch((error: unknown) => {
        failures.set(name, error instanceof NotInstalled ? error : new NotInstalled(String(error), 'passing'));
        return null;
      });
    const fetchOne = ({ name, folder, release }: Placed): Promise<InstalledPackage> => {
      const pinned = locked.find((each) => each.name === name && each.version === release.version)?.integrity;
      const dist = { ...release.dist, integrity: pinned ?? release.dist.integrity };
      return this.#unpacked.get(JSON.stringify([folder, dist]), () =>
        this.#limit(unpack, { name, folder, release: { ...release, dist } }),
      );
    };

    this.settings.onProgress(Object.keys(used)[0] ?? null);
    const tree = new Tree(sources);
    const [tops] = await Promise.all([
      Promise.all(Object.entries(used).map(([name, range]) => attempt(name, tree.addTop(name, range)))),
      ...Object.entries(unused).map(([name, range]) => attempt(name, chooseRelease(name, range, sources))),
    ]);
    const packages = new Set<InstalledPackage>();
    for (const top of tops.filter((each) => each !== null)) {
      this.settings.onProgress(top.name);
      const fetching = tree.complete(top).then((all) => Promise.all(all.map(fetchOne)));
      for (const each of (await attempt(top.name, fetching)) ?? []) packages.add(each);
    }
    const withScripts = [...tree.placed.values()].flatMap(({ name, release }) =>
      release.hasInstallScript ? name : [],
    );
    return {
      packages: [...packages],
      names: Object.keys(used).filter((name) => !failures.has(name)),
      failures,
      withScripts,
    };
  }
}
