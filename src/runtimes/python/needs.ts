import type { CheckReport } from '../../run/check.ts';
import type { Finding } from '../../run/findings.ts';
import type { ProjectFiles } from '../../run/runtime.ts';
import { FOR_PROJECTS, RUNNER } from './archives.ts';
import type { Packages } from './interpreter.ts';
import type { PackageIndex } from './package-index.ts';
import type { Problem } from './package-resolver.ts';
import { packagesImported, pinNotes, rulesOut, unpinned, withDependencies } from './packages.ts';
import { declaredRequirements, requirementsAmong, type Declared, type Requirement } from './requirements.ts';
import { undeclaredIn } from './undeclared.ts';

/** The packages that one state of a project runs with. */
export interface Needs extends Packages {
  /** Every top-level module that a package provides. */
  modules: string[];
  /** Why some requirements are not among them. */
  failures: string[];
  /** Which versions run in place of pinned ones that cannot. */
  standIns: string[];
  notes: string[];
  /** What a check must say of all this. */
  report: Pick<CheckReport, 'findings' | 'lacksPackages' | 'undeclared'>;
}

function messageOn({ line, kind, reason, used }: Problem): string {
  if (kind === 'substituted')
    return `The tests ran with ${used ?? ''}, and the project asks for ${line}, which is untested: ${reason}.`;
  if (kind === 'conflicting') return `${line} is in conflict with other requirements: ${reason}.`;
  return `${line} ${kind === 'partial' ? 'was installed only in part' : 'could not be installed'}: ${reason}.`;
}

function findingOn(problem: Problem, { name, path }: Requirement): Finding {
  const { kind, mayRecover, isInOneFile } = problem;
  // pip refuses such a file. Groups and separate files need never be installed together.
  const isBroken = isInOneFile && path.endsWith('.txt');
  return {
    kind: kind === 'partial' ? 'unavailable' : kind,
    severity: kind === 'partial' ? 'note' : isBroken ? 'failure' : 'caveat',
    message: messageOn(problem),
    path,
    subject: name,
    unit: 'package',
    ...(mayRecover && kind !== 'substituted' && { due: 'never' }),
  };
}

/** For the packages that `isFixed` tells, the project's own pins are set aside, with a note. */
async function resolve(
  { requirements, notes }: Declared,
  index: PackageIndex,
  isFixed: (name: string) => boolean,
): Promise<Needs> {
  const wanted = requirements.map((each) => (isFixed(each.name) ? unpinned(each) : each));
  const { bundled, fetched, problems, archive, modules, notes: more } = await index.install(wanted);
  const findings = problems.flatMap((problem) => {
    const asked = wanted.find(({ line }) => line === problem.line);
    return asked ? findingOn(problem, asked) : [];
  });
  const versions = { ...FOR_PROJECTS, ...Object.fromEntries(fetched.map((each) => [each.name, each])) };
  const lacksPackages = problems.some(({ mayRecover, kind }) => mayRecover && kind !== 'partial');
  const overruled = requirements.filter(({ name }) => isFixed(name));
  return {
    bundled,
    archive,
    fetched: fetched.map(({ name }) => name),
    modules,
    failures: problems.filter(({ kind }) => kind === 'unavailable' || kind === 'conflicting').map(messageOn),
    standIns: problems.flatMap(({ kind, line, used = '', reason }) =>
      kind === 'substituted' ? `${used} stands in for what ${line} asks for: ${reason}.` : [],
    ),
    notes: [...notes, ...pinNotes(versions, overruled), ...more],
    report: { ...(findings.length > 0 && { findings }), ...(lacksPackages && { lacksPackages }) },
  };
}

function withModulesOf(names: readonly string[], needs: Needs): Needs {
  return { ...needs, modules: [...names.flatMap((name) => FOR_PROJECTS[name]?.modules ?? []), ...needs.modules] };
}

/** A project can import any bundled package, and the report says which of them it has not declared. */
export async function needsOf(files: ProjectFiles, index: PackageIndex): Promise<Needs> {
  const [declared, used] = [declaredRequirements(files), packagesImported(FOR_PROJECTS, files)];
  // Plugins are pinned to suit their pytest, and often break on a later one without saying so.
  const hasOtherPytest = declared.requirements.some((each) => each.name === 'pytest' && rulesOut(FOR_PROJECTS, each));
  const isFixed = (name: string): boolean => RUNNER.includes(name) || (hasOtherPytest && name.startsWith('pytest-'));
  const needs = await resolve(declared, index, isFixed);
  const undeclared = undeclaredIn(files, FOR_PROJECTS, used, [...needs.bundled, ...needs.fetched]);
  return withModulesOf(Object.keys(FOR_PROJECTS), {
    ...needs,
    bundled: [...new Set([...used, ...needs.bundled])].filter((name) => !needs.fetched.includes(name)).sort(),
    report: { ...needs.report, ...(undeclared && { undeclared }) },
  });
}

/** These requirements and what they depend on, and nothing else. Every trial gets the bundled versions. */
export async function needsOfRequirements(lines: readonly string[], index: PackageIndex): Promise<Needs> {
  const declared = requirementsAmong(lines);
  const needs = await resolve(declared, index, (name) => Object.hasOwn(FOR_PROJECTS, name));
  const bundled = withDependencies(FOR_PROJECTS, needs.bundled);
  const [failures, notes] = [
    [...needs.failures, ...declared.notes],
    [...needs.notes, ...needs.standIns],
  ];
  return withModulesOf(bundled, { ...needs, bundled, failures, notes });
}
