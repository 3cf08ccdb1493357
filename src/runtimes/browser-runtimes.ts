import type { Route, Visit } from '../run/browsing.ts';
import type { ConfinedRuntime, Confinement } from '../run/confinement.ts';
import type { JobLimits, ProjectFiles } from '../run/runtime.ts';
import type { InteractiveRuntime, Runtimes } from '../run/runtimes.ts';
import { Downloads, type DownloadProgress } from './downloads.ts';
import type { NodeParts } from './node/node-runtime.ts';
import type { RegistrySettings } from './node/registry/npm-registry.ts';
import { WebContainers, type ContainerStatus } from './node/webcontainer/availability.ts';
import type { IndexSettings } from './python/package-index.ts';
import { PythonRuntime } from './python/python-runtime.ts';
import { inTurn } from './sandbox/turns.ts';

export interface RuntimeOptions {
  index: IndexSettings;
  registry: RegistrySettings;
  /** The user may turn WebContainers off at any time. */
  allowsContainers: () => boolean;
  /** StackBlitz's key for this site. It is read once, when they boot. */
  containersKey?: () => string;
  onDownload?: (what: string, progress: DownloadProgress | null) => void;
  onContainerStatus?: (status: ContainerStatus) => void;
}

/** The runtimes that all runs of a page share. Node's code is fetched when it is first wanted. */
export class BrowserRuntimes implements Runtimes {
  readonly inTurn = inTurn;
  readonly containers: WebContainers;
  readonly #python: PythonRuntime;
  readonly #nodeDownloads: Downloads;
  #nodeParts: Omit<NodeParts, 'containers'> | undefined;

  constructor(private readonly options: RuntimeOptions) {
    const downloadsOf = (what: string): Downloads => new Downloads((progress) => options.onDownload?.(what, progress));
    this.#python = new PythonRuntime(downloadsOf('Python'), options.index);
    this.#nodeDownloads = downloadsOf('Node');
    this.containers = new WebContainers(
      this.#nodeDownloads,
      () => options.containersKey?.() ?? '',
      (status) => options.onContainerStatus?.(status),
    );
  }

  get fallback(): string | null {
    const { failure, failureDetail } = this.containers;
    return failure && `The embedded Node runtime was used, since ${failure}. ${failureDetail}`.trim();
  }

  async get(name: string, mayUseContainers: boolean): Promise<InteractiveRuntime> {
    if (name === 'python') return this.#python;
    const [{ NodeRuntime }, parts] = await Promise.all([import('./node/node-runtime.ts'), this.#loadNode(name)]);
    const isWanted = mayUseContainers && this.options.allowsContainers();
    return new NodeRuntime({ ...parts, containers: isWanted ? this.containers : null }, { isForWeb: name === 'web' });
  }

  async browse(name: string, files: ProjectFiles, route: Route, limits: JobLimits): Promise<Visit | null> {
    const [{ browse }, runtime] = await Promise.all([import('./preview/browse.ts'), this.get(name, false)]);
    return browse(runtime, files, route, limits);
  }

  async confined(name: string, confinement: Confinement): Promise<InteractiveRuntime & ConfinedRuntime> {
    if (name === 'python') return this.#python.confined(confinement);
    const [{ ConfinedNode }, parts] = await Promise.all([import('./node/confined-node.ts'), this.#loadNode(name)]);
    return new ConfinedNode(parts, confinement);
  }

  async #loadNode(name: string): Promise<Omit<NodeParts, 'containers'>> {
    if (name !== 'node' && name !== 'web') throw new Error(`There is no runtime named ${name}.`);
    const { nodeParts } = await import('./node/node-parts.ts');
    return (this.#nodeParts ??= nodeParts(this.#nodeDownloads, this.options.registry));
  }
}
