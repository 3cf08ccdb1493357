// The three wire formats, as a server speaks them.
import type { Answer, Asked } from './script.ts';

/* eslint-disable @typescript-eslint/no-explicit-any -- requests are checked as a server sees them: as raw JSON */
export type Json = any;

export interface Wire {
  path: string;
  read(body: Json): Asked;
  /** The `data` of each server-sent event. `serial` makes ids and signatures unique. */
  stream(answer: Answer, serial: number, inputTokens: number): Json[];
}

export const OUTPUT_TOKENS = 100;
export const cachedPart = (inputTokens: number) => Math.floor(inputTokens / 2);
export const pieces = (text = '') => text.match(/.{1,48}/gsu) ?? [];
const argumentsOf = (given: unknown) => (typeof given === 'string' ? given : JSON.stringify(given));
const textOf = (content: Json): string =>
  typeof content === 'string'
    ? content
    : (content ?? []).map((part: Json) => part.text ?? part.content ?? '').join('\n');

/** A model does as it is told, also where nothing forbids a call. */
const asksForSummary = (turns: Json[]) => textOf(turns.at(-1)?.content).includes('Without calling a tool');

export const chunk = (delta: Json, reason: string | null = null) => ({
  choices: [{ index: 0, delta, finish_reason: reason }],
});

export const chat: Wire = {
  path: '/chat/completions',
  read: ({ messages: [system, ...turns], tools = [], tool_choice: choice }) => ({
    system: textOf(system.content),
    tools: choice === 'none' || asksForSummary(turns) ? [] : tools.map((tool: Json) => tool.function.name),
    turns: turns.map(({ role, content }: Json) => ({ role, text: textOf(content) })),
  }),
  stream: ({ text, calls = [], cutOff }, serial, input) => [
    chunk({ role: 'assistant' }),
    ...pieces(text).map((content) => chunk({ content })),
    ...calls.flatMap(({ tool, arguments: given }, index) => [
      chunk({
        tool_calls: [
          { index, id: `call_${serial}_${index}`, type: 'function', function: { name: tool, arguments: '' } },
        ],
      }),
      ...pieces(argumentsOf(given)).map((piece) => chunk({ tool_calls: [{ index, function: { arguments: piece } }] })),
    ]),
    chunk({}, cutOff ? 'length' : calls.length > 0 ? 'tool_calls' : 'stop'),
    {
      choices: [],
      usage: {
        prompt_tokens: input,
        completion_tokens: OUTPUT_TOKENS,
        prompt_tokens_details: { cached_tokens: cachedPart(input) },
      },
    },
  ],
};

export const responses: Wire = {
  path: '/responses',
  read: ({ instructions, input, tools = [], tool_choice: choice }) => ({
    system: instructions,
    tools: choice === 'none' ? [] : tools.map((tool: Json) => tool.name),
    // Each reply of this server starts with one reasoning item.
    turns: input.flatMap((item: Json) => {
      if (item.type === 'reasoning') return [{ role: 'assistant', text: '' }];
      if (item.type === 'function_call_output') return [{ role: 'tool', text: item.output }];
      return item.role === 'user' ? [{ role: 'user', text: item.content }] : [];
    }),
  }),
  stream({ text, calls = [], cutOff }, serial, input) {
    const output: Json[] = [
      { type: 'reasoning', id: `rs_${serial}`, summary: [], encrypted_content: `sealed-${serial}` },
      ...(text
        ? [{ type: 'message', id: `msg_${serial}`, role: 'assistant', content: [{ type: 'output_text', text }] }]
        : []),
      ...calls.map(({ tool, arguments: given }, index) => ({
        type: 'function_call',
        id: `fc_${serial}_${index}`,
        call_id: `call_${serial}_${index}`,
        name: tool,
        arguments: argumentsOf(given),
      })),
    ];
    const status = cutOff ? 'incomplete' : 'completed';
    const usage = {
      input_tokens: input,
      output_tokens: OUTPUT_TOKENS,
      input_tokens_details: { cached_tokens: cachedPart(input) },
    };
    return [
      { type: 'response.created', response: { output: [] } },
      ...output.flatMap((item, index) => [
        { type: 'response.output_item.added', output_index: index, item: { ...item, arguments: '' } },
        ...pieces(item.arguments).map((delta) => ({
          type: 'response.function_call_arguments.delta',
          output_index: index,
          delta,
        })),
        ...pieces(item.content?.[0].text).map((delta) => ({
          type: 'response.output_text.delta',
          output_index: index,
          delta,
        })),
        { type: 'response.output_item.done', output_index: index, item },
      ]),
      { type: `response.${status}`, response: { status, output, usage } },
    ];
  },
};

export const anthropic: Wire = {
  path: '/messages',
  read: ({ system, messages, tools = [], tool_choice: choice }) => ({
    system: textOf(system),
    tools: choice?.type === 'none' || asksForSummary(messages) ? [] : tools.map((tool: Json) => tool.name),
    turns: messages.map(({ role, content }: Json) => ({ role, text: textOf(content) })),
  }),
  stream({ text, calls = [], cutOff }, serial, input) {
    const blocks: [start: Json, deltas: Json[]][] = [
      [
        { type: 'thinking', thinking: '', signature: '' },
        [
          { type: 'thinking_delta', thinking: 'Let me ' },
          { type: 'thinking_delta', thinking: 'think.' },
          { type: 'signature_delta', signature: `signed-${serial}` },
        ],
      ],
      [{ type: 'text', text: '' }, pieces(text).map((piece) => ({ type: 'text_delta', text: piece }))],
      ...calls.map(({ tool, arguments: given }, index): [Json, Json[]] => [
        { type: 'tool_use', id: `toolu_${serial}_${index}`, name: tool, input: {} },
        pieces(argumentsOf(given)).map((piece) => ({ type: 'input_json_delta', partial_json: piece })),
      ]),
    ];
    const usage = {
      input_tokens: input - cachedPart(input),
      cache_read_input_tokens: cachedPart(input),
      output_tokens: 1,
    };
    const reason = cutOff ? 'max_tokens' : calls.length > 0 ? 'tool_use' : 'end_turn';
    return [
      { type: 'message_start', message: { usage } },
      { type: 'ping' },
      ...blocks.flatMap(([start, deltas], index) => [
        { type: 'content_block_start', index, content_block: start },
        ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
        { type: 'content_block_stop', index },
      ]),
      { type: 'message_delta', delta: { stop_reason: reason }, usage: { output_tokens: OUTPUT_TOKENS } },
      { type: 'message_stop' },
    ];
  },
};
