// The real SDKs, over HTTP.
import { afterEach, describe, expect, test } from 'vitest';
import { creditFor, tokensAMinute } from '../../test/support/accounts.ts';
import { ERRORS } from '../../test/support/errors.ts';
import { startModelServer, type Behaviour, type ModelServer } from '../../test/support/model-server.ts';
import { PROVIDERS } from '../../test/support/providers.ts';
import { program, write, type ModelScript } from '../../test/support/script.ts';
import { cachedPart } from '../../test/support/wires.ts';
import type { ModelRequest } from '../run/model.ts';
import { describeModel, listModels } from './catalogue.ts';
import { connect } from './connect.ts';
import { testConnection } from './connection-test.ts';
import { cleanBaseUrl, cleanKey, cleanWorkspace, withoutAccountIds } from './endpoint.ts';
import { providerById } from './providers.ts';

const KEY = 'sk-test-7f3a9c1e5b8d2046';
const NEVER = new AbortController().signal;
const REQUEST: ModelRequest = {
  system: 'Hi.',
  tools: [],
  messages: [{ role: 'user', text: 'Go.' }],
  mayCall: true,
  temperature: null,
  maxOutput: 99,
  stallSeconds: 30,
};
const writing: ModelScript = () => ({ text: 'Here.', ...write({ a: 'text '.repeat(50) }) });

const servers: ModelServer[] = [];
afterEach(() => servers.splice(0).forEach((server) => server.close()));

async function setUp(provider: string, behaviour: Behaviour = {}, script = writing, effort: string | null = null) {
  const server = await startModelServer(script, { ...PROVIDERS[provider], mishap: undefined, key: KEY, ...behaviour });
  servers.push(server);
  const choice = {
    provider,
    baseUrl: server.url,
    model: PROVIDERS[provider].model,
    window: 16_000,
    effort,
    price: null,
  };
  const model = await connect(choice, KEY);
  return {
    server,
    connection: { provider: providerById(provider), baseUrl: server.url, key: KEY },
    ask: (changes: Partial<ModelRequest> = {}, signal = NEVER, onDraft = () => undefined) =>
      model.ask({ ...REQUEST, ...changes }, signal, onDraft),
    test: (key = KEY) => testConnection(choice, key, NEVER),
  };
}

test.each(ERRORS)('%s: %j', async (kind, mishap) => {
  const { ask, server } = await setUp('custom', { mishap: () => mishap });
  await expect(ask({ stallSeconds: kind === 'stall' ? 0.3 : 30 })).rejects.toMatchObject({
    kind,
    message: expect.stringContaining('127.0.0.1'),
  });
  expect(server.received).toHaveLength(1);
});

describe.each(['openai', 'anthropic', 'custom'])('the wire of %s', (provider) => {
  test('gives the reply with its usage, cached input included', async () => {
    const { reply, usage } = await (await setUp(provider)).ask();
    expect(reply).toMatchObject({
      text: 'Here.',
      cutOff: false,
      calls: [{ name: 'write_files', arguments: JSON.stringify(writing(null!).calls![0].arguments) }],
    });
    expect(usage).toMatchObject({ cacheRead: cachedPart(usage!.input), output: 100 });
  });

  test('tells a cut-off reply, a cut stream and a stop apart', async () => {
    expect((await (await setUp(provider, {}, () => ({ text: 'Ha', cutOff: true }))).ask()).reply.cutOff).toBe(true);
    await expect((await setUp(provider, { mishap: () => ({ cutAt: 0.9 }) })).ask()).rejects.toMatchObject({
      kind: 'cut',
    });
    const stopper = new AbortController();
    const stalled = await setUp(provider, { mishap: () => ({ stallAt: 0.9 }) });
    await expect(stalled.ask({}, stopper.signal, () => void stopper.abort())).rejects.toMatchObject({
      kind: 'stopped',
    });
  });

  test('reads an error inside the stream', async () => {
    const event = { type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } };
    await expect((await setUp(provider, { mishap: () => ({ errorAt: 0.5, event }) })).ask()).rejects.toMatchObject({
      kind: 'server',
      message: expect.stringContaining('Overloaded'),
    });
  });

  test('sends the reasoning effort only when one is chosen', async () => {
    const [chosen, plain] = [await setUp(provider, {}, writing, 'high'), await setUp(provider)];
    await Promise.all([chosen.ask(), plain.ask()]);
    expect(JSON.stringify(chosen.server.received[0].body)).toContain('effort":"high"');
    expect(JSON.stringify(plain.server.received[0].body)).not.toMatch(/effort|tool_choice|temperature/);
  });
});

