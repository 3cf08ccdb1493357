import OpenAI from 'openai';
import { chatRequest } from './chat-request.ts';
import { ChatAssembler } from './chat-stream.ts';
import { faultFrom } from './faults.ts';
import { hostOf, sdkOptions } from './http.ts';
import type { Wire } from './wire.ts';

export const wire: Wire = async (exchange) => {
  const { connection, signal, onContent } = exchange;
  const client = new OpenAI({ ...sdkOptions(connection), baseURL: connection.baseUrl });
  const assembler = new ChatAssembler();
  for await (const chunk of await client.chat.completions.create(chatRequest(exchange), { signal })) {
    if (assembler.add(chunk)) onContent(assembler.draft);
    if (assembler.error) throw faultFrom({ host: hostOf(connection), status: null, body: assembler.error });
  }
  return assembler.result();
};
