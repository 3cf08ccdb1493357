import type { Runtime } from '../../run/runtime.ts';
import type { RuntimeChoice } from '../../run/settings.ts';
import { Downloads } from '../../runtimes/downloads.ts';
import type { NodeParts, NodeRuntime } from '../../runtimes/node/node-runtime.ts';
import { WebContainers } from '../../runtimes/node/webcontainer/availability.ts';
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

  async get(choice: RuntimeChoice): Promise<PythonRuntime | NodeRuntime> {
    if (choice.domain === 'python') return this.#python;
    const [{ NodeRuntime }, { NodeLinter }, { EmbeddedExecutor }] = await Promise.all([
      import('../../runtimes/node/node-runtime.ts'),
      import('../../runtimes/node/lint/node-linter.ts'),
      import('../../runtimes/node/embedded/embedded-executor.ts'),
    ]);
    const downloads = this.#nodeDownloads;
    this.#nodeParts ??= { linter: new NodeLinter(downloads), embedded: new EmbeddedExecutor(downloads) };
    return new NodeRuntime({ ...this.#nodeParts, containers: containerUse.isWanted(choice) ? this.containers : null });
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
