import type { Confinement } from '../../run/confinement.ts';
import type { Runtime } from '../../run/runtime.ts';
import type { RuntimeChoice } from '../../run/settings.ts';
import { Downloads } from '../../runtimes/downloads.ts';
import type { ConfinedNode } from '../../runtimes/node/confined-node.ts';
import type { NodeParts, NodeRuntime } from '../../runtimes/node/node-runtime.ts';
import { WebContainers } from '../../runtimes/node/webcontainer/availability.ts';
import type { ConfinedPython } from '../../runtimes/python/confined-python.ts';
import { PythonRuntime } from '../../runtimes/python/python-runtime.ts';
import { containerUse } from './container-use.svelte.ts';
import { DOMAIN_LABELS } from './domain-labels.ts';
import { loading } from './loading.svelte.ts';
import { preferences } from './preferences.svelte.ts';

function downloadsOf(what: string): Downloads {
  return new Downloads((progress) => (loading.download = progress && { what, ...progress }));
}

/** The runtimes that all runs share. Node's code is fetched when it is first wanted. */
export class Runtimes {
  readonly #python = new PythonRuntime(downloadsOf(DOMAIN_LABELS.python.name), {
    url: () => preferences.value.packageIndex,
    onProgress: (requirement) => (loading.installing = requirement),
  });
  readonly #nodeDownloads = downloadsOf(DOMAIN_LABELS.node.name);
  readonly containers = new WebContainers(this.#nodeDownloads, (status) => (containerUse.status = status));
  #nodeParts: Omit<NodeParts, 'containers'> | undefined;

  async get(choice: RuntimeChoice): Promise<PythonRuntime | NodeRuntime | ConfinedPython | ConfinedNode> {
    if (choice.confinement) return this.confined(choice.domain, choice.confinement);
    if (choice.domain === 'python') return this.#python;
    const [{ NodeRuntime }, parts] = await Promise.all([
      import('../../runtimes/node/node-runtime.ts'),
      this.#loadNode(),
    ]);
    return new NodeRuntime({ ...parts, containers: containerUse.isWanted(choice) ? this.containers : null });
  }

  async confined(domain: RuntimeChoice['domain'], confinement: Confinement): Promise<ConfinedPython | ConfinedNode> {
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
      check: async (files, limits) => (await current()).check(files, limits),
      run: async (files, script, limits) => (await current()).run(files, script, limits),
    };
  }

  async warm(choice: RuntimeChoice): Promise<void> {
    loading.starting = DOMAIN_LABELS[choice.domain].name;
    try {
      await (await this.get(choice)).warm();
    } finally {
      loading.starting = null;
    }
  }
}
