import type { Confinement } from '../../run/confinement.ts';
import type { Runtime } from '../../run/runtime.ts';
import { isCode, type CodeDomain, type RuntimeChoice } from '../../run/settings.ts';
import { Downloads } from '../../runtimes/downloads.ts';
import type { ConfinedNode } from '../../runtimes/node/confined-node.ts';
import type { NodeParts, NodeRuntime } from '../../runtimes/node/node-runtime.ts';
import { WebContainers } from '../../runtimes/node/webcontainer/availability.ts';
import type { ConfinedPython } from '../../runtimes/python/confined-python.ts';
import { PythonRuntime } from '../../runtimes/python/python-runtime.ts';
import { inTurn } from '../../runtimes/sandbox/turns.ts';
import { containerUse } from './container-use.svelte.ts';
import { DOMAIN_LABELS } from './domain-labels.ts';
import { loading } from './loading.svelte.ts';
import { preferences } from './preferences.svelte.ts';

function downloadsOf(what: string): Downloads {
  return new Downloads((progress) => (loading.download = progress && { what, ...progress }));
}

const refuse = (): Promise<never> => Promise.reject(new Error('This kind of project has no code to run.'));
const NO_RUNTIME = { check: refuse, run: refuse, serve: () => Promise.resolve(null), warm: () => Promise.resolve() };

/** The runtimes that all runs share. Node's code is fetched when it is first wanted. */
export class Runtimes {
  readonly #python = new PythonRuntime(downloadsOf(DOMAIN_LABELS.python.name), {
    url: () => preferences.value.packageIndex,
    onProgress: (requirement) => (loading.installing = requirement),
  });
  readonly #nodeDownloads = downloadsOf(DOMAIN_LABELS.node.name);
  readonly containers = new WebContainers(this.#nodeDownloads, (status) => (containerUse.status = status));
  #nodeParts: Omit<NodeParts, 'containers'> | undefined;

  async get(
    choice: RuntimeChoice,
  ): Promise<PythonRuntime | NodeRuntime | ConfinedPython | ConfinedNode | typeof NO_RUNTIME> {
    if (!isCode(choice.domain)) return NO_RUNTIME;
    if (choice.confinement) return this.confined(choice.domain, choice.confinement);
    if (choice.domain === 'python') return this.#python;
    const [{ NodeRuntime }, parts] = await Promise.all([
      import('../../runtimes/node/node-runtime.ts'),
      this.#loadNode(),
    ]);
    return new NodeRuntime({ ...parts, containers: containerUse.isWanted(choice) ? this.containers : null });
  }

  async confined(domain: CodeDomain, confinement: Confinement): Promise<ConfinedPython | ConfinedNode> {
    if (domain === 'python') return this.#python.confined(confinement);
    const [{ ConfinedNode }, parts] = await Promise.all([
      import('../../runtimes/node/confined-node.ts'),
      this.#loadNode(),
    ]);
    return new ConfinedNode({ ...parts, downloads: this.#nodeDownloads }, confinement);
  }

  async #loadNode(): Promise<Omit<NodeParts, 'containers'>> {
    const [{ NodeLinter }, { EmbeddedExecutor }] = await Promise.all([
      import('../../runtimes/node/lint/node-linter.ts'),
      import('../../runtimes/node/embedded/embedded-executor.ts'),
    ]);
    const downloads = this.#nodeDownloads;
    return (this.#nodeParts ??= { linter: new NodeLinter(downloads), embedded: new EmbeddedExecutor(downloads) });
  }

  /** Chooses anew for each job, since the user may turn WebContainers off during a run. */
  following(choose: () => RuntimeChoice): Runtime {
    const current = (): Promise<Runtime> => this.get(choose());
    return {
      describe: async (signal) => (await current()).describe?.(signal),
      check: async (files, limits, scope) => (await current()).check(files, limits, scope),
      coverage: async (files, limits, scope) => (await (await current()).coverage?.(files, limits, scope)) ?? null,
      run: async (files, script, limits) => (await current()).run(files, script, limits),
    };
  }

  /** An experiment's jobs wait for free cores. A confined runtime sees to that itself. */
  forExperiment(choice: RuntimeChoice): Runtime {
    const runtime = this.following(() => ({ ...choice, embeddedOnly: true }));
    if (choice.confinement) return runtime;
    return {
      ...runtime,
      check: (...job) => inTurn(() => runtime.check(...job)),
      coverage: (...job) => inTurn(() => runtime.coverage?.(...job) ?? null),
      run: (...job) => inTurn(() => runtime.run(...job)),
    };
  }

  async warm(choice: RuntimeChoice): Promise<void> {
    if (!isCode(choice.domain)) return;
    loading.starting = DOMAIN_LABELS[choice.domain].name;
    try {
      await (await this.get(choice)).warm();
    } finally {
      loading.starting = null;
    }
  }
}
