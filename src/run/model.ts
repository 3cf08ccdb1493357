import { z } from 'zod';
import type { Brief, Message, Reply, ToolCall, Usage } from './messages.ts';
import type { Price } from './settings.ts';

export interface ModelRequest extends Brief {
  messages: readonly Message[];
  /** False for a summary request. The tools are still listed, so that the cached start of the request holds. */
  mayCall: boolean;
  temperature: number | null;
  /** The room that the window and the cap leave for the reply. */
  maxOutput: number;
  /** The cap is what limits it, so the provider must be told. */
  isCapped?: boolean;
  stallSeconds: number;
}

/** A reply as far as it has streamed. It is shown, and never stored. */
export interface Draft {
  text: string;
  reasoning: string;
  calls: ToolCall[];
}

export interface ModelResponse {
  reply: Reply;
  usage: Usage | null;
  /** In dollars, where the provider states it. */
  cost: number | null;
}

export interface Rate {
  price: Price;
  /** No price is known, so this one is set high. */
  isGuess: boolean;
}

export interface Model {
  /** For a request of this many tokens, at this time. Null for a model that costs nothing that we know of. */
  rateFor?(inputTokens: number, at: Date): Promise<Rate | null>;
  /** Makes one request, and throws a `ModelFault` if it fails. */
  ask(request: ModelRequest, signal: AbortSignal, onDraft: (draft: Draft) => void): Promise<ModelResponse>;
}

export const faultKind = z.enum([
  'overflow',
  'key',
  'credit',
  'rate-limit',
  'server',
  'unreachable',
  'cors',
  'cut',
  'stall',
  'loop',
  'not-found',
  'no-tools',
  'request',
  'stopped',
  'lost',
  'refusal',
  'malformed',
  'forbidden',
]);
export type FaultKind = z.infer<typeof faultKind>;

export interface FaultDetails {
  retryAfterMs?: number;
  /** The most tokens that the account's plan takes in one request, reply included. */
  planLimit?: number;
  /** For a reply that came to its end, and is of no use. */
  billed?: Pick<ModelResponse, 'usage' | 'cost'>;
}

export class ModelFault extends Error {
  constructor(
    readonly kind: FaultKind,
    message: string,
    readonly details: FaultDetails = {},
  ) {
    super(message);
  }
}
