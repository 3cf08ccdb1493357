// Turns what was streamed into the reply that is stored.
import { hashOf } from '../run/hash.ts';
import type { Reply, ToolCall } from '../run/messages.ts';
import type { ModelRequest } from '../run/model.ts';
import { decodeArguments } from './decode-arguments.ts';
import type { Provider } from './providers.ts';
import { callsInText } from './text-calls.ts';
import type { Streamed } from './streamed.ts';

/** Some servers send no id, or the same one each time. A result is matched to its call by it. */
function withUniqueIds(calls: ToolCall[], { messages }: ModelRequest): ToolCall[] {
  const taken = new Set(messages.flatMap((message) => (message.role === 'tool' ? [message.callId] : [])));
  return calls.map((call) => {
    const id = call.id && !taken.has(call.id) ? call.id : hashOf(`call ${taken.size}`).slice(0, 9);
    taken.add(id);
    return { ...call, id };
  });
}

export function replyFrom(
  { draft, finish, extra }: Streamed,
  request: ModelRequest,
  { unsignedCall }: Provider,
): Omit<Reply, 'author'> {
  const cutOff = finish === 'cut-off';
  const written = request.mayCall && !cutOff && draft.calls.length === 0 && callsInText(draft.text, request.tools);
  const given = written
    ? written.calls.map((call) => ({ ...call, ...(unsignedCall && { extra: unsignedCall }) }))
    : draft.calls;
  const calls = withUniqueIds(given, request).map((call) => decodeArguments(call, request.tools));
  return { text: written ? written.text : draft.text, calls, cutOff, extra };
}
