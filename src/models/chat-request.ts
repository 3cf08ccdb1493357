import type {
  ChatCompletionCreateParamsStreaming,
  ChatCompletionMessageParam,
} from 'openai/resources/chat/completions';
import { hashOf } from '../run/hash.ts';
import type { AssistantMessage, Message } from '../run/messages.ts';
import type { Provider } from './providers.ts';
import { isOwn, sendableArguments, withoutRefused, type Exchange } from './wire.ts';

/** Many chat templates refuse two user messages running, and some a user message after a tool result. */
function mergeTurns(messages: readonly Message[], { strictTurns }: Provider): Message[] {
  const merged: Message[] = [];
  for (const message of messages) {
    const last = merged.at(-1);
    if (last && message.role === 'user' && (last.role === 'user' || (last.role === 'tool' && strictTurns)))
      merged[merged.length - 1] = { ...last, text: `${last.text}\n\n${message.text}` };
    else merged.push(message);
  }
  return merged;
}

function callId(id: string, { shortCallIds }: Provider): string {
  return !shortCallIds || /^[a-z\d]{9}$/i.test(id) ? id : hashOf(id).slice(0, 9);
}

function assistantTurn(message: AssistantMessage, exchange: Exchange): ChatCompletionMessageParam {
  const { provider } = exchange.connection;
  const echoes = provider.echoesExtras && isOwn(message, exchange.choice);
  const calls = message.calls.map((call) => ({
    ...(echoes && call.extra),
    id: callId(call.id, provider),
    type: 'function' as const,
    function: { name: call.name, arguments: sendableArguments(call) },
  }));
  return {
    ...(provider.needsReasoningField && { reasoning_content: '' }),
    ...(echoes && withoutRefused(message.extra ?? {}, exchange.refusedFields)),
    role: 'assistant',
    content: message.text || null,
    ...(calls.length > 0 && { tool_calls: calls }),
  };
}

function turn(message: Message, exchange: Exchange): ChatCompletionMessageParam {
  if (message.role === 'assistant') return assistantTurn(message, exchange);
  if (message.role === 'user') return { role: 'user', content: message.text };
  return { role: 'tool', tool_call_id: callId(message.callId, exchange.connection.provider), content: message.text };
}

function markedForCache(message: ChatCompletionMessageParam): ChatCompletionMessageParam {
  const part = { type: 'text', text: message.content, cache_control: { type: 'ephemeral' } };
  return typeof message.content === 'string'
    ? ({ ...message, content: [part] } as ChatCompletionMessageParam)
    : message;
}

export function chatRequest(exchange: Exchange): ChatCompletionCreateParamsStreaming {
  const { connection, choice, request, refusedFields, mustForbidCalls } = exchange;
  const { provider } = connection;
  const turns: ChatCompletionMessageParam[] = [
    { role: 'system', content: request.system },
    ...mergeTurns(request.messages, provider).map((message) => turn(message, exchange)),
  ];
  const asksForCache = provider.cacheControlFor !== null && choice.model.startsWith(provider.cacheControlFor);
  const isBreakpoint = (index: number): boolean => asksForCache && (index === 0 || index === turns.length - 1);
  const listsTools = request.mayCall || (provider.toolChoiceNone && !refusedFields.has('tool_choice'));
  // Claude drops its cached messages when tool_choice changes.
  const forbidsCalls = listsTools && !request.mayCall && (mustForbidCalls || !asksForCache);
  const field = refusedFields.has('max_tokens') ? 'max_completion_tokens' : 'max_tokens';
  const outputLimit = provider.outputLimit ?? (request.isCapped ? { field, most: Infinity } : null);
  const effort = provider.nestedEffort
    ? { reasoning: { effort: choice.effort } }
    : { reasoning_effort: choice.effort as never };
  return withoutRefused(
    {
      model: choice.model,
      ...(listsTools && { tools: request.tools.map((tool) => ({ type: 'function' as const, function: tool })) }),
      ...(forbidsCalls && { tool_choice: 'none' as const }),
      messages: turns.map((message, index) => (isBreakpoint(index) ? markedForCache(message) : message)),
      stream: true as const,
      ...(provider.streamOptions && { stream_options: { include_usage: true } }),
      ...(provider.temperature && request.temperature !== null && { temperature: request.temperature }),
      ...(outputLimit && { [outputLimit.field]: Math.min(request.maxOutput, outputLimit.most) }),
      ...(choice.effort !== null && effort),
    },
    refusedFields,
  );
}
