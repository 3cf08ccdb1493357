import { z } from 'zod';
import type { Brief, Message, Reply, ToolCall, Usage } from './messages.ts';

export interface ModelRequest extends Brief {
  messages: readonly Message[];
  /** False for a summary request. The tools are still listed, so that the cached start of the request holds. */
  mayCall: boolean;
  temperature: number | null;
  /** The room that the window leaves for the reply. */
  maxOutput: number;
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

export interface Model {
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
]);
export type FaultKind = z.infer<typeof faultKind>;

export class ModelFault extends Error {
  constructor(
    readonly kind: FaultKind,
    message: string,
    readonly retryAfterMs: number | null = null,
  ) {
    super(message);
  }
}
