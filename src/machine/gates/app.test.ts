// The gate that opens the app, `use_app` and journeys, on a toy browser.
import { expect, test } from 'vitest';
import { finishedRun } from '../../../test/support/harness.ts';
import { call, complete, edit, program, write } from '../../../test/support/script.ts';
import { toyRuntime } from '../../../test/support/toy-runtime.ts';
import type { AppProblem, Step } from '../../run/browsing.ts';
import type { Runtime } from '../../run/runtime.ts';

/** A line `KIND MESSAGE` in index.html is a problem, and an expectation holds if the page has its text. */
const withBrowser = (): Runtime => ({
  ...toyRuntime(),
  browse(files, route) {
    const page = String(files.get('index.html'));
    const problems = [...page.matchAll(/^(error|empty|link|blocked) (.*)/gm)].map(([, kind, message]): AppProblem => ({
      kind: kind as 'error',
      message: message!,
      path: 'index.html',
      line: 2,
    }));
    const steps = route === 'links' ? [] : route;
    const at = steps.findIndex(({ text }) => text !== undefined && !page.includes(text));
    const [done, failure] = at < 0 ? [steps.length, null] : [at, 'nothing visible matches'];
    return Promise.resolve({
      done,
      failure,
      problems,
      events: [],
      servers: [],
      page: { url: '/', outline: page, overflow: [] },
    });
  },
});

const pageOf = (text: string) => write({ 'index.html': text, test_a: 'pass a' });
const sees = (text: string): Step[] => [{ action: 'expect', text }];
const build = (...instructions: Parameters<typeof program>) =>
  finishedRun(program(...instructions), { spec: 'A web page.', runtime: withBrowser() });
const JOURNEY = 'journeys/says-hello.journey.json';

test('a page that throws refuses the completion, and the model hears where', async () => {
  const run = await build([pageOf('error Uncaught Oops'), complete(), pageOf('Hello')]);
  expect(run.heard().slice(2, 4)).toEqual([
    expect.stringContaining('does not work yet:\nUncaught Oops (index.html:2)'),
    expect.stringContaining('Mend this first:\nUncaught Oops (index.html:2)'),
  ]);
  expect(run.summary().verdict).toBe('green');
});

test('an empty page and a dead link wait for the last instruction, and what needs a network is only told', async () => {
  const run = await build(
    [pageOf('empty It is empty\nlink No such page\nblocked No CDN')],
    [complete(), pageOf('link No such page\nblocked No CDN')],
  );
  expect(run.heard()[2]).toContain('No CDN');
  expect(run.heard()).toContainEqual(expect.stringContaining('Mend this first:\nIt is empty'));
  expect(run.summary()).toMatchObject({ verdict: 'caveats', caveats: ['dead link'] });
});

test('an imported page’s own error is a caveat, and a new one a failure', async () => {
  const from = { 'index.html': 'error Old fault', test_a: 'pass a' };
  const script = program([
    edit('index.html', 'fault', 'fault\nerror New fault'),
    complete(),
    edit('index.html', 'error New fault', 'Hello'),
  ]);
  const run = await finishedRun(script, { from, runtime: withBrowser() });
  expect(run.heard()).toContainEqual(expect.stringMatching(/Mend this first:\nNew fault \(index.html:2\)$/m));
  expect(run.findings()).toMatchObject([{ severity: 'caveat', message: 'This came with the project: Old fault' }]);
});

test('only a journey that passes is saved, and every check then replays it', async () => {
  const use = (text: string) => call('use_app', { steps: sees(text), journey: 'Says hello!' });
  const run = await build([pageOf('Hello'), use('Goodbye'), use('Hello'), pageOf('Hi'), pageOf('Hello again')]);
  expect(run.heard().slice(3, 6)).toEqual([
    expect.stringMatching(/not saved.\n1. expect "Goodbye": FAILED, nothing visible matches\nThe page at \/:\nHello/),
    expect.stringContaining('2 tests passed'),
    expect.stringContaining(`FAILED ${JOURNEY}::Says hello! (line 4): Step 1 (expect "Hello") failed`),
  ]);
  expect(run.summary()).toMatchObject({ verdict: 'green', tests: { passed: 2 } });
});

test('journeys do not stand in for the project’s own tests', async () => {
  const steps = [write({ 'index.html': 'Hello' }), call('use_app', { steps: sees('Hello'), journey: 'Says hello' })];
  const run = await build([...steps, complete()]);
  expect(run.found('untested')).toEqual([expect.stringContaining('Only journeys ran')]);
});

test.each([
  ['weakened', edit(JOURNEY, '"Hello"', '"H"')],
  ['dropped', call('delete_files', { paths: [JOURNEY] })],
])('a journey that is %s is a caveat', async (kind, change) => {
  const run = await build(
    [pageOf('Hello'), call('use_app', { steps: sees('Hello'), journey: 'Says hello' })],
    [change],
  );
  expect(run.found(kind)).toEqual([expect.stringContaining(JOURNEY)]);
});

test.each([
  [[{ action: 'fill', name: 'Name' }], undefined, 'fill needs a value'],
  [[{ action: 'open', path: '//example.com' }], undefined, 'open needs a path that begins with /'],
  [[{ action: 'reload', text: null }], 'Reloads', 'a journey needs an expect'],
])('the steps %j are refused', async (steps, journey, words) => {
  const run = await build([pageOf('Hello'), call('use_app', { steps, journey })]);
  expect(run.heard()[3]).toContain(words);
});

test('a project that has no pages, and is to have none, is not offered use_app', async () => {
  const offered = async (spec: string) =>
    (await finishedRun(program([write({ test_a: 'pass a' })]), { spec })).requests[1]!.tools.some(
      ({ name }) => name === 'use_app',
    );
  expect([await offered('Add two numbers.'), await offered('A form that adds two numbers.')]).toEqual([false, true]);
});
