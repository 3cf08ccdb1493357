/** A project's file as text, without a byte-order mark. */
export function textOf(content: string | Uint8Array): string {
  return typeof content === 'string' ? content.replace(/^\uFEFF/, '') : new TextDecoder().decode(content);
}
