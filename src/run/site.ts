import type { Servers, SourcePlace } from './browsing.ts';
import type { LintError } from './check.ts';
import type { ProjectFiles } from './runtime.ts';

export type HeaderList = [name: string, value: string][];

export type Written = ReadonlyMap<string, Uint8Array | null>;

export interface Cookie {
  pair: string;
  path: string;
  expires: number;
  httpOnly: boolean;
}

export interface SiteRequest {
  method: string;
  /** A path with its query. */
  url: string;
  /** Set if the page asked for this port of localhost by its number. */
  port?: number;
  headers: HeaderList;
  body: Uint8Array<ArrayBuffer>;
}

export interface SiteResponse {
  status: number;
  headers: HeaderList;
  body: Uint8Array<ArrayBuffer>;
}

/** A project, as something that answers HTTP requests. It lives in the tab, and has no address on any network. */
export interface Site {
  /** What is being served, for the user. */
  name: string;
  /** The path to open first. */
  start: string;
  /** The path of its OpenAPI document, if it says that it has one. */
  openApi?: string;
  /** Gives the reason, if it crashes or hangs. */
  stopped?: Promise<string>;
  /** The port that its server listens on. */
  port?: number;
  servers?: Servers;
  /** The files that the app has written, such as its database, and null for each that it has deleted. */
  data?: () => Promise<Written>;
  /** Where a place in a script that it built comes from: null for a package, and undefined for any other script. */
  placeOf?(url: string, line: number, column: number): SourcePlace | null | undefined;
  request(request: SiteRequest): Promise<SiteResponse>;
  close(): void;
}

/** A project that WebContainers serve at an address of their own. */
export interface HostedSite extends Pick<Site, 'name' | 'close'> {
  url: string;
  /** Settles when its server ends, by a crash or by `close`. */
  exited: Promise<unknown>;
  /** Takes up changed files. It is `stale` if they need other packages, and its page needs a reload if it has `restarted`. */
  update(files: ProjectFiles): Promise<'followed' | 'restarted' | 'stale'>;
}

/** The host that a site believes it is on. */
export const SITE_ORIGIN = 'http://localhost';

export function headerOf({ headers }: Pick<SiteResponse, 'headers'>, name: string): string | undefined {
  return headers.find(([each]) => each.toLowerCase() === name)?.[1];
}

/** The app has crashed or hung, and answers nothing more until it is started again. */
export class SiteStopped extends Error {}

/** The project's pages cannot be built. */
export class NotBuilt extends Error {
  constructor(readonly errors: readonly LintError[]) {
    super(
      `The app cannot be built.\n${errors.map(({ path, line, message }) => `${path}:${line}: ${message}`).join('\n')}`,
    );
  }
}
