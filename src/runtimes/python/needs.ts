import type { CheckReport } from '../../run/check.ts';
import type { Finding } from '../../run/findings.ts';
import type { ProjectFiles } from '../../run/runtime.ts';
import { FOR_PROJECTS, RUNNER } from './archives.ts';
import type { PackageIndex } from './package-index.ts';
import { packagesImported, pinNotes, rulesOut, withDependencies } from './packages.ts';
import { declaredRequirements, type Declared, type Requirement } from './requirements.ts';
import { undeclaredIn } from './undeclared.ts';

/** The packages that one state of a project runs with. */
export interface Needs {
  bundled: string[];
  /** Those from the index. */
  archive: Blob | null;
  /** The bundled packages of which the archive holds another version. */
  replaced: string[];
  /** Every top-level module that a package provides. */
  modules: string[];
  /** Why some requirements are not among them. */
  failures: string[];
  notes: string[];
  /** What a check must say of all this. */
  report: Pick<CheckReport, 'findings' | 'lacksPackages' | 'undeclared'>;
}

function findingOn({ name, line, path }: Requirement, reason: string, canBeMended: boolean): Finding {
  const used = Object.hasOwn(FOR_PROJECTS, name) ? FOR_PROJECTS[name]?.version : undefined;
  const message = used
    ? `The tests ran with ${name} ${used}, and the project asks for ${line}, which is untested: ${reason}.`
    : `${line} could not be installed: ${reason}.`;
  const kind = used ? 'substituted' : 'unavailable';
  return {
    kind,
    severity: 'caveat',
    message,
    path,
    subject: name,
    unit: 'package',
    ...(!canBeMended && { due: 'never' }),
  };
}

/** `mayReplace` tells the bundled packages that give way to a version which the project asks for. */
async function resolve(
  { requirements, notes }: Declared,
  bundled: string[],
  index: PackageIndex,
  mayReplace: (name: string) => boolean,
): Promise<Needs> {
  const isBundled = ({ name }: Requirement): boolean => Object.hasOwn(FOR_PROJECTS, name);
  const wanted = requirements.filter(
    (each) => !isBundled(each) || (mayReplace(each.name) && rulesOut(FOR_PROJECTS, each)),
  );
  const { packages, unavailable, archive, mayRecover } = await index.install(wanted.map(({ line }) => line));
  const fetched = Object.values(packages);
  const missed = wanted.flatMap((each) =>
    unavailable.filter(([line]) => line === each.line).map(([, reason]) => ({ each, reason })),
  );
  const findings = missed.map(({ each, reason }) => findingOn(each, reason, isBundled(each) || !mayRecover));
  return {
    bundled: [...bundled, ...fetched.flatMap(({ requires }) => requires)],
    archive,
    replaced: Object.keys(packages).filter((name) => Object.hasOwn(FOR_PROJECTS, name)),
    modules: fetched.flatMap(({ modules }) => modules),
    failures: missed.map(({ each, reason }) => `${each.line} could not be installed: ${reason}.`),
    notes: [
      ...notes,
      ...pinNotes(
        FOR_PROJECTS,
        requirements.filter(({ name }) => !mayReplace(name)),
      ),
    ],
    report: { ...(findings.length > 0 && { findings }), ...(mayRecover && { lacksPackages: true }) },
  };
}

function withModulesOf(names: readonly string[], needs: Needs): Needs {
  return { ...needs, modules: [...names.flatMap((name) => FOR_PROJECTS[name]?.modules ?? []), ...needs.modules] };
}

/** A project can import any bundled package, and the report says which of them it has not declared. */
export async function needsOf(files: ProjectFiles, index: PackageIndex): Promise<Needs> {
  const [declared, used] = [declaredRequirements(files), packagesImported(FOR_PROJECTS, files)];
  const named = declared.requirements.map(({ name }) => name);
  const needs = await resolve(declared, [...used, ...named], index, (name) => !RUNNER.includes(name));
  const installed = needs.bundled.slice(used.length);
  const undeclared = undeclaredIn(files, FOR_PROJECTS, used, installed);
  return withModulesOf(Object.keys(FOR_PROJECTS), {
    ...needs,
    report: { ...needs.report, ...(undeclared && { undeclared }) },
  });
}

/** These requirements and what they depend on, and nothing else. Every trial gets the bundled versions. */
export async function needsOfRequirements(lines: readonly string[], index: PackageIndex): Promise<Needs> {
  const declared = declaredRequirements(new Map([['requirements.txt', lines.join('\n')]]));
  const names = declared.requirements.map(({ name }) => name);
  const needs = await resolve(declared, names, index, () => false);
  const bundled = withDependencies(FOR_PROJECTS, needs.bundled);
  return withModulesOf(bundled, { ...needs, bundled, failures: [...needs.failures, ...declared.notes] });
}