test.each([
  [{ headers: { 'retry-after': '120' }, body: {} }, 120_000],
  [{ body: [{ error: { details: [{ retryDelay: '7.5s' }] } }] }, 7500],
])('the wait that a provider asks for is passed on (%#)', async (refusal, retryAfterMs) => {
  await expect((await setUp('custom', { mishap: () => ({ status: 429, ...refusal }) })).ask()).rejects.toMatchObject({
    details: { retryAfterMs },
  });
});

test('an optional field that an unknown server refuses is dropped for good', async () => {
  const refuse: Behaviour['refuse'] = ({ body }) =>
    ['stream_options', 'temperature'].filter((field) => field in body).map((field) => `Unknown field ${field}`)[0];
  const { ask, server } = await setUp('custom', { refuse });
  for (const _ of [1, 2]) expect((await ask({ temperature: 0.8 })).reply.text).toBe('Here.');
  expect(server.refusals).toHaveLength(2);
});

test('reasoning goes back only to the model that made it', async () => {
  const { ask, server } = await setUp('llama.cpp');
  const { reply } = await ask();
  for (const model of [reply.author.model, 'another'])
    await ask({
      messages: [...REQUEST.messages, { role: 'assistant', ...reply, calls: [], author: { ...reply.author, model } }],
    });
  expect(server.received.slice(1).map(({ body }) => body.messages[2].reasoning_content)).toEqual([
    'Thought 1',
    undefined,
  ]);
});

test('a key that a server echoes stays out of the reply', async () => {
  expect(JSON.stringify(await (await setUp('custom', {}, () => ({ text: `Your key is ${KEY}` }))).ask())).not.toContain(
    KEY,
  );
});

describe('the connection test', () => {
  test.each(Object.keys(PROVIDERS))('passes %s in two turns', async (provider) => {
    const { test: run, server } = await setUp(provider, {}, program());
    expect(await run()).toMatchObject({ ok: true });
    expect([server.received.length, server.refusals]).toEqual([2, []]);
  });

  const windowOf = (size: number) => ({ pages: { '/api/ps': { models: [{ name: 'qwen3', context_length: size }] } } });
  test.each<[string, Behaviour, RegExp]>([
    ['custom', { key: 'another' }, /refused the key.*Check the key/],
    ['custom', { mishap: () => ({ status: 402, body: {} }) }, /out of credit.*Add credit/],
    ['custom', { refuse: ({ body }) => body.messages.length > 2 && 'Bad signature.' }, /not the second.*Bad signature/],
    ['ollama', windowOf(4096), /window of 4,096.*OLLAMA_CONTEXT_LENGTH/],
    ['ollama', windowOf(8192), /less than the 16,000 set here/],
  ])('names the cause and the next step (%#)', async (provider, behaviour, message) => {
    expect((await (await setUp(provider, behaviour, program())).test()).message).toMatch(message);
  });

  test.each([
    ['groq', tokensAMinute('groq', 8000), true, /but slowly: your plan allows 8,000 tokens a minute/],
    ['groq', tokensAMinute('groq', 3000), false, /Limit 3000.*too few to build with/],
    ['openrouter', creditFor(5000), true, /ready to build\.$/],
    ['openrouter', creditFor(2500), false, /out of credit/],
  ])('meets the limits of the account that a build would meet (%#)', async (provider, account, ok, message) => {
    expect(await (await setUp(provider, account, program())).test()).toMatchObject({
      ok,
      message: expect.stringMatching(message),
    });
  });

  test('names a model that does not call tools', async () => {
    expect(await (await setUp('custom', {}, () => ({ text: 'first' }))).test()).toMatchObject({
      ok: false,
      cause: 'no-tools',
    });
  });
});

