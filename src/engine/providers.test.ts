// Whole builds against stand-ins for the providers.
import { expect, test } from 'vitest';
import { build } from '../../test/support/build.ts';
import { serve } from '../../test/support/command.ts';
import { ERRORS } from '../../test/support/errors.ts';
import { filesOf } from '../../test/support/harness.ts';
import { KEY, lastWords, type ModelServer, type Received } from '../../test/support/model-server.ts';
import { QUICK_FILES } from '../../test/support/node-projects.ts';
import { ODDITIES, PROVIDERS } from '../../test/support/providers.ts';
import { call, inOrder, together, view, write } from '../../test/support/script.ts';
import { ROLES } from '../machine/roles/index.ts';
import { TOOLS } from '../machine/tools/index.ts';

/** Takes each path that shapes a request differently: several calls, a cut-off, text, bad JSON, a repeat and a summary. */
const awkwardModel = () =>
  inOrder(
    { cutOff: true, ...call('write_files', '{"files": [{"path": "dou') },
    { text: 'Writing now.', ...together(write(QUICK_FILES), view('double.js')) },
    { cutOff: true },
    { text: '<tool_call>{"name": "view_files"' },
    call('view_files', '{"paths": ['),
    ...Array(3).fill(view('double.js')),
    { text: 'so many words '.repeat(4000), ...view('double.js') },
    view('double.test.js'),
  );

test.each(Object.entries(PROVIDERS))('%s: a build keeps to its rules', async (provider, behaviour) => {
  const server = await serve(awkwardModel(), { ...behaviour, key: KEY });
  const { journal, summary } = await build(server.url, { provider, model: behaviour.model });
  expect(server.refusals).toEqual([]);
  expect(summary()).toMatchObject({ status: 'complete', verdict: 'green' });
  expect(await filesOf(journal)).toEqual(QUICK_FILES);
  expect(server.received.filter(({ asked }) => asked.tools.length === 0)).toHaveLength(1);
  expect(JSON.stringify(server.received)).toContain('That arrived as text');
  const { inputTokens, cachedInputTokens, outputTokens, cost } = summary().usage;
  expect(Math.min(inputTokens!, cachedInputTokens!)).toBeGreaterThan(1000);
  expect(outputTokens).toBe(1300);
  if (['ollama', 'lm-studio', 'llama.cpp', 'custom'].includes(provider)) expect(cost).toBeNull();
  else if (provider === 'openrouter') expect(cost).toBeCloseTo(0.13);
  else expect(cost).toSatisfy((dollars: number) => dollars > 0 && dollars < 1);
});

test('a build gets through every stream oddity', async () => {
  const oddities = Object.values(ODDITIES);
  const steps = oddities.map((_, n) => ({ text: `Step ${n}.`, ...together(view(`missing${n}`), view('double.js')) }));
  const server = await serve(inOrder(write(QUICK_FILES), ...steps), {
    refuse: PROVIDERS.custom.refuse,
    dialect: (events, _, serial) => oddities[serial - 3]?.(events) ?? events,
  });
  const { summary } = await build(server.url);
  expect(summary()).toMatchObject({ verdict: 'green', usage: { inputTokens: null } });
  for (const n of oddities.keys())
    expect(lastWords(server)).toContain(`Step ${n}.\n==> missing${n}: no such file\n==> double.js`);
});

