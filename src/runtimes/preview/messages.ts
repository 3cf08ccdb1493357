// What passes between the page and a previewed document. All that comes from the document is untrusted.
import type { Fetched } from './client.ts';
import type { SiteRequest } from '../../run/site.ts';

export type StoredItems = Record<'localStorage' | 'sessionStorage', [string, string][]>;

export interface Shown extends Fetched {
  /** What the document's relative addresses resolve against. */
  origin: string;
  cookies: string;
  storage: StoredItems;
}

export type FetchAnswer = { response: Fetched; cookies: string } | { error: string };

export type FromDocument =
  | { type: 'fetch'; request: SiteRequest }
  | { type: 'navigate'; request: SiteRequest; saveAs?: string }
  | { type: 'save'; name: string; body: Uint8Array<ArrayBuffer> }
  | { type: 'address'; url: string }
  | { type: 'cookie'; text: string }
  | { type: 'storage'; storage: StoredItems }
  | { type: 'log'; text: string };

/** What the preview's own page for an API is told. */
export interface RequestPageData {
  /** Why this page is shown, and what the app sent. */
  reason: string;
  answer?: string;
  /** The path of the app's OpenAPI document. */
  openApi?: string | undefined;
}
