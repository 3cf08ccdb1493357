// Finds out which of a task's packages can be had here.
import { kindForLanguage } from '../../kinds/index.ts';
import { NO_PACKAGES, NotInstallable } from '../../run/confinement.ts';
import type { Language } from '../../scoring/metrics.ts';
import type { GradingEnvironment } from '../environment.ts';
import type { Folder } from '../tree.ts';
import type { TaskSource } from './task-folder.ts';
import type { Task } from './task.ts';

export interface Installation {
  files: Folder;
  /** Such as that another version stands in. */
  notes: string[];
}

export interface Additions {
  kept: string[];
  /** Why each of the others cannot be had. */
  lacks: string[];
  notes: string[];
}

export class Installer {
  readonly #tried = new Map<string, Promise<Installation | NotInstallable>>();

  constructor(
    private readonly language: Language,
    private readonly environment: GradingEnvironment,
  ) {}

  install(requirements: string[]): Promise<Installation | NotInstallable> {
    const key = requirements.join('\n');
    const tried = this.#tried.get(key) ?? this.#read(requirements);
    this.#tried.set(key, tried);
    return tried;
  }

  /** As many of `wanted` as can be installed beside `base`. */
  async add(base: string[], wanted: string[]): Promise<Additions> {
    if (wanted.length === 0) return { kept: [], lacks: [], notes: [] };
    const all = await this.install([...base, ...wanted]);
    if (!(all instanceof NotInstallable)) return { kept: wanted, lacks: [], notes: all.notes };
    const additions: Additions = { kept: [], lacks: [], notes: [] };
    for (const requirement of wanted) {
      const tried = await this.install([...base, ...additions.kept, requirement]);
      if (tried instanceof NotInstallable) additions.lacks.push(tried.message);
      else [additions.kept, additions.notes] = [[...additions.kept, requirement], tried.notes];
    }
    return additions;
  }

  async #read(requirements: string[]): Promise<Installation | NotInstallable> {
    const runtime = await this.environment.confined(kindForLanguage(this.language), { ...NO_PACKAGES, requirements });
    return runtime.readPackages().catch((error: unknown) => {
      if (error instanceof NotInstallable) return error;
      throw error;
    });
  }
}

function packagesOf({ name, production, problems }: Task | TaskSource): string[] {
  const named = (owner: string, packages: string[] = []): string[] =>
    packages.map((each) => `${each}, for ${name}/${owner},`);
  return [
    ...production.flatMap((library) =>
      named(library.name, 'related' in library ? library.related : library.requirements),
    ),
    ...problems.flatMap((problem) => named(problem.name, problem.packages)),
  ];
}

/** One that the tasks ask for and go without now, though they had it before. Their trials would get other ids. */
export function lostPackage(stated: TaskSource[], before: Task[], now: Task[]): string | undefined {
  const [had, has] = [new Set(before.flatMap(packagesOf)), new Set(now.flatMap(packagesOf))];
  return stated.flatMap(packagesOf).find((each) => had.has(each) && !has.has(each));
}
