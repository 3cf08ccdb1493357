export function setOrDelete<Key, Value>(map: Map<Key, Value>, key: Key, value: Value | null | undefined): void {
  if (value === null || value === undefined) map.delete(key);
  else map.set(key, value);
}
