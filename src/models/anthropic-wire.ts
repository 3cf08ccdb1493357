// Anthropic's own API: its OpenAI-compatible route cannot cache prompts.
import Anthropic from '@anthropic-ai/sdk';
import type { Message, ToolCall, Usage } from '../run/messages.ts';
import type { Draft } from '../run/model.ts';
import { sdkOptions } from './http.ts';
import type { Streamed } from './streamed.ts';
import { isOwn, sendableArguments, withoutRefused, type Exchange, type Wire } from './wire.ts';

/** Required by the API, and within the limit of every current model. */
const MAX_OUTPUT = 32_000;
const CACHED = { cache_control: { type: 'ephemeral' } } as const;

/** These think only when they are told to. Later ones always do, and show none of it unless asked. */
const THINKS_ON_REQUEST = /claude-([a-z]+-)?[34]\b/;

type Block = Anthropic.ContentBlockParam;

function blocksOf(message: Message, { choice }: Exchange): Block[] {
  if (message.role === 'user') return [{ type: 'text', text: message.text }];
  if (message.role === 'tool') return [{ type: 'tool_result', tool_use_id: message.callId, content: message.text }];

  const calls = message.calls.map((call) => ({
    type: 'tool_use' as const,
    id: call.id,
    name: call.name,
    input: JSON.parse(sendableArguments(call)) as unknown,
  }));
  const received = isOwn(message, choice) ? message.extra?.content : undefined;
  const blocks: Block[] = Array.isArray(received)
    ? (received as Block[]).map((block) => (block.type === 'tool_use' ? { ...block, ...calls.shift() } : block))
    : [{ type: 'text', text: message.text }];
  // Calls that were read from text have no block of their own.
  return [...blocks, ...calls].filter((block) => block.type !== 'text' || block.text.trim() !== '');
}

/** All results of one reply must share the next user turn. Its last block marks the end of what is cached. */
function turnsOf(exchange: Exchange): Anthropic.MessageParam[] {
  const turns: { role: 'user' | 'assistant'; content: Block[] }[] = [];
  for (const message of exchange.request.messages) {
    const role = message.role === 'assistant' ? 'assistant' : 'user';
    const last = turns.at(-1);
    if (last?.role === role) last.content.push(...blocksOf(message, exchange));
    else turns.push({ role, content: blocksOf(message, exchange) });
  }
  Object.assign(turns.at(-1)?.content.at(-1) ?? {}, CACHED);
  return turns;
}

function requestBody(exchange: Exchange): Anthropic.MessageCreateParamsStreaming {
  const { choice, request, mustForbidCalls } = exchange;
  const thinks = choice.effort !== null || !THINKS_ON_REQUEST.test(choice.model);
  return {
    model: choice.model,
    max_tokens: Math.min(request.maxOutput, MAX_OUTPUT),
    tools: request.tools.map(({ name, description, parameters }) => ({
      name,
      description,
      input_schema: { ...parameters, type: 'object' },
      // Otherwise a file arrives in one piece, after a silence that looks like a stall.
      eager_input_streaming: true,
    })),
    // A change of tool_choice drops the cached messages, just when there are most of them.
    ...(!request.mayCall && mustForbidCalls && { tool_choice: { type: 'none' } }),
    system: [{ type: 'text', text: request.system, ...CACHED }],
    messages: turnsOf(exchange),
    stream: true,
    ...(thinks && { thinking: { type: 'adaptive', display: 'summarized' } }),
    ...(choice.effort !== null && { output_config: { effort: choice.effort as never } }),
  };
}

/** Its `input_tokens` leave out the cached ones; ours include them. A later report gives only what changed. */
function addUsage(held: Usage | null, used: Partial<Anthropic.MessageDeltaUsage>): Usage {
  const cacheRead = used.cache_read_input_tokens ?? held?.cacheRead ?? 0;
  const cacheWrite = used.cache_creation_input_tokens ?? held?.cacheWrite ?? 0;
  const uncached = used.input_tokens ?? (held ? held.input - held.cacheRead - held.cacheWrite : 0);
  return { input: uncached + cacheRead + cacheWrite, cacheRead, cacheWrite, output: used.output_tokens ?? 0 };
}

function finishOf({
  stop_reason: reason,
  stop_details: details,
}: Anthropic.RawMessageDeltaEvent.Delta): Streamed['finish'] {
  if (!reason) return null;
  if (reason === 'refusal') return { fault: 'refusal', said: details?.explanation ?? details?.category ?? '' };
  if (reason === 'schema_enforcement_failed') return { fault: 'malformed', said: reason };
  return ['end_turn', 'tool_use', 'stop_sequence'].includes(reason) ? 'whole' : 'cut-off';
}

export const wire: Wire = async (exchange) => {
  const { connection, refusedFields, signal, onContent } = exchange;
  const client = new Anthropic({ ...sdkOptions(connection), baseURL: connection.baseUrl.replace(/\/v1$/, '') });
  const draft: Draft = { text: '', reasoning: '', calls: [] };
  const blocks: Anthropic.ContentBlock[] = [];
  const callAt = new Map<number, ToolCall>();
  let usage: Usage | null = null;
  let finish: Streamed['finish'] = null;

  for await (const event of await client.messages.create(withoutRefused(requestBody(exchange), refusedFields), {
    signal,
  })) {
    if (event.type === 'message_start') usage = addUsage(null, event.message.usage);
    else if (event.type === 'message_delta') {
      usage = addUsage(usage, event.usage);
      finish = finishOf(event.delta) ?? finish;
    } else if (event.type === 'content_block_start') {
      const block = (blocks[event.index] = event.content_block);
      if (block.type === 'tool_use') {
        const call = { id: block.id, name: block.name, arguments: '' };
        callAt.set(event.index, call);
        draft.calls.push(call);
      }
      onContent(draft, block.type === 'thinking');
    } else if (event.type === 'content_block_delta') {
      const [block, call, { delta }] = [blocks[event.index], callAt.get(event.index), event];
      if (delta.type === 'input_json_delta' && call) call.arguments += delta.partial_json;
      else if (delta.type === 'signature_delta' && block?.type === 'thinking') block.signature = delta.signature;
      else if (delta.type === 'thinking_delta' && block?.type === 'thinking') {
        block.thinking += delta.thinking;
        draft.reasoning += delta.thinking;
      } else if (delta.type === 'text_delta' && block?.type === 'text') {
        block.text += delta.text;
        draft.text += delta.text;
      }
      onContent(draft, block?.type === 'thinking');
    }
  }
  return { draft, finish, extra: { content: blocks }, usage, cost: null };
};
