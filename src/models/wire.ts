import type { Message, ToolCall } from '../run/messages.ts';
import type { Draft, ModelRequest } from '../run/model.ts';
import type { ModelChoice } from '../run/settings.ts';
import type { Connection } from './http.ts';
import { isFields, parseJson } from './json.ts';
import type { Streamed } from './streamed.ts';

export interface Exchange {
  connection: Connection;
  choice: ModelChoice;
  request: ModelRequest;
  /** Optional fields that this endpoint has refused. */
  refusedFields: ReadonlySet<string>;
  /** The model has called a tool when it was asked for a summary, so asking is not enough. */
  mustForbidCalls: boolean;
  signal: AbortSignal;
  /** To be called for content only: a keep-alive must not hold off the stall timer. Thinking may go on unseen. */
  onContent: (draft: Draft, isThinking?: boolean) => void;
}

/** One wire format: the one place where stored messages become a provider's, and its stream a reply. */
export type Wire = (exchange: Exchange) => Promise<Streamed>;

export function withoutRefused<Body extends object>(body: Body, refused: ReadonlySet<string>): Body {
  return Object.fromEntries(Object.entries(body).filter(([field]) => !refused.has(field))) as Body;
}

/** Providers parse the arguments in a history, and refuse the whole request over one that is malformed. */
export function sendableArguments({ arguments: text }: ToolCall): string {
  return isFields(parseJson(text)) ? text : '{}';
}

/** Reasoning and signatures go back only to the model that made them. */
export function isOwn(message: Message & { role: 'assistant' }, choice: ModelChoice): boolean {
  return message.author.baseUrl === choice.baseUrl && message.author.model === choice.model;
}
