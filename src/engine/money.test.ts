// What a run is charged, through the real SDKs.
import { afterEach, expect, test, vi } from 'vitest';
import { serve } from '../../test/support/command.ts';
import { environmentFor, MODEL, newStore, SETTINGS } from '../../test/support/harness.ts';
import type { Behaviour } from '../../test/support/model-server.ts';
import { PROVIDERS } from '../../test/support/providers.ts';
import { inOrder, write } from '../../test/support/script.ts';
import { listedFacts } from '../models/catalogue.ts';
import { connect } from '../models/connect.ts';
import { providerById } from '../models/providers.ts';
import { isHosted } from '../models/hosted.ts';
import { rateFor } from '../models/rates.ts';
import { spentOf } from '../run/cost.ts';
import { summarise } from '../run/report.ts';
import type { ModelChoice, RunSettings } from '../run/settings.ts';
import { drive } from './drive.ts';
import { Journal } from './journal.ts';
import { configure } from './steering.ts';

const PRICE = { input: 10, cacheRead: 10, cacheWrite: 10, output: 100 };
afterEach(() => void vi.useRealTimers());

async function setUp(choice: Partial<ModelChoice>, changes: Partial<RunSettings> = {}, behaviour: Behaviour = {}) {
  const steps = Array.from({ length: 40 }, (_, index) => write({ [`test_${index}`]: 'pass one' }));
  const server = await serve(inOrder(...steps), {
    ...PROVIDERS[choice.provider ?? 'custom'],
    mishap: undefined,
    ...behaviour,
  });
  const model = { ...MODEL, window: 100_000, baseUrl: server.url, ...choice };
  const store = await newStore();
  const journal = await Journal.start(store, { spec: 'Build.', settings: { ...SETTINGS, model, ...changes } });
  const go = async (on = journal, more = {}, until = () => false) =>
    drive(on, environmentFor(on, await connect(model, 'a-key'), more), { beforeStep: () => !until() });
  return { server, store, journal, go };
}

const limitIn = ({ body }: { body: Record<string, number> }) =>
  body.max_tokens ?? body.max_completion_tokens ?? body.max_output_tokens;

test.each(['openai', 'anthropic', 'gemini', 'groq', 'custom'])(
  'the cap holds with %s, whatever the last reply costs',
  async (provider) => {
    const { server, journal, go } = await setUp({ provider, price: PRICE }, { maxCost: 0.3 });
    await go();
    expect([journal.state.halt?.reason, server.refusals, server.received.length > 3]).toEqual(['budget', [], true]);
    let spent = 0;
    for (const [index, { usage, cost }] of journal.events.filter((event) => event.type === 'replied').entries()) {
      expect(
        spent + (usage!.input * PRICE.input + limitIn(server.received[index]) * PRICE.output) / 1e6,
      ).toBeLessThanOrEqual(0.3);
      spent += cost!;
    }
  },
);

test('no limit is sent where the cap leaves room, and one that the model refuses as too high is left out', async () => {
  const roomy = await setUp({ price: PRICE }, { maxCost: 100 });
  await roomy.go(undefined, {}, () => roomy.server.received.length > 0);
  const refuse: Behaviour['refuse'] = ({ body }) => body.max_tokens > 4096 && 'max_tokens must be at most 4096';
  const tight = await setUp({ price: PRICE }, { maxCost: 0.45 }, { refuse });
  await tight.go();
  expect(limitIn(roomy.server.received[0])).toBeUndefined();
  expect([tight.journal.state.halt?.reason, limitIn(tight.server.received.at(-1)!) < 4096]).toEqual(['budget', true]);
});

test('a hosted model with no price is capped at a high guess, until its price is entered', async () => {
  const { journal, go } = await setUp(
    { provider: 'openai', model: 'gpt-of-tomorrow' },
    { maxCost: 0.2, maxCalls: null },
  );
  await go();
  expect(journal.state.halt).toMatchObject({ reason: 'budget', message: expect.stringContaining('high guess') });
  expect(spentOf(journal.state.totals)).toSatisfy((dollars: number) => dollars > 0.1 && dollars <= 0.2);
  expect(summarise(journal.state).usage.cost).toBeNull();

  const { settings, totals } = journal.state;
  await journal.commit(configure({ ...settings, model: { ...settings.model, price: PRICE } }, settings).prepare);
  expect(spentOf(journal.state.totals)).toBeCloseTo((totals.input * 10 + totals.output * 100) / 1e6);
  expect(summarise(journal.state).usage.cost).toBe(spentOf(journal.state.totals));
});

