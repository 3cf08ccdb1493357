// Stand-ins for the providers. Each refuses what its provider is documented or reported to refuse.
import type { Behaviour, Received } from './model-server.ts';
import { anthropic, chunk, responses, type Json } from './wires.ts';

type Rule = (body: Json, received: Received) => string | false | undefined;

const rules =
  (...all: Rule[]) =>
  (received: Received) =>
    all.map((rule) => rule(received.body, received)).find(Boolean);
const refuses =
  (...fields: string[]): Rule =>
  (body) =>
    fields.filter((field) => field in body).map((field) => `Unsupported parameter: ${field}`)[0];
const assistants = (body: Json): Json[] => body.messages.filter(({ role }: Json) => role === 'assistant');
const callsIn = (body: Json): Json[] => assistants(body).flatMap((message) => message.tool_calls ?? []);
const serialOf = (id: string) => id.split('_')[1];
const isJson = (text: string) => {
  try {
    return typeof JSON.parse(text) === 'object';
  } catch {
    return false;
  }
};

/** What every Chat Completions server wants of a history. */
const soundHistory: Rule = (body) => {
  const results = body.messages
    .filter(({ role }: Json) => role === 'tool')
    .map((message: Json) => message.tool_call_id);
  const ids = callsIn(body).map(({ id }) => id);
  if (ids.join() !== results.join() || new Set(ids).size !== ids.length || ids.includes(''))
    return 'Each call needs its own id and one result.';
  if (assistants(body).some((message) => !message.content && !message.tool_calls))
    return 'An assistant message is empty.';
  return !callsIn(body).every((call) => isJson(call.function.arguments)) && 'Failed to parse tool call arguments.';
};

const keepsCache: Rule = (body) => 'tool_choice' in body && 'A change of tool_choice would drop the cached messages.';

const GEMINI_KEYWORDS = ['type', 'description', 'properties', 'required', 'items', 'enum', 'anyOf', 'default'];
const unknownKeywords = ({ properties = {}, items, anyOf = [], ...rest }: Json): string[] => [
  ...Object.keys(rest).filter((name) => !GEMINI_KEYWORDS.includes(name)),
  ...[...Object.values(properties), ...anyOf, ...(items ? [items] : [])].flatMap(unknownKeywords),
];

/** Each call in one chunk, as `shape` makes it. */
export function wholeCalls(events: Json[], shape: (call: Json) => Json = (call) => call): Json[] {
  const deltaOf = (event: Json) => event.choices[0]?.delta.tool_calls?.[0];
  return events.flatMap((event) => {
    const call = deltaOf(event);
    if (!call?.id) return call ? [] : [event];
    const text = events
      .map(deltaOf)
      .filter((delta) => delta?.index === call.index)
      .map((delta) => delta.function.arguments)
      .join('');
    return [chunk({ tool_calls: [shape({ ...call, function: { ...call.function, arguments: text } })] })];
  });
}

export const finishingWith = (reason: string, events: Json[]) =>
  events.map((event) => (event.choices[0]?.finish_reason === 'tool_calls' ? chunk({}, reason) : event));

const withReasoning = (field: string) => (events: Json[], _: Received, serial: number) => [
  chunk({ [field]: 'Thought ' }),
  chunk({ [field]: String(serial) }),
  ...events,
];

