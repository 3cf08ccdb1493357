import type { Contents, ReadContent } from './contents.ts';
import type { RunEvent } from './events.ts';
import { hashesIn } from './steps.ts';

/** A whole run outside any store, as a file or a link holds it. */
export interface RunBundle {
  title: string;
  events: RunEvent[];
  contents: Contents;
}

export async function bundleOf(title: string, events: readonly RunEvent[], read: ReadContent): Promise<RunBundle> {
  const copy = [...events];
  const entries = hashesIn(copy).map(async (hash) => [hash, await read(hash)] as const);
  return { title, events: copy, contents: new Map(await Promise.all(entries)) };
}
