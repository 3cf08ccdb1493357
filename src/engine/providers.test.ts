// Whole builds against stand-ins for the providers.
import { expect, test } from 'vitest';
import { serve } from '../../test/support/command.ts';
import { newEngine } from '../../test/support/engine.ts';
import { ERRORS } from '../../test/support/errors.ts';
import { filesOf, SETTINGS } from '../../test/support/harness.ts';
import { KEY, lastWords } from '../../test/support/model-server.ts';
import { nativeRuntime } from '../../test/support/native-runtime.ts';
import { QUICK_FILES } from '../../test/support/node-projects.ts';
import { ODDITIES, PROVIDERS } from '../../test/support/providers.ts';
import { call, inOrder, together, view, write } from '../../test/support/script.ts';
import { summarise } from '../run/report.ts';
import { chooseModel } from './commands/choose-model.ts';

async function build(baseUrl: string, { provider = 'custom', model: name = 'scripted', ...limits } = {}) {
  const engine = await newEngine({ runtime: nativeRuntime });
  const model = await chooseModel({ baseUrl, provider, model: name, key: KEY, window: 16_000 }, engine.keys);
  const session = await engine.create({ spec: 'Double.', settings: { ...SETTINGS, ...limits, kind: 'node', model } });
  await session.run();
  return { session, journal: session.journal, summary: () => summarise(session.journal.state) };
}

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
    credit: /out of credit/,
    key: /refused the key/,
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