export const PROVIDERS: Record<string, Behaviour & { model: string }> = {
  openai: {
    model: 'gpt-5.4',
    wire: responses,
    refuse: rules(
      refuses('temperature', 'messages', 'max_tokens'),
      (body) =>
        (body.store !== false || !body.include?.includes('reasoning.encrypted_content')) && 'Reasoning would be lost.',
      ({ reasoning }) => reasoning?.effort !== 'none' && !reasoning?.summary && 'The model would think in silence.',
      (body) => body.tools.some((tool: Json) => tool.strict !== false) && 'Strict schemas must require every property.',
      ({ input }) => {
        const isLedTo = (call: Json) =>
          input
            .slice(0, input.indexOf(call))
            .some((item: Json) => !call.id || item.encrypted_content === `sealed-${serialOf(call.id)}`);
        const isAnswered = (call: Json) =>
          input.some((item: Json) => item.type === 'function_call_output' && item.call_id === call.call_id);
        const calls = input.filter(({ type }: Json) => type === 'function_call');
        return (
          !calls.every((call: Json) => isLedTo(call) && isAnswered(call) && isJson(call.arguments)) &&
          'A function_call lacks its reasoning item or its output.'
        );
      },
    ),
  },
  anthropic: {
    model: 'claude-sonnet-4-6',
    wire: anthropic,
    allowedHeaders: [
      'x-api-key',
      'anthropic-version',
      'anthropic-dangerous-direct-browser-access',
      'anthropic-workspace-id',
      'content-type',
    ],
    refuse: rules(
      refuses('temperature'),
      (_, { headers }) =>
        !(headers['anthropic-dangerous-direct-browser-access'] && headers['anthropic-version']) &&
        'A required header is missing.',
      keepsCache,
      (_, { headers }) =>
        headers['anthropic-workspace-id'] === '' && 'anthropic-workspace-id header must be a valid workspace ID.',
      ({ model, thinking }) =>
        (thinking || /-5\b/.test(model.replace('4-5', ''))) &&
        thinking?.display !== 'summarized' &&
        'The model would think in silence.',
      (body) => !(body.max_tokens > 0) && 'max_tokens: Field required',
      ({ system, messages }) => {
        const marks = JSON.stringify([system, messages]).split('"cache_control"').length - 1;
        return (
          (marks > 4 || !system[0].cache_control || !messages.at(-1).content.at(-1).cache_control) &&
          'The prompt would not be cached.'
        );
      },
      ({ messages }) =>
        messages
          .map(({ role, content }: Json, index: number) => {
            if (role !== (index % 2 ? 'assistant' : 'user')) return 'Roles must alternate.';
            if (content.some((block: Json) => block.text === '')) return 'Text content blocks must be non-empty.';
            if (role === 'user') return false;
            if (content[0].thinking !== 'Let me think.' || !content[0].signature.startsWith('signed-'))
              return 'Invalid signature in thinking block.';
            const uses = content.filter(({ type }: Json) => type === 'tool_use');
            return (
              uses.some((use: Json, at: number) => messages[index + 1].content[at]?.tool_use_id !== use.id) &&
              'tool_use ids were found without tool_result blocks.'
            );
          })
          .find(Boolean),
    ),
  },
  gemini: {
    model: 'gemini-3.5-flash',
    dialect: (events) =>
      finishingWith(
        'stop',
        wholeCalls(events, ({ index: _, ...call }) => ({
          ...call,
          extra_content: { google: { thought_signature: `sig-${call.id}` } },
        })),
      ),
    refuse: rules(
      soundHistory,
      refuses('temperature', 'store'),
      ({ tools = [] }) =>
        tools
          .flatMap((tool: Json) => unknownKeywords(tool.function.parameters))
          .map((name: string) => `Invalid JSON payload received. Unknown name "${name}"`)[0],
      (body) =>
        callsIn(body).some(
          (call) =>
            call.extra_content?.google.thought_signature !==
            (call.id.startsWith('call_') ? `sig-${call.id}` : 'skip_thought_signature_validator'),
        ) && 'Function call is missing a thought_signature.',
    ),
  },
  openrouter: {
    model: 'anthropic/claude-sonnet-4.6',
    dialect: (events) => [
      ...[{ text: 'Hm, ' }, { text: 'yes.' }, { signature: 'signed' }].map((part) =>
        chunk({ reasoning: part.text, reasoning_details: [{ type: 'reasoning.text', index: 0, ...part }] }),
      ),
      ...events.map((event) => (event.usage ? { ...event, usage: { ...event.usage, cost: 0.01 } } : event)),
    ],
    refuse: rules(
      soundHistory,
      refuses('temperature', 'reasoning_effort'),
      keepsCache,
      ({ messages }) =>
        !(messages[0].content[0].cache_control && messages.at(-1).content[0].cache_control) &&
        'The prompt would not be cached.',
      (body) =>
        assistants(body).some(
          ({ reasoning_details: [first, ...more] = [] }) =>
            first?.text !== 'Hm, yes.' || first.signature !== 'signed' || more.length > 0,
        ) && 'Invalid signature in thinking block.',
    ),
  },
  deepseek: {
    model: 'deepseek-v4-pro',
    dialect: withReasoning('reasoning_content'),
    refuse: rules(
      soundHistory,
      refuses('tool_choice'),
      (body) =>
        assistants(body).some(
          ({ tool_calls: calls, reasoning_content: said }) =>
            calls && !said?.startsWith(`Thought ${serialOf(calls[0].id) ?? ''}`),
        ) && 'The reasoning_content in the thinking mode must be passed back to the API.',
    ),
  },
  groq: {
    model: 'openai/gpt-oss-120b',
    dialect: (events, received, serial) =>
      withReasoning('reasoning')(events, received, serial).map((event) =>
        event.usage ? { choices: [], x_groq: { usage: event.usage } } : event,
      ),
    mishap: (_, serial) =>
      serial === 2 && {
        status: 400,
        body: {
          error: { message: 'Failed to call a function.', type: 'invalid_request_error', code: 'tool_use_failed' },
        },
      },
    refuse: rules(
      soundHistory,
      (body) =>
        assistants(body).some((message) => 'reasoning' in message || 'reasoning_content' in message) &&
        'A property is unsupported.',
    ),
  },
  mistral: {
    model: 'mistral-large-latest',
    dialect: (events) => wholeCalls(events),
    refuse: rules(
      soundHistory,
      refuses('max_completion_tokens', 'stream_options'),
      (body) =>
        callsIn(body).some(({ id }) => !/^[a-z\d]{9}$/i.test(id)) &&
        'Tool call id must be a-z, A-Z, 0-9, with a length of 9.',
      ({ messages }) =>
        messages.some(
          ({ role }: Json, at: number) => role === 'user' && ['tool', 'user'].includes(messages[at - 1].role),
        ) && "Unexpected role 'user' after role 'tool'",
    ),
  },
  ollama: {
    model: 'qwen3',
    dialect: (events) => wholeCalls(events, (call) => ({ ...call, index: 0 })),
    pages: { '/api/ps': { models: [{ name: 'qwen3:latest', context_length: 16_384 }] } },
    refuse: rules(soundHistory, refuses('tool_choice')),
  },
  'lm-studio': {
    model: 'qwen3',
    refuse: rules(soundHistory, (body) => typeof body.tool_choice === 'object' && 'Invalid tool_choice type.'),
  },
  'llama.cpp': {
    model: 'qwen3',
    dialect: withReasoning('reasoning_content'),
    pages: { '/props': { default_generation_settings: { n_ctx: 16_384 } } },
    refuse: rules(soundHistory),
  },
  custom: { model: 'scripted', refuse: rules(soundHistory) },
};

