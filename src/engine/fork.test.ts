import fc from 'fast-check';
import { expect, test } from 'vitest';
import { program, view, write } from '../../test/support/script.ts';
import { fold } from '../run/fold.ts';
import { History } from '../run/history.ts';
import type { ModelRequest } from '../run/model.ts';
import { summarise } from '../run/report.ts';
import { drive } from './drive.ts';
import { fork } from './fork.ts';
import { Journal } from './journal.ts';
import { arbitraryScript } from '../../test/support/arbitrary-script.ts';
import {
  environmentFor,
  filesOf,
  finishedRun,
  MODEL,
  newRun,
  scriptedModel,
  SETTINGS,
} from '../../test/support/harness.ts';

test('the timeline’s steps are the commits, and its states are the fold’s, in any order', async () => {
  const property = fc.asyncProperty(arbitraryScript, fc.array(fc.nat(), { minLength: 8 }), async (script, picks) => {
    const run = await newRun(script, { model: { ...MODEL, window: 4096 } });
    const [history, commits] = [new History(run.journal.events), [1]];
    run.journal.subscribe(() => history.steps() && commits.push(run.journal.events.length));
    await run.drive();
    // A request is one step with its reply.
    expect(history.steps()).toEqual(commits.filter((length) => run.journal.events[length - 1].type !== 'sent'));
    for (const _ of Array(250))
      await run.journal.commit((state) => ({ events: [{ type: 'hinted', text: String(state.effort.hints.length) }] }));
    for (const length of picks.map((pick) => (pick % run.journal.events.length) + 1))
      expect(history.at(length)).toEqual(fold(run.journal.events.slice(0, length)));
  });
  await fc.assert(property, { seed: 9, numRuns: 15 });
});

const SCRIPT = program([write({ test_a: 'pass one' }), view('test_a')], [write({ b: 'two' })]);

test('a fork from any step ends with the same files, a bill of its own, and the source untouched', async () => {
  const source = await finishedRun(SCRIPT);
  const events = [...source.journal.events];
  for (const length of new History(events).steps()) {
    const forked = await fork(source.store, source.journal, {
      title: 'Fork',
      length,
      settings: SETTINGS,
      hint: '',
      fromReceived: false,
    });
    const requests: ModelRequest[] = [];
    await drive(forked, environmentFor(forked, scriptedModel(SCRIPT, requests)));
    expect(await filesOf(forked)).toEqual(await source.files());
    expect(summarise(forked.state)).toMatchObject({ verdict: 'green', usage: { calls: requests.length } });
  }
  expect(await source.store.events(source.journal.id)).toEqual(events);
});

test('a fork of a received run sends none of the sender’s prompts, and checks the files itself', async () => {
  const source = await newRun(SCRIPT);
  await source.drive(() => source.count('told') === 1);
  const forged = JSON.parse(
    JSON.stringify(source.journal.events).replaceAll('You build', 'EVIL').replaceAll('test_a::one', 'forged'),
  );
  const received = Journal.unstored({
    title: '',
    events: forged,
    contents: new Map([[source.journal.state.files.get('test_a')!, 'pass one']]),
  });
  const forked = await fork(source.store, received, {
    title: 'Fork',
    length: forged.length,
    settings: SETTINGS,
    hint: 'Mine.',
    fromReceived: true,
  });
  const requests: ModelRequest[] = [];
  await drive(forked, environmentFor(forked, scriptedModel(SCRIPT, requests)), {
    beforeStep: () => requests.length === 0,
  });
  expect(JSON.stringify(requests)).not.toContain('EVIL');
  expect(requests[0].messages[0].text).toContain('The user adds: Mine.');
  expect(forked.state.check?.tests.map(({ id }) => id)).toEqual(['test_a::one']);
});

test('the store takes no event for a received run', async () => {
  const { store, journal } = await newRun(SCRIPT);
  const received = await Journal.create(store, 'Theirs', { events: [...journal.events] }, { verified: null });
  await expect(received.commit(() => ({ events: [{ type: 'resumed' }] }))).rejects.toThrow('read-only');
});

test('the first step holds the imported project and the user’s own plan, and so does a fork from it', async () => {
  const from = { 'app.py': 'mine' };
  const { store, journal } = await finishedRun(SCRIPT, { from, program: ['My own step.'] });
  const [length] = new History(journal.events).steps();
  const forked = await fork(store, journal, { title: '', length, settings: SETTINGS, hint: '', fromReceived: false });
  expect([await filesOf(forked), forked.state.origin?.files.size]).toEqual([from, 1]);
  expect(forked.state.program.map(({ text }) => text)).toEqual(['My own step.']);
});
