// A message is copied twice more on its way to the sandbox's process, so a large project goes ahead in batches.

const BATCH_LENGTH = 4e6;

/** Some entries of the map that is the next job's `input[field]`. */
export interface Batch {
  field: string;
  entries: [unknown, unknown][];
}

/** Of a file's content, or of an entry of a disk that has one. */
function lengthOf(value: unknown): number {
  const { length, content } = Object(value) as { length?: number; content?: unknown };
  return length ?? (content === undefined ? 0 : lengthOf(content));
}

export function inBatches(input: unknown): { ahead: Batch[]; rest: unknown } {
  const ahead: Batch[] = [];
  let rest = input;
  if (typeof input !== 'object' || input === null || ArrayBuffer.isView(input)) return { ahead, rest };
  for (const [field, value] of Object.entries(input)) {
    if (!(value instanceof Map)) continue;
    let [entries, length]: [Batch['entries'], number] = [[], 0];
    for (const entry of value) {
      entries.push(entry);
      if ((length += lengthOf(entry[1])) < BATCH_LENGTH) continue;
      ahead.push({ field, entries });
      [entries, length] = [[], 0];
    }
    if (entries.length < value.size) rest = { ...(rest as object), [field]: new Map(entries) };
  }
  return { ahead, rest };
}

export function withBatches<Input>(rest: Input, ahead: readonly Batch[]): Input {
  const fields = rest as Record<string, Map<unknown, unknown>>;
  for (const name of new Set(ahead.map(({ field }) => field)))
    fields[name] = new Map([
      ...ahead.flatMap(({ field, entries }) => (field === name ? entries : [])),
      ...(fields[name] ?? []),
    ]);
  return rest;
}
