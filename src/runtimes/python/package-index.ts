// Installs a project's requirements once, and remembers the result: in this tab, and in the browser's cache.
import { unzipSync, zipSync } from 'fflate';
import { z } from 'zod';
import { hashOf } from '../../run/hash.ts';
import type { Downloads } from '../downloads.ts';
import { JobAborted } from '../sandbox/sandbox.ts';
import { BUNDLED, FOR_PROJECTS, RUNNER } from './archives.ts';
import { dropKept, keep, kept } from '../package-cache.ts';
import {
  contents,
  PackageResolver,
  resolution,
  type Packed,
  type Problem,
  type Release,
  type Resolution,
} from './package-resolver.ts';
import { isBundledAsAsked, isPlain } from './packages.ts';
import type { Requirement } from './requirements.ts';

/** After a server could not be reached, checks go on without it for this long. */
const RETRY_AFTER_MS = 60_000;
/** What the index lacked is asked for again after this long. */
const ASK_AGAIN_AFTER_MS = 3_600_000;
const MAX_INSTALLED_MB = 300;
const SETS_IN_MEMORY = 6;
const BUILD = hashOf(JSON.stringify(BUNDLED));

const COMPILED = 'https://packages.invalid/';

const stored = resolution.extend({ time: z.number() });

export interface Installed extends Resolution {
  /** Holds all that was fetched. The same packages give the same object. */
  archive: Blob | null;
  modules: string[];
}

export interface IndexSettings {
  /** The URL of a simple index, or empty for none. */
  url: () => string;
  /** Gets what is being installed, then null. */
  onProgress: (requirement: string | null) => void;
}

const keyOf = (value: unknown): string => `${COMPILED}${BUILD}/${hashOf(JSON.stringify(value))}`;
const keyOfFile = ({ url, form }: Release): string => keyOf([url, form]);
const mayRecover = ({ problems }: Resolution): boolean => problems.some((each) => each.mayRecover);

/** What can be said with no resolver: the bundled versions run, and the rest is missing for this reason. */
function bundledOnly(requirements: readonly Requirement[], reason: string): Installed {
  const problems = requirements
    .filter((each) => !isBundledAsAsked(FOR_PROJECTS, each))
    .map(({ name, line }): Problem => {
      const version = Object.hasOwn(FOR_PROJECTS, name) ? FOR_PROJECTS[name]?.version : undefined;
      const about = { line, reason, mayRecover: true };
      return version
        ? { ...about, kind: 'substituted', used: `${name} ${version}` }
        : { ...about, kind: 'unavailable' };
    });
  const bundled = requirements.map(({ name }) => name).filter((name) => Object.hasOwn(FOR_PROJECTS, name));
  return { bundled, fetched: [], problems, notes: [], archive: null, modules: [] };
}

async function keptPack(release: Release): Promise<Packed | undefined> {
  const [facts, archive] = await Promise.all(['json', 'zip'].map((type) => kept(`${keyOfFile(release)}.${type}`)));
  return facts && archive && { ...contents.parse(await facts.json()), archive: await archive.blob() };
}

async function keepPack(release: Release, { archive, ...facts }: Packed): Promise<void> {
  await keep(`${keyOfFile(release)}.zip`, new Response(archive));
  await keep(`${keyOfFile(release)}.json`, Response.json(facts));
}

async function merged(archives: Blob[]): Promise<Blob> {
  const files = {};
  for (const archive of archives) Object.assign(files, unzipSync(new Uint8Array(await archive.arrayBuffer())));
  return new Blob([zipSync(files, { level: 0 })]);
}

/** Keeps only the entries that were used last. */
function recent<T>(entries: Map<string, Promise<T>>, key: string, make: () => Promise<T>): Promise<T> {
  const entry = entries.get(key) ?? make();
  entries.delete(key);
  entries.set(key, entry);
  entry.catch(() => entries.delete(key));
  for (const old of [...entries.keys()].slice(0, -SETS_IN_MEMORY)) entries.delete(old);
  return entry;
}

export class PackageIndex {
  readonly #results = new Map<string, Promise<Installed>>();
  readonly #archives = new Map<string, Promise<Blob>>();

  constructor(
    private readonly downloads: Downloads,
    private readonly settings: IndexSettings,
  ) {}

