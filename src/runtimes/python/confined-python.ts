import { strFromU8, unzipSync } from 'fflate';
import type { CheckReport, TestResult } from '../../run/check.ts';
import {
  LIBRARY_FOLDER,
  NotInstallable,
  type CaseInput,
  type CaseOutput,
  type ConfinedRuntime,
  type Confinement,
  type Grader,
} from '../../run/confinement.ts';
import { filesBelow } from '../../run/paths.ts';
import type { JobLimits, ProjectFiles, Script, ScriptResult } from '../../run/runtime.ts';
import type { Downloads } from '../downloads.ts';
import { collectCase, collectOutput, collectTests, type TestRun } from '../sandbox/results.ts';
import type { Sandbox } from '../sandbox/sandbox.ts';
import type { Standby } from '../sandbox/standby.ts';
import { inTurn } from '../sandbox/turns.ts';
import { downloadPackages } from './archives.ts';
import type { Interpreter } from './interpreter.ts';
import type { GraderInput } from './jobs.ts';
import { needsOfRequirements, type Needs } from './needs.ts';
import type { PackageIndex } from './package-index.ts';
import type { PythonLinter } from './python-linter.ts';

const NOT_INSTALLED = /^((tests?|docs?|examples?)\/|(setup|conftest|test_[^/]*)\.py$)/;

export interface PythonParts {
  downloads: Downloads;
  index: PackageIndex;
  linter: PythonLinter;
  /** Interpreters with no package at all. What is not allowed is kept out by never being put in. */
  bare: Standby<Interpreter>;
}

/** The library's files as an installer would lay them out. */
function installedForm(files: ProjectFiles, name: string): ProjectFiles {
  const library = filesBelow(files, LIBRARY_FOLDER);
  const isInSrc = library.has(`src/${name}/__init__.py`) || library.has(`src/${name}.py`);
  return new Map([...filesBelow(library, isInSrc ? 'src' : '')].filter(([path]) => !NOT_INSTALLED.test(path)));
}

const ownFiles = (files: ProjectFiles): ProjectFiles =>
  new Map([...files].filter(([path]) => !path.startsWith(`${LIBRARY_FOLDER}/`)));

export class ConfinedPython implements ConfinedRuntime {
  constructor(
    private readonly parts: PythonParts,
    private readonly confinement: Confinement,
  ) {}

  warm(): Promise<void> {
    return this.parts.bare.fill();
  }

  serve(): Promise<null> {
    return Promise.resolve(null);
  }

  async check(all: ProjectFiles, limits: JobLimits): Promise<CheckReport> {
    const { library } = this.confinement;
    const files = library === null ? all : ownFiles(all);
    const { modules, notes } = await this.#needs([]);
    const testing = this.#once(all, ['pytest'], (sandbox) => collectTests(sandbox, { files }, limits));
    const ignoredModules = [...modules, 'pytest', ...(library === null ? [] : [library])];
    return { ...(await this.parts.linter.lintBeside(testing, { files, ignoredModules }, limits)), notes };
  }

  run(files: ProjectFiles, script: Script, limits: JobLimits): Promise<ScriptResult> {
    return this.#once(files, [], (sandbox) => collectOutput(sandbox, { files, ...script }, limits));
  }

  async runCases(files: ProjectFiles, entry: string, cases: CaseInput[], limits: JobLimits): Promise<CaseOutput[]> {
    const outputs: CaseOutput[] = [];
    // A case that is aborted takes its interpreter with it, and the rest get another.
    while (outputs.length < cases.length)
      await this.#once(files, [], async (sandbox) => {
        for (const [index, input] of cases.slice(outputs.length).entries()) {
          const output = await collectCase(sandbox, { entry, project: index === 0 ? files : new Map() }, input, limits);
          outputs.push(output);
          if (output.aborted) return;
        }
      });
    return outputs;
  }

  async runGrader(files: ProjectFiles, grader: Grader, limits: JobLimits): Promise<TestResult[]> {
    const input: GraderInput = { files: grader.files, workspace: ownFiles(files) };
    const tools = ['pytest', ...grader.requirements];
    const run = (): Promise<TestRun> => this.#once(files, tools, (sandbox) => collectTests(sandbox, input, limits));
    const first = await run();
    // Another sandbox may have taken the process down, which is not this solution's doing.
    return (first.aborted ? await run() : first).tests;
  }

  async readPackages(): Promise<{ files: Map<string, string>; notes: string[] }> {
    const { bundled, archive, notes } = await this.#needs([]);
    const archives = [...(archive ? [archive] : []), ...(await downloadPackages(this.parts.downloads, bundled))];
    const files = new Map<string, string>();
    for (const each of archives) {
      const entries = unzipSync(await each.bytes(), {
        filter: ({ name }) => /\.py$|\.dist-info\/METADATA$/.test(name),
      });
      for (const [path, bytes] of Object.entries(entries)) files.set(path, strFromU8(bytes));
    }
    return { files, notes };
  }

  async #needs(tools: string[]): Promise<Needs> {
    const needs = await needsOfRequirements([...this.confinement.requirements, ...tools], this.parts.index);
    if (needs.failures.length > 0) throw new NotInstallable(needs.failures.join(' '));
    return needs;
  }

  /** `tools` are for the tests that run around the solution. */
  async #once<T>(files: ProjectFiles, tools: string[], job: (sandbox: Sandbox) => Promise<T>): Promise<T> {
    const { library, forbidden } = this.confinement;
    const [{ modules }, { bundled, archive, fetched }] = await Promise.all([this.#needs([]), this.#needs(tools)]);
    return inTurn(async () => {
      const interpreter = await this.parts.bare.take();
      void this.warm();
      try {
        await interpreter.install(bundled, tools.length > 0 ? ['_tabwright.run_tests'] : [], archive, fetched);
        const installed: ProjectFiles = library === null ? new Map() : installedForm(files, library);
        const provided = [...installed.keys()].flatMap((path) => /^(\w+)(\.py$|\/)/.exec(path)?.[1] ?? []);
        await interpreter.confine({
          files: installed,
          modules: provided,
          packages: modules,
          forbidden,
          sparesParent: tools.length > 0,
        });
        return await job(interpreter.sandbox);
      } finally {
        interpreter.sandbox.end();
      }
    });
  }
}
