import { expect, test, vi } from 'vitest';
import { serve } from '../../test/support/command.ts';
import { newEngine } from '../../test/support/engine.ts';
import { MODEL, SETTINGS } from '../../test/support/harness.ts';
import { gate, type Behaviour } from '../../test/support/model-server.ts';
import { program, write } from '../../test/support/script.ts';
import { statusOf } from '../run/report.ts';
import { hint, replan, skip } from './steering.ts';

async function newSession(behaviour?: Behaviour) {
  const server = await serve(program([write({ 'test_a.py': 'pass one' })], []), behaviour);
  const engine = await newEngine();
  const settings = { ...SETTINGS, model: { ...MODEL, baseUrl: server.url } };
  return { server, engine, session: await engine.create({ spec: 'Build.', settings }) };
}

test('the lock that its own steering holds does not pass for another tab’s', async () => {
  const { engine, session } = await newSession();
  const [slow, append] = [gate(), engine.store.append.bind(engine.store)];
  engine.store.append = (...commit) => slow.until.then(() => append(...commit));
  const drivers = new Set();
  session.subscribe(() => drivers.add(session.view.driver));

  const steering = session.steer(hint('Mind the gap.'));
  await vi.waitUntil(async () => (await engine.tabs.running()).size > 0);
  const refreshing = session.refresh();
  setTimeout(slow.open);
  await Promise.all([steering, refreshing]);
  expect([...drivers]).toEqual([null]);
});

test('a lock that another tab holds is seen, and so is its end', async () => {
  const { engine, session } = await newSession();
  await engine.tabs.exclusively(session.journal.id, () => session.refresh());
  expect(session.view.driver).toBe('another-tab');
  await session.refresh();
  expect(session.view.driver).toBeNull();
});

/** A session whose first instruction is in mid-reply, until `finish` lets the run go to its end. */
async function inMidReply() {
  const held = gate();
  const { server, session } = await newSession({
    mishap: (_, serial) => serial === 2 && { holdAt: 0.5, until: held.until },
  });
  void session.run();
  await vi.waitUntil(() => server.received.length === 2, 60_000);
  async function finish() {
    held.open();
    await vi.waitUntil(() => statusOf(session.journal.state) === 'complete', 60_000);
    const { brokenCalls = 0 } = session.journal.state.totals;
    return { brokenCalls, said: JSON.stringify(server.received.map(({ asked }) => asked.turns)) };
  }
  return { session, seen: session.journal.state.program, finish };
}

test('steering that comes too late is refused, and the run goes on undisturbed', async () => {
  const { session, finish } = await inMidReply();
  await expect(session.steer(skip(99))).rejects.toThrow('has moved on');
  expect((await finish()).brokenCalls).toBe(0);
});

test.each([
  ['a later instruction keeps', 1, 0],
  ['the instruction under way drops', 0, 1],
])('an edit of %s the reply that is streaming', async (_, index, brokenCalls) => {
  const { session, seen, finish } = await inMidReply();
  await session.steer(replan(seen.with(index, { ...seen[index], text: 'Edited.' }), seen));
  expect(await finish()).toEqual({ brokenCalls, said: expect.stringContaining('Edited.') });
});
