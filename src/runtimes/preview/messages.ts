// What passes between the page and a previewed document. All that comes from the document is untrusted.
import type { Step } from '../../run/browsing.ts';
import type { SiteRequest } from '../../run/site.ts';
import type { Fetched } from './client.ts';

/** On a script that has been through `prepareScript` already. */
export const PREPARED_HEADER = 'x-tabwright-prepared';

export type StoredItems = Record<'localStorage' | 'sessionStorage', [string, string][]>;

export interface Shown extends Fetched {
  /** What the document's relative addresses resolve against. */
  origin: string;
  hash: string;
  cookies: string;
  storage: StoredItems;
}

export type FetchAnswer = { response: Fetched; cookies: string } | { error: string };

/** A place in a script. `lines` are the one before, its own and the one after. */
export interface Frame {
  url: string;
  line: number;
  column: number;
  lines: string[];
}

export interface DocumentProblem {
  kind: 'error' | 'console' | 'asset' | 'blocked';
  text: string;
  frames?: Frame[];
  /** What was blocked is code or data, without which the page may well fail. */
  isCode?: boolean;
}

export type FromDocument =
  | { type: 'fetch'; request: SiteRequest; isAsset?: boolean }
  | { type: 'navigate'; request: SiteRequest; hash?: string; replaces?: boolean; saveAs?: string }
  | { type: 'save'; name: string; body: Uint8Array<ArrayBuffer> }
  /** `depth` counts the entries of its own history that lie before this one. */
  | { type: 'address'; url: string; depth: number }
  | { type: 'back' | 'loaded' }
  | { type: 'cookie' | 'log' | 'event'; text: string }
  | { type: 'storage'; storage: StoredItems }
  | ({ type: 'problem' } & DocumentProblem)
  | { type: 'obeyed'; id: number; answer?: unknown };

/** What a hidden preview is told to do. */
export type Command = { type: 'act'; step: Step } | { type: 'look' } | { type: 'settle' };
export type ToDocument = { type: 'back' } | { type: 'command'; id: number; command: Command };

/** Null if the step was taken. */
export type Acted = { why: string; mayPass: boolean } | null;

export interface Looked {
  outline: string;
  overflow: string[];
  links: string[];
  isEmpty: boolean;
}

/** What the preview's own page for an API is told. */
export interface RequestPageData {
  /** Why this page is shown, and what the app sent. */
  reason: string;
  answer?: string;
  /** The path of the app's OpenAPI document. */
  openApi?: string | undefined;
}
