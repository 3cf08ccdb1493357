// What a worker that is reused carries from one process to the next. Only what no process can change belongs here.
export type Carried = Map<string, { version: string; value: unknown }>;

let carried: Carried | undefined;

export function carryOn(from: Carried | undefined): void {
  carried = from;
}

export function once<T>(key: string, version: string, make: () => T): T {
  const known = carried?.get(key);
  if (known?.version === version) return known.value as T;
  const value = make();
  carried?.set(key, { version, value });
  return value;
}
