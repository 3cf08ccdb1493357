import type { CheckReport } from '../../run/check.ts';
import {
  LIBRARY_FOLDER,
  NotInstallable,
  type CaseInput,
  type CaseOutput,
  type ConfinedRuntime,
  type Confinement,
} from '../../run/confinement.ts';
import { filesBelow } from '../../run/paths.ts';
import type { JobLimits, ProjectFiles, Script, ScriptResult } from '../../run/runtime.ts';
import { textOf } from '../../util/text-of.ts';
import { inTurn } from '../sandbox/turns.ts';
import { CATALOGUE, downloadArchive } from './archives.ts';
import { choose, findingsOn } from './catalogue.ts';
import { readManifest } from './manifest.ts';
import { PROJECT } from './modules/paths.ts';
import type { Supplies } from './modules/supplies.ts';
import { NodeRuntime, type NodeParts } from './node-runtime.ts';
import { PACKAGE_NAMES } from './bundled.ts';

const OTHER_DEPENDENCIES = { devDependencies: {}, optionalDependencies: {}, peerDependencies: {} };

/** The embedded runtime, with a package.json whose dependencies are the allowed ones. */
export class ConfinedNode implements ConfinedRuntime {
  readonly #runtime: NodeRuntime;
  readonly #dependencies: Record<string, string>;
  readonly #linked: Supplies['declared'];

  constructor(
    private readonly parts: Omit<NodeParts, 'containers'>,
    { requirements, library }: Confinement,
  ) {
    const named = requirements.map((line) => /^(@?[^@]*)@?(.*)$/s.exec(line) ?? []);
    this.#dependencies = Object.fromEntries(named.map(([, name = '', range]) => [name, range || '*']));
    this.#linked = library === null ? {} : { [library]: `${PROJECT}/${LIBRARY_FOLDER}` };
    const packages = [...Object.keys(this.#dependencies), ...Object.keys(this.#linked)].join(', ');
    this.#runtime = new NodeRuntime({ ...parts, registry: undefined, containers: null }, { packages }, this.#linked);
  }

  warm(): Promise<void> {
    return this.parts.embedded.warm();
  }

  serve(): Promise<null> {
    return Promise.resolve(null);
  }

  describe(signal: AbortSignal): Promise<string> {
    return this.#runtime.describe(signal);
  }

  check(files: ProjectFiles, limits: JobLimits): Promise<CheckReport> {
    return inTurn(() => this.#runtime.check(this.#confined(files), limits));
  }

  run(files: ProjectFiles, script: Script, limits: JobLimits): Promise<ScriptResult> {
    return inTurn(() => this.#runtime.run(this.#confined(files), script, limits));
  }

  runCases(files: ProjectFiles, entry: string, cases: CaseInput[], limits: JobLimits): Promise<CaseOutput[]> {
    return inTurn(async () => {
      const confined = this.#confined(files);
      const { supplies } = await this.#runtime.needsOf(confined);
      return this.parts.embedded.runCases(confined, entry, cases, limits, supplies);
    });
  }

  runGrader(): Promise<never> {
    return Promise.reject(new Error('A pytest grader cannot drive Node in a page.'));
  }

  /** Their type declarations and READMEs, since their code is stored compiled. */
  async readPackages(): Promise<{ files: Map<string, string>; notes: string[] }> {
    this.#requireBundled();
    const files = new Map<string, string>();
    for (const [name, range] of Object.entries(this.#dependencies)) {
      const types = choose(CATALOGUE.types, name, range) ?? choose(CATALOGUE.types, `@types/${name}`, range);
      if (!types) continue;
      const archive = await downloadArchive(this.parts.downloads, types.archive);
      const texts = Object.entries(JSON.parse(await archive.text()) as Record<string, string>);
      for (const [path, text] of filesBelow(texts, `/node_modules/${types.name}`))
        if (!/\.d\.cts$|(^|\/)locales\//.test(path)) files.set(`${name}/${path}`, text);
    }
    return { files, notes: findingsOn(CATALOGUE.packages, this.#dependencies).map(({ message }) => message) };
  }

  #requireBundled(): void {
    for (const [name, range] of Object.entries(this.#dependencies))
      if (!choose(CATALOGUE.packages, name, range))
        throw new NotInstallable(`${name} cannot be installed: the embedded Node runtime has only ${PACKAGE_NAMES}.`);
  }

  #confined(files: ProjectFiles): ProjectFiles {
    this.#requireBundled();
    // One that cannot be read declares nothing, and its error is the project's to hear of.
    if (files.has('package.json') && !readManifest(files)) return files;
    if (!files.has('package.json') && Object.keys(this.#dependencies).length === 0) return files;
    const fields = JSON.parse(textOf(files.get('package.json') ?? '{}')) as object;
    const confined = { ...fields, ...OTHER_DEPENDENCIES, dependencies: this.#dependencies };
    return new Map([...files, ['package.json', JSON.stringify(confined, null, 2)]]);
  }
}
