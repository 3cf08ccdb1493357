/** Such as “a, b and 3 more”. */
export function listed(names: readonly string[], most = 5): string {
  const more = names.length > most ? [`${names.length - most} more`] : [];
  return new Intl.ListFormat('en-GB').format([...names.slice(0, most), ...more]);
}
