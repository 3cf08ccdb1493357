// What the user and the model tell each other beside the plan.
import { describe, expect, test, vi } from 'vitest';
import { serve } from '../../test/support/command.ts';
import { newEngine } from '../../test/support/engine.ts';
import { filesOf, finishedRun, MODEL, SETTINGS } from '../../test/support/harness.ts';
import { gate, KEY } from '../../test/support/model-server.ts';
import { NOTES, notesModel } from '../../test/support/notes.ts';
import { call, program, together, view, write, type Answer, type ModelScript } from '../../test/support/script.ts';
import { bundleOf } from '../run/bundle.ts';
import { openQuestions } from '../run/dialogue.ts';
import type { EventOf } from '../run/events.ts';
import { summarise } from '../run/report.ts';
import { shortTitleOf } from '../run/title.ts';
import { ActivityFeed } from './activity.ts';
import { findInFiles } from './find-in-files.ts';
import { overviewOf } from './overview.ts';
import { answerQuestions, approvePlan, configure, dropQuestion, mend } from './steering.ts';

async function newSession(script: ModelScript, spec = 'Notes', settings = {}) {
  const [server, engine] = [await serve(script), await newEngine()];
  engine.keys.hold(server.url, KEY);
  const model = { ...MODEL, baseUrl: server.url };
  return { server, engine, session: await engine.create({ spec, settings: { ...SETTINGS, model, ...settings } }) };
}

describe('the planner', () => {
  const QUESTIONS = ['Which currency?', 'With logins?'];
  const asking: ModelScript = (asked) =>
    asked.tools.includes('ask_user') ? call('ask_user', { questions: QUESTIONS }) : notesModel(asked);

  test('asks a user who reviews the plan once, and every role gets the answers', async () => {
    const run = await finishedRun(asking, { needsApproval: true });
    expect([run.summary().status, openQuestions(run.journal.state)]).toEqual(['approval', QUESTIONS]);
    await expect(run.steer(answerQuestions(['Another?'], ['No']))).rejects.toThrow('moved on');
    await run.steer(answerQuestions(QUESTIONS, [' Euros ', '']));
    await run.drive();
    await run.steer(approvePlan());
    await run.drive();
    expect([run.summary().verdict, run.count('questioned')]).toEqual(['green', 1]);
    for (const { system } of run.requests.slice(1)) expect(system).toContain('- Which currency?\n  Euros\n</spec>');
  });

  test('cannot ask one who does not', async () => expect((await finishedRun(asking)).summary().verdict).toBe('green'));

  test('names a run whose spec has no title, unless the user has', async () => {
    const titling: ModelScript = (asked) =>
      /`title`/.test(asked.turns[0].text)
        ? call('submit_plan', { instructions: ['Do.'], title: ' Family\nchores ' })
        : notesModel(asked);
    for (const [own, expected] of [
      [null, 'Family chores'],
      ['Mine', 'Mine'],
    ]) {
      const { engine, session } = await newSession(titling, 'I want an app for chores. Each child has a list.');
      if (own) await engine.store.amend(session.journal.id, { title: own });
      await session.run();
      await vi.waitFor(async () => expect((await engine.store.row(session.journal.id))?.title).toBe(expected));
    }
  });
});

test.each([
  ['# URL shortener\n\nA service.', 'URL shortener'],
  ['I want a small web app where my family shares its chores, and more.', 'Small web app'],
  ['Please build me a timer.', 'Timer'],
  [
    'Keep track of all of the very many books on the shelves of the old village library',
    'Keep track of all of the very many books on the…',
  ],
  ['家族の家事を分担するアプリ', '家族の家事を分担するアプリ'],
])('until then, %j is called %j', (spec, title) => expect(shortTitleOf(spec)).toBe(title));

