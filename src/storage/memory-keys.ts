import type { Keys } from '../run/keys.ts';

/** Keys that are stored nowhere. */
export class MemoryKeys implements Keys {
  readonly #keys = new Map<string, string>();
  readonly #workspaces = new Map<string, string>();

  keyFor(baseUrl: string): string {
    return this.#keys.get(baseUrl) ?? '';
  }

  workspaceFor(baseUrl: string): string {
    return this.#workspaces.get(baseUrl) ?? '';
  }

  hold(baseUrl: string, key: string, workspace = ''): void {
    this.#workspaces.set(baseUrl, workspace);
    this.#keys.set(baseUrl, key);
  }

  all(): string[] {
    return [...this.#keys.values()];
  }
}