/** Ways in which servers bend the Chat Completions stream. */
export const ODDITIES: Record<string, (events: Json[]) => Json[]> = {
  'no index': (events) => JSON.parse(JSON.stringify(events, (name, value) => (name === 'index' ? undefined : value))),
  'no id': (events) => JSON.parse(JSON.stringify(events, (name, value) => (name === 'id' ? undefined : value))),
  'neither index nor id': (events) => ODDITIES['no id'](ODDITIES['no index'](events)),
  'one id for every call': (events) =>
    JSON.parse(JSON.stringify(events, (name, value) => (name === 'id' ? 'call_0' : value))),
  'whole calls': (events) => wholeCalls(events),
  'arguments as an object': (events) =>
    wholeCalls(events, (call) => ({
      ...call,
      function: { ...call.function, arguments: JSON.parse(call.function.arguments) },
    })),
  'stop with calls': (events) => finishingWith('stop', events),
  'content as an array': (events) =>
    JSON.parse(JSON.stringify(events), (name, text) => (name === 'content' ? [{ type: 'text', text }] : text)),
  'reasoning in pieces': (events) => [chunk({ reasoning: 'a' }), chunk({ reasoning: 'b' }), ...events],
  'empty keep-alives': (events) =>
    events.flatMap((event) => [{ choices: [] }, chunk({ content: '', tool_calls: null }), event]),
  'usage with no choices': (events) => events.map((event) => (event.usage ? { usage: event.usage } : event)),
  'no usage': (events) => events.filter((event) => !event.usage),
};