describe('a question about a run', () => {
  async function answering(steps: Answer[], settings = {}) {
    const script: ModelScript = (asked) =>
      asked.tools.includes('submit_answer')
        ? (steps[asked.turns.filter(({ role }) => role === 'assistant').length] ?? steps[0])
        : notesModel(asked);
    const made = await newSession(script, 'Notes', settings);
    await made.session.run();
    return made;
  }

  test.each([call('submit_answer', { answer: 'It is 2.' }), { text: 'It is 2.' }])(
    'is answered from its files and billed, and changes nothing (%#)',
    async (last) => {
      const { server, session } = await answering([together(view('src/notes.py'), write({ 'a.py': '' })), last]);
      const before = summarise(session.journal.state);
      await session.ask('What is A?');
      expect(session.journal.events.at(-1)).toMatchObject({
        type: 'inquired',
        question: 'What is A?',
        answer: 'It is 2.',
      });
      expect(JSON.stringify(server.received.at(-1)?.asked.turns)).toMatch(/Go on with it.*What is A\?.*A = 2/);
      expect(summarise(session.journal.state)).toEqual({ ...before, usage: expect.objectContaining({ calls: 7 }) });
      expect(await filesOf(session.journal)).toEqual(NOTES);
    },
  );

  test('is stored and charged before each request leaves, so a page that closes loses neither', async () => {
    const price = { input: 10, cacheRead: 10, cacheWrite: 10, output: 100 };
    const { server, engine, session } = await answering([view('src/notes.py'), { text: 'It is 2.' }]);
    const { id, state } = session.journal;
    await session.steer(configure({ ...state.settings, model: { ...state.settings.model, price } }, state.settings));
    const [before, held] = [session.journal.state.totals, gate()];
    server.behaviour.mishap = (_, serial) => serial === 7 && { holdAt: 0, until: held.until };
    const asking = session.ask('What is A?');
    await vi.waitUntil(() => server.received.length === 7, 60_000);

    const reloaded = await engine.restore(
      'reloaded',
      await bundleOf('', await engine.store.events(id), session.journal.read),
    );
    const [open, { totals }] = [reloaded.journal.events.at(-1) as EventOf<'inquired'>, reloaded.journal.state];
    expect(open).toMatchObject({ question: 'What is A?', answer: '', pending: { calls: 2, brokenCalls: 1 } });
    expect([totals.calls, totals.cost > before.cost]).toEqual([7, true]);
    await reloaded.steer(dropQuestion(open));
    expect(reloaded.journal.state.totals).toEqual({ ...totals, cost: expect.closeTo(totals.cost, 9) });

    // Where the answer does come, what it cost takes the place of the estimate.
    held.open();
    await asking;
    const answered = session.journal.events.at(-1) as EventOf<'inquired'>;
    expect(session.journal.state.totals).toEqual({
      ...before,
      calls: 7,
      input: before.input + answered.totals.input,
      cacheRead: before.cacheRead + answered.totals.cacheRead,
      output: before.output + answered.totals.output,
      cost: expect.closeTo(before.cost + answered.totals.cost, 9),
    });
    const titles = new ActivityFeed().update(session.journal.events).map(({ title }) => title);
    expect(titles.slice(-3)).toEqual(['Settings changed', 'Asked: What is A?', 'Answered: What is A?']);
  });

  test('that another tab is waiting on does not pass for interrupted, and is the only one', async () => {
    const { engine, session } = await answering([{ text: 'It is 2.' }]);
    await engine.tabs.exclusively(`${session.journal.id}/question`, async () => {
      await session.refresh();
      expect(session.view.isAskedElsewhere).toBe(true);
      await expect(session.ask('Why?')).rejects.toThrow('other tab');
    });
    await session.refresh();
    expect(session.view.isAskedElsewhere).toBe(false);
  });

  test('keeps to the run’s cap, and never holds a key', async () => {
    const { server, session } = await answering([view('src/notes.py')], { maxCalls: 7 });
    await expect(session.ask(`Is ${KEY} right?`)).rejects.toThrow('model key');
    await expect(session.ask('Why?')).rejects.toThrow('cap');
    await expect(session.ask('Why?')).rejects.toThrow('its limit is 7');
    expect([server.received.length, session.journal.state.totals.calls]).toEqual([7, 7]);
  });
});

test('AGENTS.md reaches the planner and the builder, and a nested one is named', async () => {
  const from = { 'agents.MD': '\uFEFFUse tabs.\r\n', 'api/AGENTS.md': 'Deep.' };
  const { requests } = await finishedRun(program([write({ 'test_a.py': 'pass one' })]), { from });
  for (const { system } of requests) expect(system).toMatch(/<agents>\nUse tabs\.\n<\/agents>[^]*api\/AGENTS\.md/);
  const long = await finishedRun(program([]), { from: { 'AGENTS.md': 'Mind this. '.repeat(5000) } });
  expect(long.requests[0].system).toContain('View the rest');
  expect(long.requests[0].system.length).toBeLessThan(8000);
});

test.each([
  ['Mail cannot be sent from here.', ['1 thing not done']],
  ['None.', []],
  ['N/A', []],
  ['Nothing was left out', []],
  ['Nothing is saved to disk.', ['1 thing not done']],
  ['None, but no mail is sent', ['1 thing not done']],
  ['无法发送邮件。', ['1 thing not done']],
])('what the model could not do, given as %j, is a caveat until it is mended', async (text, caveats) => {
  const run = await finishedRun(
    program([write({ 'test_a.py': 'pass one' }), call('complete_instruction', { summary: '', not_done: text })]),
  );
  expect(run.summary().caveats).toEqual(caveats);
  await run.steer(mend(run.findings()));
  await run.drive();
  expect(run.summary().verdict).toBe('green');
});

test('the report and the search read the project', async () => {
  const files = {
    'README.md': '# Notes\r\n\r\nKeeps **short** [notes](x).\r\n',
    'requirements.txt': 'flask',
    'test_a.py': 'pass a.b\npass axb',
  };
  const { state, kind, read } = (await finishedRun(program([write(files)]))).journal;
  expect(await overviewOf(state, kind, read)).toMatchObject({
    built: ['Keeps short notes.'],
    commands: { install: expect.stringContaining('-r requirements.txt') },
  });
  const found = async (query: string) =>
    (await findInFiles(query, state.files, read, new AbortController().signal)).map(
      ({ path, line }) => `${path}:${line}`,
    );
  expect([await found('notes'), await found('Notes'), await found('a.b')]).toEqual([
    ['README.md:1', 'README.md:3'],
    ['README.md:1'],
    ['test_a.py:1'],
  ]);
});
