// Chooses among the bundled packages.
import intersects from 'semver/ranges/intersects';
import satisfies from 'semver/functions/satisfies';
import validRange from 'semver/ranges/valid';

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

export function notesOn(from: readonly BundledPackage[], dependencies: Record<string, string>): string[] {
  return Object.entries(dependencies).flatMap(([name, range]) => {
    const chosen = choose(from, name, range);
    if (!chosen) return TOOLING.test(name) ? [] : [`${name} is not bundled with this runtime, so importing it fails.`];
    if (range === 'latest' || satisfies(chosen.version, range)) return [];
    return [`package.json asks for ${name} ${range}, but the bundled ${chosen.version} was used.`];
  });
}