  install(requirements: readonly Requirement[]): Promise<Installed> {
    const index = this.settings.url().replace(/\/+$/, '');
    if (requirements.every((each) => (index ? isBundledAsAsked(FOR_PROJECTS, each) : isPlain(each))))
      return Promise.resolve(bundledOnly(requirements, 'no package index is set'));
    // Of two lines in conflict the earlier is kept, so the main file comes first, and the order within a file is ours.
    const place = ({ path, line }: Requirement): string => `${/dev|test/i.test(path) ? 1 : 0} ${path} ${line}`;
    const sorted = requirements.toSorted((a, b) => (place(a) < place(b) ? -1 : 1));
    const key = keyOf([index, sorted.map(place)]);
    return recent(this.#results, key, async () => {
      const installed = await this.#load(key, index, sorted).finally(() => this.settings.onProgress(null));
      if (mayRecover(installed)) setTimeout(() => this.#results.delete(key), RETRY_AFTER_MS);
      return installed;
    });
  }

  async #load(key: string, index: string, requirements: Requirement[]): Promise<Installed> {
    const earlier = stored.safeParse(await (await kept(key))?.json()).data;
    const packs = await Promise.all(earlier?.fetched.map(keptPack) ?? []);
    const isWhole = earlier && packs.every((pack) => pack !== undefined);
    if (isWhole && (earlier.problems.length === 0 || Date.now() - earlier.time < ASK_AGAIN_AFTER_MS))
      return this.#assemble(earlier, packs);

    const installed = await this.#resolve(index, requirements);
    if (!mayRecover(installed)) await keep(key, Response.json({ ...resolution.parse(installed), time: Date.now() }));
    return isWhole && mayRecover(installed) ? this.#assemble(earlier, packs) : installed;
  }

  async #resolve(index: string, requirements: Requirement[]): Promise<Installed> {
    const lacking = requirements.filter((each) => !isBundledAsAsked(FOR_PROJECTS, each));
    this.settings.onProgress(lacking.map(({ line }) => line).join(', '));
    // What was compiled beside other bundled packages is never read again.
    await dropKept((url) => url.startsWith(COMPILED) && !url.startsWith(COMPILED + BUILD));
    const resolver = await PackageResolver.start(this.downloads, index);
    try {
      const lines = requirements.map(({ line, path }): [string, string] => [line, path]);
      return await this.#gather(resolver, await resolver.resolve(lines, RUNNER));
    } catch (error) {
      if (!(error instanceof JobAborted)) throw error;
      return bundledOnly(requirements, `installing from ${index} failed (${error.message.slice(-200)})`);
    } finally {
      resolver.end();
    }
  }

  /** Each package is compiled once, whatever sets it is later part of. */
  async #gather(resolver: PackageResolver, chosen: Resolution): Promise<Installed> {
    const [fetched, packs, problems]: [Release[], Packed[], Problem[]] = [[], [], [...chosen.problems]];
    let room = MAX_INSTALLED_MB * 1e6;
    for (const release of chosen.fetched) {
      this.settings.onProgress(`${release.name} ${release.version}`);
      const known = await keptPack(release);
      const pack = known ?? (await resolver.pack(release));
      if ('archive' in pack && pack.archive.size <= room) {
        if (!known) await keepPack(release, pack);
        fetched.push(release);
        packs.push(pack);
        room -= pack.archive.size;
      } else {
        const tooMuch = { reason: `with ${release.name}, the packages take more than ${MAX_INSTALLED_MB} MB` };
        problems.push({ line: release.line, kind: 'unavailable', ...('archive' in pack ? tooMuch : pack) });
      }
    }
    return this.#assemble({ ...chosen, fetched, problems }, packs);
  }

  async #assemble(chosen: Resolution, packs: Packed[]): Promise<Installed> {
    const merge = (): Promise<Blob> => merged(packs.map(({ archive }) => archive));
    return {
      ...chosen,
      bundled: [...chosen.bundled, ...(packs.some(({ usesZones }) => usesZones) ? ['tzdata'] : [])],
      archive: packs.length > 0 ? await recent(this.#archives, chosen.fetched.map(keyOfFile).join(), merge) : null,
      modules: packs.flatMap(({ modules }) => modules),
    };
  }
}