test.each([
  ['custom', 'https://models.example.com/v1', true],
  ['custom', 'http://localhost:8000/v1', false],
  ['custom', 'http://192.168.1.4/v1', false],
  ['ollama', 'https://gpu.example.com/v1', false],
  ['openai', 'http://127.0.0.1/v1', true],
])('whether %s at %s is hosted', (provider, baseUrl, expected) => {
  expect(isHosted({ provider, baseUrl })).toBe(expected);
});

test('a request that breaks with nothing to show is counted and charged, and one that is refused is not', async () => {
  const mishaps = [
    { cutAt: 0, abruptly: true },
    { status: 503, body: {} },
  ];
  const { server, journal, go } = await setUp({ price: PRICE }, {}, { mishap: (_, serial) => mishaps[serial - 1] });
  await go(undefined, {}, () => server.received.length === 2);
  expect(summarise(journal.state).usage).toMatchObject({ calls: 1, cost: expect.toSatisfy((cost) => cost > 0.05) });
});

test('a reply that a reload cuts off is counted and charged, once', async () => {
  const { server, store, journal, go } = await setUp({ price: PRICE }, {}, { mishap: () => ({ stallAt: 0.5 }) });
  const closing = new AbortController();
  const going = go(journal, { signal: closing.signal });
  await vi.waitUntil(() => server.received.length === 1, 60_000);
  const reloaded = await Journal.create(store, 'Reloaded', { events: await store.events(journal.id) });
  closing.abort();
  await going;
  for (const _ of [1, 2]) await go(reloaded, {}, () => !reloaded.state.inFlight);
  expect(summarise(reloaded.state).usage).toMatchObject({ calls: 1, cost: expect.toSatisfy((cost) => cost > 0.05) });
});

test('the list of runs has no cost for a run whose first request has no price, and is still under way', async () => {
  const { server, store, journal, go } = await setUp({}, {}, { mishap: () => ({ stallAt: 0.5 }) });
  const closing = new AbortController();
  const going = go(journal, { signal: closing.signal });
  await vi.waitUntil(() => server.received.length === 1, 60_000);
  expect((await store.row(journal.id))?.summary.usage).toMatchObject({ calls: 0, cost: null });
  closing.abort();
  await going;
});

async function listed(provider: string, model: string): Promise<ModelChoice> {
  const { price, isListPrice } = await listedFacts({ provider: providerById(provider), baseUrl: '' }, model);
  return { ...MODEL, provider, model, price, isListPrice };
}

test('a listed price is that of the request’s size, and a typed one is left alone', async () => {
  const choice = await listed('gemini', 'gemini-2.5-pro');
  const inputRate = async (each: ModelChoice, tokens: number) => (await rateFor(each, tokens, new Date()))!.price.input;
  expect(await inputRate(choice, 300_000)).toBe(2 * (await inputRate(choice, 1000)));
  expect(await inputRate({ ...choice, price: PRICE, isListPrice: undefined }, 300_000)).toBe(PRICE.input);
});

test('a listed price is that of the request’s hour', async () => {
  const choice = await listed('deepseek', 'deepseek-chat');
  const costs = [];
  for (const time of ['12:00', '20:00']) {
    vi.useFakeTimers({ toFake: ['Date'], now: new Date(`2025-06-02T${time}Z`) });
    const { server, journal, go } = await setUp({
      provider: 'deepseek',
      model: choice.model,
      price: choice.price,
      isListPrice: true,
    });
    await go(undefined, {}, () => server.received.length > 0);
    costs.push(journal.state.totals.cost);
  }
  expect(costs[0] / costs[1]).toBeCloseTo(2, 1);
});
