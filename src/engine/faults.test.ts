// Whole runs through the real SDKs, with faults and restarts at seeded random points.
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { startModelServer, type Mishap } from '../../test/support/model-server.ts';
import { PROVIDERS } from '../../test/support/providers.ts';
import { call, edit, program, together, view, write } from '../../test/support/script.ts';
import { connect } from '../models/connect.ts';
import { providerById } from '../models/providers.ts';
import { SILENT_WORK_FACTOR } from '../models/watchdog.ts';
import { statusOf } from '../run/report.ts';
import type { RunSettings } from '../run/settings.ts';
import { drive } from './drive.ts';
import { Journal } from './journal.ts';
import { environmentFor, filesOf, MODEL, newStore, SETTINGS } from '../../test/support/harness.ts';

const SCRIPT = program(
  [write({ a: 'one '.repeat(60), test_a: 'fail one no', junk: '' }), view('a'), edit('test_a', 'fail', 'pass')],
  [
    together(write({ b: 'two', test_b: 'pass two' }), call('delete_files', { paths: ['junk'] })),
    edit('b', 'two', 'deux'),
  ],
);
const EXPECTED = { a: 'one '.repeat(60), b: 'deux', test_a: 'pass one no', test_b: 'pass two' };
const STALL_SECONDS = 0.15;

const share = fc.integer({ min: 0, max: 9 }).map((tenths) => tenths / 10);
const mishap = fc.oneof<fc.Arbitrary<Mishap>[]>(
  fc.record({ cutAt: share, abruptly: fc.boolean() }),
  fc.record({ stallAt: share }),
  fc.constant({ status: 429, body: { error: { message: 'Slow down.' } }, headers: { 'retry-after': '3' } }),
  fc.constantFrom(500, 502, 503, 529).map((status) => ({ status, body: {} })),
  fc.constant({ status: 400, body: { error: { message: 'prompt is too long' } } }),
);
const plan = fc.record({
  provider: fc.constantFrom('openai', 'anthropic', 'gemini', 'deepseek', 'mistral', 'custom'),
  mishaps: fc.array(fc.option(mishap, { freq: 2, nil: undefined }), { maxLength: 14, size: 'max' }),
  /** After how many writes, drafts and steps each life of the tab ends. */
  deaths: fc.array(fc.integer({ min: 1, max: 50 }), { maxLength: 4 }),
});

async function setUp(provider: string, mishaps: (Mishap | undefined)[], changes: Partial<RunSettings> = {}) {
  const server = await startModelServer(SCRIPT, { ...PROVIDERS[provider], mishap: (_, serial) => mishaps[serial - 1] });
  const price = { input: 1, cacheRead: 1, cacheWrite: 1, output: 1 };
  const choice = { ...MODEL, provider, baseUrl: server.url, price };
  const stallSeconds = STALL_SECONDS / (providerById(provider).worksInSilence ? SILENT_WORK_FACTOR : 1);
  const store = await newStore();
  const { id } = await Journal.start(store, {
    spec: 'Build.',
    settings: { ...SETTINGS, model: choice, stallSeconds, ...changes },
  });
  return { server, store, open: async () => (await Journal.open(store, id))!, model: await connect(choice, 'a-key') };
}

async function runWith({
  provider,
  mishaps,
  deaths,
}: {
  provider: string;
  mishaps: (Mishap | undefined)[];
  deaths: number[];
}) {
  const { server, store, open, model } = await setUp(provider, mishaps);
  const append = store.append.bind(store);
  let journal = await open();
  // A run that pauses for too many faults running is resumed, as its user would.
  for (let life = 0; life < 30 && statusOf(journal.state) !== 'complete'; life++) {
    const death = new AbortController();
    let left = deaths[life] ?? Infinity;
    const tick = () => --left > 0 || death.abort();
    // A dead tab stores nothing more, and may die between a write and its acknowledgement.
    store.append = async (...write) => {
      death.signal.throwIfAborted();
      await append(...write);
      tick();
      death.signal.throwIfAborted();
    };
    const environment = environmentFor(journal, model, { signal: death.signal, onDraft: tick });
    await drive(journal, environment, { beforeStep: () => tick() === true }).catch((error) =>
      expect(error).toBe(death.signal.reason),
    );
    const acknowledged = journal.events;
    journal = await open();
    expect(journal.events.slice(0, acknowledged.length)).toEqual(acknowledged);
  }
  server.close();
  expect(server.refusals).toEqual([]);
  expect(statusOf(journal.state)).toBe('complete');
  return { files: await filesOf(journal), events: journal.events };
}

test('200 runs with faults lose no event, and end with the same files as one without', async () => {
  expect((await runWith({ provider: 'custom', mishaps: [], deaths: [] })).files).toEqual(EXPECTED);
  const met: Record<string, number> = {};
  for (const each of fc.sample(plan, { seed: 6, numRuns: 200 })) {
    const { files, events } = await runWith(each);
    expect(files, JSON.stringify(each)).toEqual(EXPECTED);
    for (const event of events) if (event.type === 'faulted') met[event.kind] = (met[event.kind] ?? 0) + 1;
  }
  for (const kind of ['cut', 'stall', 'rate-limit', 'server', 'overflow']) expect(met[kind]).toBeGreaterThan(50);
}, 400_000);

function stopTheClock(): void {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
}

test('a wait goes on through a pause and a reload, and does not start again', async () => {
  stopTheClock();
  const limited = { status: 429, body: {}, headers: { 'retry-after': '300' } };
  const { server, open, model } = await setUp('custom', [limited], { stallSeconds: 60 });
  const waits: number[] = [];
  for (const pausedMs of [100_000, 150_000, 60_000, 0]) {
    const [journal, stop] = [await open(), new AbortController()];
    const sleep = async (ms: number) => {
      waits.push(ms);
      stop.abort();
      throw stop.signal.reason;
    };
    await drive(journal, environmentFor(journal, model, { sleep, signal: stop.signal }));
    vi.advanceTimersByTime(pausedMs);
  }
  server.close();
  expect([waits, statusOf((await open()).state)]).toEqual([[300_000, 200_000, 50_000], 'complete']);
});

test('waits follow Retry-After or double, and the run pauses when one kind’s tries are used up', async () => {
  stopTheClock();
  const limited = { status: 429, body: {}, headers: { 'retry-after': '120' } };
  const { server, open, model } = await setUp(
    'custom',
    [limited, ...Array<Mishap>(9).fill({ status: 503, body: {} })],
    { stallSeconds: 60 },
  );
  const [journal, waits] = [await open(), [] as number[]];
  await drive(journal, environmentFor(journal, model, { sleep: async (ms) => void waits.push(ms) }));
  server.close();
  expect(waits).toEqual([120_000, 1000, 2000, 4000, 8000, 16_000, 32_000]);
  expect(journal.state.halt).toMatchObject({
    reason: 'error',
    fault: 'server',
    message: expect.stringContaining('Resume later'),
  });
});

test('a broken stream counts towards the cap, and no retry starts that could pass it', async () => {
  const { server, open, model } = await setUp('custom', [{ cutAt: 0.9 }], { maxCost: 0.0006, stallSeconds: 60 });
  const journal = await open();
  await drive(journal, environmentFor(journal, model));
  server.close();
  expect([statusOf(journal.state), server.received.length]).toEqual(['budget', 1]);
});
