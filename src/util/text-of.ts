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

/** Text that begins with a UTF-16 byte-order mark, as Windows PowerShell writes it. Null for any other bytes. */
export function utf16Of(content: string | Uint8Array): string | null {
  if (typeof content === 'string') return null;
  const mark = content.subarray(0, 2).join();
  const encoding = mark === '255,254' ? 'utf-16le' : mark === '254,255' ? 'utf-16be' : null;
  try {
    const text = encoding && new TextDecoder(encoding, { fatal: true }).decode(content);
    return text?.includes('\0') ? null : text;
  } catch {
    return null;
  }
}