test('each error is retried or pauses the run with its cause, and the build still ends', async () => {
  const PAUSES: Record<string, RegExp> = {
    credit: /out of credit|no quota/,
    key: /refused the key/,
    forbidden: /forbids this request/,
    refusal: /declined to answer/,
    'no-tools': /cannot call tools/,
    'not-found': /does not know this model/,
    request: /refused the request/,
  };
  // Each error is followed by a good reply, so that none uses up another's retries.
  const steps = ERRORS.map((_, n) => view(`missing${n}`, 'double.js'));
  const script = inOrder(write(QUICK_FILES), ...steps);
  const queue = [...ERRORS];
  let [owesReply, met] = [true, ''];
  const server = await serve((asked) => (owesReply && met ? { text: 'Half a reply. '.repeat(20) } : script(asked)), {
    mishap: (_, serial) => {
      const next = serial > 2 && !owesReply ? queue.shift() : undefined;
      [owesReply, met] = [next !== undefined, next?.[0] ?? ''];
      return next?.[1];
    },
  });
  const { session, journal, summary } = await build(server.url, { stallSeconds: 2 });
  for (const [kind] of ERRORS.filter(([each]) => each in PAUSES)) {
    expect(journal.state.halt).toMatchObject({ reason: 'error', message: expect.stringMatching(PAUSES[kind]) });
    await session.run();
  }
  expect(summary().verdict).toBe('green');
  expect(journal.events.flatMap((event) => (event.type === 'faulted' ? event.kind : []))).toEqual(
    ERRORS.map(([kind]) => kind),
  );
});

test.each(Object.entries(PROVIDERS))(
  '%s: calls in the wrong shape, or sent as text, are run',
  async (provider, behaviour) => {
    const [first, second] = Object.entries(QUICK_FILES).map(([path, content]) => ({ path, content }));
    const rest = Object.entries(QUICK_FILES)
      .slice(2)
      .map(([path, content]) => ({ path, content }));
    const script = inOrder(
      {
        text: `Writing.\n<tool_call>${JSON.stringify({ name: 'write_files', arguments: { files: first } })}</tool_call>`,
      },
      call('write_files', { files: JSON.stringify([second, ...rest]) }),
      {
        text: '<function=view_files>\n<parameter=paths>\n["double.js"]\n</parameter>\n<parameter=from>\n1\n</parameter>\n</function>',
      },
    );
    const server = await serve(script, { ...behaviour, mishap: undefined });
    const { journal, summary } = await build(server.url, { provider, model: behaviour.model });
    expect([server.refusals, summary().verdict]).toEqual([[], 'green']);
    expect(await filesOf(journal)).toEqual(QUICK_FILES);
    expect(journal.events.flatMap((event) => (event.type === 'answered' ? event.outcome : []))).toEqual(
      Array(5).fill('ok'),
    );
    expect(lastWords(server)).toContain('==> double.js');
  },
);

test.each(['anthropic', 'openrouter'])(
  '%s: calls are forbidden in a summary once the model has made one',
  async (provider) => {
    const script = inOrder({ text: 'so many words '.repeat(4000), ...write(QUICK_FILES) });
    const mayCall = (): boolean => !server.received.at(-1)!.body.tool_choice;
    const server: ModelServer = await serve(
      (asked) => (asked.tools.length === 0 && mayCall() ? view('double.js') : script(asked)),
      {
        ...PROVIDERS[provider],
        refuse: undefined,
      },
    );
    const { journal } = await build(server.url, { provider, model: PROVIDERS[provider].model });
    expect(journal.events.filter(({ type }) => type === 'restarted')).toMatchObject([{ summary: 'So far, so good.' }]);
    expect(journal.state.totals.calls).toBe(server.received.length);
  },
);

test('Gemini takes the schema of every tool', () => {
  const specs = [...TOOLS, ...ROLES.map(({ finish }) => finish)].map(({ spec }) => ({ function: spec }));
  expect(PROVIDERS.gemini.refuse!({ body: { messages: [], tools: specs } } as Received)).toBeUndefined();
});

test.each([
  ['openai', 'gpt-99', 128_000],
  ['anthropic', 'claude-opus-99-5', 128_000],
  ['gemini', 'gemini-99-pro', 128_000],
  ['deepseek', 'deepseek-v99', 128_000],
  ['openai', 'gpt-4', 8192],
  ['lm-studio', 'qwen3', 8192],
  ['custom', 'scripted', 32_768],
])('%s: %s gets a window of %d, and builds', async (provider, model, window) => {
  const server = await serve(inOrder(write(QUICK_FILES)), PROVIDERS[provider]);
  const { journal, summary } = await build(server.url, { provider, model, window: null });
  expect([journal.state.settings.model.window, server.refusals, summary().verdict]).toEqual([window, [], 'green']);
});
