// OpenAI's Responses API, with nothing stored on their side.
import OpenAI from 'openai';
import type { Response, ResponseInputItem, ResponseOutputItem } from 'openai/resources/responses/responses';
import type { Message, ToolCall } from '../run/messages.ts';
import type { Draft } from '../run/model.ts';
import { faultFrom } from './faults.ts';
import { hostOf, sdkOptions } from './http.ts';
import type { Streamed } from './streamed.ts';
import { isOwn, sendableArguments, withoutRefused, type Exchange, type Wire } from './wire.ts';

function inputItems(message: Message, { choice }: Exchange): ResponseInputItem[] {
  if (message.role === 'user') return [{ role: 'user', content: message.text }];
  if (message.role === 'tool') return [{ type: 'function_call_output', call_id: message.callId, output: message.text }];

  const calls = message.calls.map((call) => ({
    type: 'function_call' as const,
    call_id: call.id,
    name: call.name,
    arguments: sendableArguments(call),
  }));
  const received = isOwn(message, choice) ? message.extra?.output : undefined;
  if (!Array.isArray(received))
    return [...(message.text ? [{ role: 'assistant' as const, content: message.text }] : []), ...calls];
  // Each reasoning item must come back in its place, before the item that it led to.
  const items = (received as ResponseInputItem[]).map((item) =>
    item.type === 'function_call' ? { ...item, ...calls.shift() } : item,
  );
  // Calls that were read from text have no item of their own.
  return [...items, ...calls];
}

function finishOf({ output, status, incomplete_details: details }: Response): Streamed['finish'] {
  const parts = output.flatMap((item) => (item.type === 'message' ? item.content : []));
  const said = parts.find((part) => part.type === 'refusal')?.refusal;
  if (said !== undefined || details?.reason === 'content_filter')
    return { fault: 'refusal', said: said ?? 'content_filter' };
  return status === 'incomplete' ? 'cut-off' : 'whole';
}

function finished(response: Response, reasoning: string): Streamed {
  const { output, usage } = response;
  const calls = output.flatMap((item) =>
    item.type === 'function_call' ? [{ id: item.call_id, name: item.name, arguments: item.arguments }] : [],
  );
  const parts = output.flatMap((item) => (item.type === 'message' ? item.content : []));
  const text = parts.map((part) => (part.type === 'refusal' ? '' : part.text)).join('');
  // The arguments are stored once, in the calls.
  const items = output.map((item) => (item.type === 'function_call' ? { ...item, arguments: '' } : item));
  const details: { cached_tokens?: number; cache_write_tokens?: number } | undefined = usage?.input_tokens_details;
  return {
    draft: { text, reasoning, calls },
    finish: finishOf(response),
    extra: { output: items },
    usage: usage
      ? {
          input: usage.input_tokens,
          cacheRead: details?.cached_tokens ?? 0,
          cacheWrite: details?.cache_write_tokens ?? 0,
          output: usage.output_tokens,
        }
      : null,
    cost: null,
  };
}

export const wire: Wire = async (exchange) => {
  const { connection, choice, request, refusedFields, signal, onContent } = exchange;
  const client = new OpenAI({ ...sdkOptions(connection), baseURL: connection.baseUrl });
  const reasoning = {
    ...(choice.effort !== null && { effort: choice.effort as never }),
    // Without a summary, nothing arrives for as long as the model thinks.
    ...(choice.effort !== 'none' && !refusedFields.has('reasoning.summary') && { summary: 'auto' as const }),
  };
  const body = {
    model: choice.model,
    // Strict mode would make every optional argument required.
    tools: request.tools.map((tool) => ({ type: 'function' as const, ...tool, strict: false })),
    ...(!request.mayCall && { tool_choice: 'none' as const }),
    instructions: request.system,
    input: request.messages.flatMap((message) => inputItems(message, exchange)),
    stream: true as const,
    ...(request.isCapped && { max_output_tokens: request.maxOutput }),
    store: false,
    include: ['reasoning.encrypted_content' as const],
    ...(Object.keys(reasoning).length > 0 && { reasoning }),
  };

  const draft: Draft = { text: '', reasoning: '', calls: [] };
  const callAt = new Map<number, ToolCall>();
  const done: ResponseOutputItem[] = [];
  let isThinking = false;
  for await (const event of await client.responses.create(withoutRefused(body, refusedFields), { signal })) {
    if (event.type === 'response.completed' || event.type === 'response.incomplete')
      return finished(
        { ...event.response, output: event.response.output.length > 0 ? event.response.output : done },
        draft.reasoning,
      );
    if (event.type === 'error' || event.type === 'response.failed')
      throw faultFrom({
        host: hostOf(connection),
        status: null,
        body: event.type === 'error' ? event : event.response.error,
      });

    if (event.type === 'response.output_item.done') done.push(event.item);
    else if (event.type === 'response.output_text.delta') draft.text += event.delta;
    else if (event.type === 'response.reasoning_summary_text.delta') draft.reasoning += event.delta;
    else if (event.type === 'response.output_item.added') {
      isThinking = event.item.type === 'reasoning';
      if (event.item.type === 'function_call') {
        const call = { id: event.item.call_id, name: event.item.name, arguments: '' };
        callAt.set(event.output_index, call);
        draft.calls.push(call);
      }
    } else if (event.type === 'response.function_call_arguments.delta') {
      const call = callAt.get(event.output_index);
      if (call) call.arguments += event.delta;
    } else continue;
    onContent(draft, isThinking);
  }
  return { draft, finish: null, extra: undefined, usage: null, cost: null };
};
