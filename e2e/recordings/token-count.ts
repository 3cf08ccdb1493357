import { encode } from 'gpt-tokenizer/encoding/cl100k_base';
import type { Json } from '../../test/support/wires.ts';

const FRAMING = 4;

/** A request in cl100k tokens: the tools' JSON, then each message's role, text and calls with four tokens around it. */
export function tokensOf({ tools, messages }: Json): number[] {
  const texts = messages.map(({ role, content, tool_calls: calls = [] }: Json) =>
    [role, content ?? '', ...calls.flatMap((call: Json) => [call.function.name, call.function.arguments])].join('\n'),
  ) as string[];
  return [JSON.stringify(tools ?? []), ...texts].flatMap((text) => [
    ...encode(text),
    ...Array<number>(FRAMING).fill(-1),
  ]);
}

export function measure(requests: Json[]) {
  const encoded = requests.map(tokensOf);
  const sharedStart = (tokens: number[], before: number[] = []) => {
    const firstDifference = tokens.findIndex((token, at) => token !== before[at]);
    return firstDifference < 0 ? tokens.length : firstDifference;
  };
  return {
    calls: requests.length,
    tokens: encoded.reduce((sum, tokens) => sum + tokens.length, 0),
    repeated: encoded.reduce((sum, tokens, index) => sum + sharedStart(tokens, encoded[index - 1]), 0),
    largest: Math.max(...encoded.map((tokens) => tokens.length)),
  };
}
