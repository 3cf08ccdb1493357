import type { Message, ToolCall } from '../run/messages.ts';
import type { Model } from '../run/model.ts';
import type { Mask } from '../secrets/mask.ts';

const withArguments = (calls: readonly ToolCall[], change: (json: string) => string): ToolCall[] =>
  calls.map((call) => ({ ...call, arguments: change(call.arguments) }));

function hiddenIn(message: Message, { hide }: Mask): Message {
  const hidden = { ...message, text: hide(message.text) };
  return hidden.role === 'assistant' ? { ...hidden, calls: withArguments(hidden.calls, hide) } : hidden;
}

/** The provider gets a stand-in for each secret. One that the model writes back becomes the secret again, so no edit loses it. */
export function maskedModel(model: Model, mask: Mask): Model {
  if (mask.isEmpty) return model;
  return {
    rateFor: model.rateFor?.bind(model),
    async ask(request, signal, onDraft) {
      const messages = request.messages.map((message) => hiddenIn(message, mask));
      const response = await model.ask({ ...request, system: mask.hide(request.system), messages }, signal, onDraft);
      const calls = withArguments(response.reply.calls, (json) => mask.revealInJson(json));
      return { ...response, reply: { ...response.reply, calls } };
    },
  };
}
