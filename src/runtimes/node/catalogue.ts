// Chooses among the bundled packages.
import intersects from 'semver/ranges/intersects';
import satisfies from 'semver/functions/satisfies';
import validRange from 'semver/ranges/valid';
import type { Finding } from '../../run/findings.ts';

export interface BundledPackage {
  name: string;
  version: string;
  /** Where it is mounted. */
  folder: string;
  /** The name of its archive. */
  archive: string;
  /** The archive of its files as they were published, for the bundler. */
  source?: string;
  /** The bundled packages that npm would install beside it. */
  brings?: string[];
}

/** What scripts/pack-node.ts prepared. The versions of a package are listed newest first. */
export interface Catalogue {
  packages: BundledPackage[];
  /** Type declarations, for a package itself or as its @types package. */
  types: BundledPackage[];
  /** The size of each archive. */
  bytes: Record<string, number>;
}

/** Packages that are run as commands or by the bundler, so that no test misses them. */
const TOOLING =
  /^(@(types|eslint|typescript-eslint|biomejs|tsconfig|vitejs|vitest|tailwindcss|playwright)\/.*|(eslint|prettier|vite|postcss)(-.*)?|typescript(-eslint)?|tsx|ts-node(-dev)?|nodemon|c8|nyc|rimraf|cross-env|concurrently|npm-run-all2?|husky|lint-staged|standard|neostandard|globals|autoprefixer|oxlint|playwright)$/;
/** Our own code drives these, and so works with one version of each. */
const ALWAYS_OURS = /^(vitest|jsdom|tailwindcss)$/;

export const isTooling = (name: string): boolean => TOOLING.test(name);
export const isAlwaysOurs = (name: string): boolean => ALWAYS_OURS.test(name);
export const fits = ({ version }: BundledPackage, range: string): boolean =>
  range === 'latest' || satisfies(version, range);

/** No earlier major version is in the range. */
export const needsAtLeast = (range: string | undefined, major: number): boolean =>
  range !== undefined && validRange(range) !== null && !intersects(range, `<${major}`);

/** A path, a URL or an alias names some other code than the registry's. */
export function isFromRegistry(range: string): boolean {
  return !/[:/]/.test(range);
}

/** The version that satisfies the range, or else one of the same major version, or else the newest. */
export function choose(from: readonly BundledPackage[], name: string, range: string): BundledPackage | undefined {
  const versions = isFromRegistry(range) ? from.filter((candidate) => candidate.name === name) : [];
  if (!validRange(range)) return versions[0];
  return (
    versions.find(({ version }) => satisfies(version, range)) ??
    versions.find(({ version }) => intersects(`${parseInt(version)}.x`, range)) ??
    versions[0]
  );
}

/** Where the tests ran without a package that the project declares, or with another version of it. */
export function findingsOn(from: readonly BundledPackage[], dependencies: Record<string, string>): Finding[] {
  return Object.entries(dependencies).flatMap(([name, range]): Finding[] => {
    const chosen = choose(from, name, range);
    const about = { severity: 'caveat', path: 'package.json', subject: name, unit: 'package' } as const;
    const message = `${name} is not bundled with this runtime, so no code that imports it was tested.`;
    if (!chosen) return isTooling(name) ? [] : [{ ...about, kind: 'unavailable', message }];
    if (fits(chosen, range)) return [];
    const other = `package.json asks for ${name} ${range}, which is untested: the bundled ${chosen.version} was used.`;
    // The test runner and its DOM are no part of what the user ships, but a later runner fails more.
    const isHarmless = name === 'jsdom' || (name === 'vitest' && !needsAtLeast(range, parseInt(chosen.version) + 1));
    return [{ ...about, ...(isHarmless && { severity: 'note' }), kind: 'substituted', message: other }];
  });
}
