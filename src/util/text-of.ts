/** A project's file as text, without a byte-order mark. If `fatal`, bytes that are not UTF-8 throw. */
export function textOf(content: string | Uint8Array, fatal = false): string {
  return typeof content === 'string'
    ? content.replace(/^\uFEFF/, '')
    : new TextDecoder('utf-8', { fatal }).decode(content);
}

/** The same text, whatever editor saved it. */
export function plainTextOf(content: string | Uint8Array, fatal = false): string {
  return textOf(content, fatal).replaceAll(/\r\n?/g, '\n');
}
