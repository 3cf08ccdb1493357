import type { ProjectFiles } from '../../run/runtime.ts';
import { FOR_PROJECTS } from './archives.ts';
import type { PackageIndex } from './package-index.ts';
import { packagesImported, pinNotes, withDependencies } from './packages.ts';
import { declaredRequirements, type Declared } from './requirements.ts';

/** The packages that one state of a project runs with. */
export interface Needs {
  bundled: string[];
  /** Those from the index. */
  archive: Blob | null;
  /** Every top-level module that a package provides. */
  modules: string[];
  /** Why some requirements are not among them. */
  failures: string[];
  notes: string[];
}

async function resolve({ requirements, notes }: Declared, bundled: string[], index: PackageIndex): Promise<Needs> {
  const notBundled = requirements.filter(({ name }) => !Object.hasOwn(FOR_PROJECTS, name));
  const { packages, unavailable, archive } = await index.install(notBundled.map(({ line }) => line));
  const fetched = Object.values(packages);
  const failures = unavailable.map(([line, reason]) => `${line} could not be installed: ${reason}.`);
  return {
    bundled: [...bundled, ...fetched.flatMap(({ requires }) => requires)],
    archive,
    modules: fetched.flatMap(({ modules }) => modules),
    failures,
    notes: [...failures, ...notes, ...pinNotes(FOR_PROJECTS, requirements)],
  };
}

function withModulesOf(names: readonly string[], needs: Needs): Needs {
  return { ...needs, modules: [...names.flatMap((name) => FOR_PROJECTS[name]?.modules ?? []), ...needs.modules] };
}

/** A project may import any bundled package, declared or not. */
export async function needsOf(files: ProjectFiles, index: PackageIndex): Promise<Needs> {
  const needs = await resolve(declaredRequirements(files), packagesImported(FOR_PROJECTS, files), index);
  return withModulesOf(Object.keys(FOR_PROJECTS), needs);
}

/** These requirements and what they depend on, and nothing else. */
export async function needsOfRequirements(lines: readonly string[], index: PackageIndex): Promise<Needs> {
  const declared = declaredRequirements(new Map([['requirements.txt', lines.join('\n')]]));
  const needs = await resolve(
    declared,
    declared.requirements.map(({ name }) => name),
    index,
  );
  const bundled = withDependencies(FOR_PROJECTS, needs.bundled);
  return withModulesOf(bundled, { ...needs, bundled, failures: [...needs.failures, ...declared.notes] });
}
