import type { Visit } from './browsing.ts';
import type { ConfinedRuntime, Confinement } from './confinement.ts';
import type { ProjectFiles, Runtime } from './runtime.ts';
import type { HostedSite, Site } from './site.ts';

/** A runtime as the screens use it too. */
export interface InteractiveRuntime extends Runtime {
  /** Resolves once the next job need not wait for a start. */
  warm(): Promise<void>;
  /** The project's web server, or null if it has none. */
  serve(files: ProjectFiles, log: (text: string) => void): Promise<Site | HostedSite | null>;
  /** Its pages, built for a static host. */
  buildSite?(files: ProjectFiles): Promise<ProjectFiles>;
}

/** Every runtime that there is, by the name that a kind's toolchain gives. */
export interface Runtimes {
  get(name: string, mayUseContainers: boolean): Promise<InteractiveRuntime>;
  confined(name: string, confinement: Confinement): Promise<InteractiveRuntime & ConfinedRuntime>;
  /** Uses a project's app in the sandbox, wherever its tests run. There is none without a browser. */
  browse?(name: string, ...job: Parameters<NonNullable<Runtime['browse']>>): Promise<Visit | null>;
  /** Waits for free cores, so that a program that spins does not make another run out of time. */
  inTurn<T>(job: () => Promise<T>): Promise<T>;
  /** Why a runtime other than the one wanted has been used, or null. */
  readonly fallback: string | null;
}
