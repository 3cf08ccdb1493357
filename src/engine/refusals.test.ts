// Streams that end well, and hold no reply to use.
import { expect, test } from 'vitest';
import { serve } from '../../test/support/command.ts';
import { environmentFor, MODEL, newStore, SETTINGS } from '../../test/support/harness.ts';
import { KEY, type Behaviour } from '../../test/support/model-server.ts';
import { finishingWith, PROVIDERS } from '../../test/support/providers.ts';
import { program } from '../../test/support/script.ts';
import { chunk, OUTPUT_TOKENS, type Json } from '../../test/support/wires.ts';
import { connect } from '../models/connect.ts';
import { drive } from './drive.ts';
import { Journal } from './journal.ts';

type Ending = (events: Json[]) => Json[];

const PRICE = { input: 1, cacheRead: 1, cacheWrite: 1, output: 1 };

async function run(provider: string, changes: Behaviour, script = program([])) {
  const server = await serve(script, { ...PROVIDERS[provider], mishap: undefined, ...changes });
  const model = { ...MODEL, provider, baseUrl: server.url, model: PROVIDERS[provider].model, price: PRICE };
  const journal = await Journal.start(await newStore(), { spec: 'Build.', settings: { ...SETTINGS, model } });
  await drive(journal, environmentFor(journal, await connect(model, KEY)));
  return { ...journal.state, requests: server.received.length };
}

const finish =
  (reason: string): Ending =>
  (events) =>
    finishingWith(reason, events);
const upstream =
  (reason: string): Ending =>
  (events) =>
    events.map((event) =>
      event.choices[0]?.finish_reason
        ? { choices: [{ delta: {}, finish_reason: 'error', native_finish_reason: reason }] }
        : event,
    );
const stop =
  (delta: Json): Ending =>
  (events) =>
    events.map((event) => (event.type === 'message_delta' ? { ...event, delta } : event));
const response =
  (type: string, fields: Json): Ending =>
  (events) =>
    events.with(-1, { type, response: { ...events.at(-1).response, ...fields } });

test.each<[provider: string, said: string, Ending]>([
  [
    'anthropic',
    'It could enable harm.',
    stop({ stop_reason: 'refusal', stop_details: { explanation: 'It could enable harm.' } }),
  ],
  [
    'openai',
    'content_filter',
    response('response.incomplete', { status: 'incomplete', incomplete_details: { reason: 'content_filter' } }),
  ],
  [
    'openai',
    'I cannot.',
    response('response.completed', {
      output: [{ type: 'message', content: [{ type: 'refusal', refusal: 'I cannot.' }] }],
    }),
  ],
  ['gemini', 'RECITATION', finish('content_filter: RECITATION')],
  ['openrouter', 'SAFETY', upstream('SAFETY')],
  ['custom', 'content_filter', finish('content_filter')],
  ['custom', 'I cannot.', (events) => [chunk({ refusal: 'I can' }), chunk({ refusal: 'not.' }), ...events]],
])('%s: a refusal (%s) pauses at once, runs no call, and is charged as reported', async (provider, said, dialect) => {
  const { halt, requests, program: plan, totals } = await run(provider, { dialect });
  expect(halt).toMatchObject({ fault: 'refusal', message: expect.stringMatching(`declined.*${said}.*Reword`) });
  expect([requests, plan, totals.output]).toEqual([1, [], OUTPUT_TOKENS]);
  expect(totals.cost).toBeCloseTo((totals.input + OUTPUT_TOKENS) / 1e6, 9);
});

test('a refusal in plain words is quoted when the run gives up', async () => {
  const { halt } = await run('custom', {}, () => ({ text: 'I will not build that.' }));
  expect(halt?.message).toContain('It last wrote: “I will not build that.”');
});

const failedGeneration = { code: 'tool_use_failed', failed_generation: 'raise Error("insufficient funds")' };

test.each<[string, Behaviour]>([
  ['gemini', { dialect: finish('function_call_filter: MALFORMED_FUNCTION_CALL') }],
  ['openrouter', { dialect: upstream('MALFORMED_FUNCTION_CALL') }],
  ['anthropic', { dialect: stop({ stop_reason: 'schema_enforcement_failed' }) }],
  ['groq', { mishap: () => ({ status: 400, body: { error: failedGeneration } }) }],
])('%s: a call that the provider drops is asked for again, and then named', async (provider, behaviour) => {
  const { halt, requests } = await run(provider, behaviour);
  expect(halt).toMatchObject({ fault: 'malformed', message: expect.stringMatching(/could not read.*write less/) });
  expect(requests).toBe(5);
});
