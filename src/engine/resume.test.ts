import fc from 'fast-check';
import { expect, test } from 'vitest';
import { countTokens } from '../machine/tokens.ts';
import type { RunEvent } from '../run/events.ts';
import { fold } from '../run/fold.ts';
import { readLog } from '../run/format.ts';
import type { ModelRequest } from '../run/model.ts';
import { drive } from './drive.ts';
import { Journal } from './journal.ts';
import { arbitraryScript } from '../../test/support/arbitrary-script.ts';
import {
  environmentFor,
  filesOf,
  finishedRun,
  MODEL,
  newRun,
  newStore,
  scriptedModel,
} from '../../test/support/harness.ts';

const SMALL_WINDOW = { model: { ...MODEL, window: 4096 } };

function expectWellFormed({ system, tools, messages }: ModelRequest): void {
  const calls = messages.flatMap((message) => (message.role === 'assistant' ? message.calls : []));
  expect(messages.flatMap((message) => (message.role === 'tool' ? message.callId : []))).toEqual(
    calls.map(({ id }) => id),
  );
  const text =
    system +
    JSON.stringify(tools) +
    messages.map((message) => message.text).join() +
    calls.map((call) => call.arguments).join();
  expect(countTokens(text)).toBeLessThan(SMALL_WINDOW.model.window);
}

test('a run cut after any commit and resumed ends with the same log and files', async () => {
  const seen = { cuts: 0, restarts: 0 };
  const property = fc.asyncProperty(arbitraryScript, async (script) => {
    const whole = await newRun(script, SMALL_WINDOW);
    const cuts = [1];
    whole.journal.subscribe(() => cuts.push(whole.journal.events.length));
    await whole.drive();
    expect(whole.summary().status).toBe('complete');
    seen.restarts += whole.count('restarted');

    for (const cut of cuts) {
      const events = whole.journal.events.slice(0, cut);
      const hashes = events.flatMap((event) =>
        event.type === 'changed' ? event.files.flatMap(({ hash }) => hash ?? []) : [],
      );
      const contents = new Map(
        await Promise.all(hashes.map(async (hash) => [hash, await whole.journal.read(hash)] as const)),
      );
      const store = await newStore();
      const resumed = (await Journal.open(store, (await Journal.create(store, 'Cut', { events, contents })).id))!;
      const requests: ModelRequest[] = [];
      await drive(resumed, environmentFor(resumed, scriptedModel(script, requests)));

      expect(await filesOf(resumed)).toEqual(await whole.files());
      // A request that was under way is charged, and made again.
      const lost = events.at(-1)!.type === 'sent' ? [{ type: 'faulted', kind: 'lost' }, { type: 'sent' }] : [];
      expect(resumed.events.slice(cut, cut + lost.length)).toMatchObject(lost);
      const withoutSent = (log: readonly RunEvent[]) => log.filter(({ type }) => type !== 'sent');
      expect(withoutSent(resumed.events.toSpliced(cut, lost.length))).toEqual(withoutSent(whole.journal.events));
      requests.forEach(expectWellFormed);
      seen.cuts++;
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 12 });
  expect(seen.cuts).toBeGreaterThan(300);
  expect(seen.restarts).toBeGreaterThan(3);
});

test('the fold is pure, and a log gives the same state after a trip through JSON', async () => {
  const freeze = <T>(value: T): T => {
    if (typeof value === 'object' && value) Object.values(Object.freeze(value)).forEach(freeze);
    return value;
  };
  const property = fc.asyncProperty(arbitraryScript, async (script) => {
    const run = await newRun(script, SMALL_WINDOW);
    const history: [number, unknown, unknown][] = [];
    run.journal.subscribe(() =>
      history.push([run.journal.events.length, run.journal.state, structuredClone(run.journal.state)]),
    );
    await run.drive();
    const events = freeze(readLog(JSON.parse(JSON.stringify(run.journal.events))));
    for (const [length, state, copy] of history) {
      expect(state).toEqual(copy);
      expect(fold(events.slice(0, length))).toEqual(copy);
    }
  });
  await fc.assert(property, { seed: 2, numRuns: 25 });
});

test('a second writer cannot fork the log', async () => {
  const run = await finishedRun(() => ({ text: 'No.' }));
  const other = (await Journal.open(run.store, run.journal.id))!;
  await other.commit(() => ({ events: [{ type: 'hinted', text: 'Mine.' }] }));
  await expect(run.journal.commit(() => ({ events: [{ type: 'hinted', text: 'Stale.' }] }))).rejects.toThrow(
    'Another tab',
  );
  expect(await run.store.events(other.id)).toEqual(other.events);
});
