// Tells the answers that a browser would save from those that it would show.
import { headerOf } from '../../run/site.ts';
import type { Fetched } from './client.ts';

export interface Attachment {
  name: string;
  body: Uint8Array<ArrayBuffer>;
}

const SHOWN_TYPE =
  /^\s*(image\/|text\/(?!csv|tab-separated|calendar|vcard)|application\/([\w.-]+\+)?(json|xml|javascript)\b)/i;

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** The app chooses the name, so it loses its folders and what could disguise its extension. */
export function safeName(name: string): string {
  return (
    name
      .replace(/.*[/\\]/s, '')
      .replaceAll(/[\p{Cc}\p{Cf}]/gu, '')
      .slice(-200)
      .trim() || 'download'
  );
}

/** `askedName` is a link's `download` attribute, if it has one. Null if the answer is to be shown. */
export function attachmentIn(fetched: Fetched, askedName?: string): Attachment | null {
  const disposition = headerOf(fetched, 'content-disposition') ?? '';
  const isShowable = SHOWN_TYPE.test(headerOf(fetched, 'content-type') ?? 'text/html');
  const isSaved = /^\s*attachment/i.test(disposition) || askedName !== undefined || !isShowable;
  if (!isSaved || fetched.status >= 400) return null;
  const encoded = /filename\*\s*=\s*utf-8'[^']*'([^;\s]+)/i.exec(disposition)?.[1];
  const [, quoted, bare] = /filename\s*=\s*(?:"((?:\\.|[^"\\])*)"|([^;]+))/i.exec(disposition) ?? [];
  const names = [encoded && decoded(encoded), quoted?.replaceAll(/\\(.)/g, '$1'), bare, askedName];
  return { name: safeName(names.find(Boolean) ?? decoded(fetched.url.replace(/\?.*/s, ''))), body: fetched.body };
}
