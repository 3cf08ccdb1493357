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
}

/** What scripts/pack-node.ts prepared. The versions of a package are listed newest first. */
export interface Catalogue {
  packages: BundledPackage[];
  /** Type declarations, for a package itself or as its @types package. */
  types: BundledPackage[];
  /** The size of each archive. */
  bytes: Record<string, number>;
}

/** Packages that are run as commands, so that no test misses them. */
const TOOLING =
  /^(@(types|eslint|typescript-eslint|biomejs|tsconfig)\/.*|eslint(-.*)?|prettier(-.*)?|typescript(-eslint)?|tsx|ts-node(-dev)?|nodemon|c8|nyc|rimraf|cross-env|concurrently|husky|lint-staged|standard|neostandard|globals)$/;

/** A path, a URL or an alias names some other code than the registry's. */
function isFromRegistry(range: string): boolean {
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
    if (!chosen) return TOOLING.test(name) ? [] : [{ ...about, kind: 'unavailable', message }];
    if (range === 'latest' || satisfies(chosen.version, range)) return [];
    const other = `package.json asks for ${name} ${range}, which is untested: the bundled ${chosen.version} was used.`;
    return [{ ...about, kind: 'substituted', message: other }];
  });
}
