import { z } from 'zod';

export const count = z.int().nonnegative();

/** Provider fields that we do not interpret, such as reasoning signatures. They go back to their author unchanged. */
const extra = z.record(z.string(), z.unknown()).optional();

const toolCall = z.object({ id: z.string(), name: z.string(), arguments: z.string(), extra });
export type ToolCall = z.infer<typeof toolCall>;

export const reply = z.object({
  text: z.string(),
  calls: z.array(toolCall),
  /** The reply hit the output limit, so its last part is incomplete. */
  cutOff: z.boolean(),
  author: z.object({ baseUrl: z.string(), model: z.string() }),
  extra,
});
export type Reply = z.infer<typeof reply>;

/** `outputTokens` is the provider's count, which includes reasoning that we cannot read. */
export type AssistantMessage = Reply & { role: 'assistant'; outputTokens?: number };
export type Message =
  { role: 'user'; text: string } | AssistantMessage | { role: 'tool'; callId: string; text: string };

const toolSpec = z.object({ name: z.string(), description: z.string(), parameters: z.record(z.string(), z.unknown()) });
export type ToolSpec = z.infer<typeof toolSpec>;

/** The start of every request: it stays the same between contexts, so that providers can cache it. */
export const brief = z.object({ system: z.string(), tools: z.array(toolSpec) });
export type Brief = z.infer<typeof brief>;

/** `input` includes the tokens that were read from the cache or written to it. */
export const usage = z.object({ input: count, cacheRead: count, cacheWrite: count, output: count });
export type Usage = z.infer<typeof usage>;

export const totals = usage.extend({
  calls: count,
  /** The dollars that are known of. */
  cost: z.number().nonnegative(),
  unpricedCalls: count,
  /** Calls for which the provider reported no usage. */
  unmeteredCalls: count,
  /** What the cap counts for the calls whose cost is unknown. */
  guessed: z.number().nonnegative().optional(),
  /** Calls that gave no reply, and whose tokens are estimates. */
  brokenCalls: count.optional(),
});
export type Totals = z.infer<typeof totals>;