describe('the catalogue', () => {
  test('takes windows and prices from the endpoint, and leaves out what cannot build', async () => {
    const data = [
      {
        id: 'a/good',
        context_length: 64_000,
        pricing: { prompt: '0.000003', completion: '0.000015', input_cache_read: '0.0000003' },
      },
      { id: 'a/varies', pricing: { prompt: '-1', completion: '-1' } },
      { id: 'a/no-tools', supported_parameters: ['seed'] },
      { id: 'text-embedding-9' },
    ];
    expect(await listModels((await setUp('openrouter', { pages: { '/models': { data } } })).connection)).toEqual([
      { id: 'a/good', window: 64_000, price: { input: 3, output: 15, cacheRead: 0.3, cacheWrite: 3 } },
      { id: 'a/varies', window: null, price: null },
    ]);
  });

  test('falls back on the price list, at the rate for a short request', async () => {
    const { connection } = await setUp('anthropic');
    expect(await describeModel(connection, 'claude-sonnet-4-5')).toMatchObject({
      window: 200_000,
      price: { input: 3, cacheRead: 0.3, cacheWrite: 3.75 },
    });
  });
});

test('a URL or key as people paste it is cleaned, and one that would leak a secret is refused', () => {
  for (const typed of [' HTTPS://Example.com/v1/ ', 'https://example.com:443/v1/chat/completions'])
    expect(cleanBaseUrl(typed)).toBe('https://example.com/v1');
  for (const typed of ['https://example.com/v1?key=abc', 'https://me:abc@example.com'])
    expect(() => cleanBaseUrl(typed)).toThrow('Give the key as the key');
  expect(cleanKey(` Bearer ${KEY}\r\n`)).toBe(KEY);
  expect(() => cleanKey('sk-…abc')).toThrow('Copy it again');
  expect(() => cleanWorkspace('Default')).toThrow('starts with wrkspc_');
});

test.each([
  ['in organization org-Xk3v9QbT2mLw8RzYc4NdHs7A on tokens', 'in organization [id] on tokens'],
  ['Project `proj_a1B2c3D4e5F6g7H8` does not', 'Project `[id]` does not'],
  ['your organization (0f8fad5b-d9cb-469f-a165-70867728950e) of', 'your organization ([id]) of'],
  ["consumer 'project_number:123456789012'.", "consumer 'project_number:[id]'."],
  ['the user_instructions field of project alpha', 'the user_instructions field of project alpha'],
])('an error is quoted without the account that it names: %s', (said, quoted) => {
  expect(withoutAccountIds(said)).toBe(quoted);
});

test.each([
  ['claude-sonnet-4-6', null, undefined],
  ['claude-haiku-4-5-20251001', null, undefined],
  ['claude-opus-4-8', 'high', { type: 'adaptive', display: 'summarized' }],
  ['claude-opus-5-5', null, { type: 'adaptive', display: 'summarized' }],
])('%s at effort %s is asked to show its thinking if it thinks at all', async (model, effort, thinking) => {
  const { server } = await setUp('anthropic');
  const choice = { provider: 'anthropic', baseUrl: server.url, model, window: 16_000, effort, price: null };
  await (await connect(choice, KEY)).ask(REQUEST, NEVER, () => undefined);
  expect(server.received.map(({ body }) => body.thinking)).toEqual([thinking]);
});
