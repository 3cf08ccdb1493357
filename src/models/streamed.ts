import type { Reply, Usage } from '../run/messages.ts';
import type { Draft } from '../run/model.ts';

/** What a provider's stream came to. */
export interface Streamed {
  draft: Draft;
  /** Null if the stream ended without saying that it was finished. */
  finish: 'whole' | 'cut-off' | { fault: 'refusal' | 'malformed'; said: string } | null;
  extra: Reply['extra'];
  usage: Usage | null;
  cost: number | null;
}
