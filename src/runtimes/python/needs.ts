import type { ProjectFiles } from '../../run/runtime.ts';
import { FOR_PROJECTS } from './archives.ts';
import type { PackageIndex } from './package-index.ts';
import { packagesImported, pinNotes } from './packages.ts';
import { declaredRequirements } from './requirements.ts';

/** The packages that one state of a project runs with. */
export interface Needs {
  bundled: string[];
  /** Those from the index. */
  archive: Blob | null;
  /** Every top-level module that a package provides. */
  modules: string[];
  notes: string[];
}

export async function needsOf(files: ProjectFiles, index: PackageIndex): Promise<Needs> {
  const { requirements, notes } = declaredRequirements(files);
  const notBundled = requirements.filter(({ name }) => !Object.hasOwn(FOR_PROJECTS, name));
  const { packages, unavailable, archive } = await index.install(notBundled.map(({ line }) => line));
  const fetched = Object.values(packages);
  return {
    bundled: [...packagesImported(FOR_PROJECTS, files), ...fetched.flatMap(({ requires }) => requires)],
    archive,
    modules: [...Object.values(FOR_PROJECTS), ...fetched].flatMap(({ modules }) => modules),
    notes: [
      ...unavailable.map(([line, reason]) => `${line} could not be installed: ${reason}.`),
      ...notes,
      ...pinNotes(FOR_PROJECTS, requirements),
    ],
  };
}
