export type HeaderList = [name: string, value: string][];

export interface SiteRequest {
  method: string;
  /** A path with its query. */
  url: string;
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
  request(request: SiteRequest): Promise<SiteResponse>;
  close(): void;
}

/** A project that WebContainers serve at an address of their own. */
export interface HostedSite extends Pick<Site, 'name' | 'close'> {
  url: string;
  /** Settles when its server ends, by a crash or by `close`. */
  exited: Promise<unknown>;
}

/** The host that a site believes it is on. */
export const SITE_ORIGIN = 'http://localhost';

export function headerOf({ headers }: Pick<SiteResponse, 'headers'>, name: string): string | undefined {
  return headers.find(([each]) => each.toLowerCase() === name)?.[1];
}

/** The app has crashed or hung, and answers nothing more until it is started again. */
export class SiteStopped extends Error {}
