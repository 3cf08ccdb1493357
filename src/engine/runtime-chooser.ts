import { kindNamed } from '../kinds/index.ts';
import type { CodeKind } from '../kinds/kind.ts';
import type { ConfinedRuntime, Confinement } from '../run/confinement.ts';
import type { ProjectFiles, Runtime, Trials } from '../run/runtime.ts';
import type { InteractiveRuntime, Runtimes } from '../run/runtimes.ts';
import type { RuntimeChoice } from '../run/settings.ts';
import type { RunState } from '../run/state.ts';

const refuse = (): Promise<never> => Promise.reject(new Error('This kind of project has no code to run.'));
const NO_RUNTIME: InteractiveRuntime = {
  check: refuse,
  run: refuse,
  serve: () => Promise.resolve(null),
  warm: () => Promise.resolve(),
};

/** The user's own code meets a network only once they allow it. */
export function runtimeChoiceOf({ settings, origin }: Pick<RunState, 'settings' | 'origin'>): RuntimeChoice {
  const { kind, confinement, embeddedOnly = origin !== null } = settings;
  return { kind, confinement, embeddedOnly };
}

/** Finds the runtime that a run's settings ask for. */
export class RuntimeChooser {
  constructor(private readonly runtimes: Runtimes) {}

  get fallback(): string | null {
    return this.runtimes.fallback;
  }

  async get({ kind, embeddedOnly, confinement }: RuntimeChoice): Promise<InteractiveRuntime> {
    const { toolchain } = kindNamed(kind);
    if (!toolchain) return NO_RUNTIME;
    if (confinement) return this.runtimes.confined(toolchain.runtime, confinement);
    return this.runtimes.get(toolchain.runtime, toolchain.mayUseContainers && !embeddedOnly);
  }

  confined({ toolchain }: CodeKind, confinement: Confinement): Promise<ConfinedRuntime> {
    return this.runtimes.confined(toolchain.runtime, confinement);
  }

  /** Chooses anew for each job, since the user may turn WebContainers off during a run. */
  following(choose: () => RuntimeChoice): Required<Runtime> {
    const current = (): Promise<Runtime> => this.get(choose());
    return {
      describe: async (signal) => (await current()).describe?.(signal),
      check: async (files, limits, scope) => (await current()).check(files, limits, scope),
      coverage: async (files, limits, scope) => (await (await current()).coverage?.(files, limits, scope)) ?? null,
      run: async (files, script, limits) => (await current()).run(files, script, limits),
      openTrials: async (files) => (await (await current()).openTrials?.(files)) ?? null,
      browse: async (...job) => {
        const { kind, confinement } = choose();
        const { toolchain } = kindNamed(kind);
        return toolchain && !confinement ? ((await this.runtimes.browse?.(toolchain.runtime, ...job)) ?? null) : null;
      },
    };
  }

  /** An experiment's jobs wait for free cores. A confined runtime sees to that itself. */
  forExperiment(choice: RuntimeChoice): Runtime {
    const runtime = this.following(() => ({ ...choice, embeddedOnly: true }));
    if (choice.confinement) return runtime;
    return {
      ...runtime,
      check: (...job) => this.runtimes.inTurn(() => runtime.check(...job)),
      coverage: (...job) => this.runtimes.inTurn(() => runtime.coverage(...job)),
      run: (...job) => this.runtimes.inTurn(() => runtime.run(...job)),
      browse: (...job) => this.runtimes.inTurn(() => runtime.browse(...job)),
      openTrials: async (files) => {
        const trials = await runtime.openTrials(files);
        const run: Trials['run'] | null = trials && ((...job) => this.runtimes.inTurn(() => trials.run(...job)));
        return run && { lanes: 1, run, close: () => trials?.close() };
      },
    };
  }

  /** It is built in the sandbox, wherever its tests run. */
  async buildSite(kind: string, files: ProjectFiles): Promise<ProjectFiles> {
    const site = await (await this.get({ kind, embeddedOnly: true })).buildSite?.(files);
    if (!site) throw new Error('This kind of project cannot be exported as a site.');
    return site;
  }

  async warm(choice: RuntimeChoice): Promise<void> {
    await (await this.get(choice)).warm();
  }
}
