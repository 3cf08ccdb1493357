/** The user's model keys. Each belongs to one endpoint, and is sent nowhere else. */
export interface Keys {
  /** Empty if there is none. */
  keyFor(baseUrl: string): string;
  /** The workspace that the key acts in. Empty if it needs none. */
  workspaceFor(baseUrl: string): string;
  /** Holds it for as long as the tab lasts. */
  hold(baseUrl: string, key: string, workspace?: string): void;
  all(): string[];
}
