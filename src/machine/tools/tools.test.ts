import { expect, test } from 'vitest';
import { call, edit, inOrder, together, view, write, type Answer } from '../../../test/support/script.ts';
import { finishedRun, MODEL } from '../../../test/support/harness.ts';

const FILES = {
  test_a: 'pass one',
  'src/shapes.py': 'def area(w, h):\n    return w * h\n\ndef half(w):\n    return w / 2\n',
};

async function tryOut(step: Answer, files: Record<string, string> = FILES) {
  const run = await finishedRun(inOrder(write(files), step), { model: { ...MODEL, window: 16_000 } });
  expect(run.summary().status).toBe('complete');
  return { answer: run.heard()[3], files: await run.files() };
}

test.each([
  ['an unknown tool', call('shell', {}), /no tool "shell"/],
  ['a planning tool', call('submit_plan', { instructions: ['x'] }), /no tool "submit_plan"/],
  ['bad JSON', call('write_files', '{"files": [{"path": "a", "content": "x"'), /not valid JSON/],
  ['a wrong shape', call('write_files', { files: 'a.py' }), /do not fit write_files.*files/s],
  ['a missing file', view('src/shape.py'), /no such file \(the nearest is src\/shapes.py\)/],
  ['a missing file to delete', call('delete_files', { paths: ['gone'] }), /no such file/],
  ['a missing script', call('run_file', { path: 'gone' }), /no such file/],
  ['a path upwards', write({ 'src/../../x': '' }), /leaves the project/],
  ['an absolute path', write({ '/etc/x': '' }), /leaves the project/],
  ['a git hook', write({ '.git/hooks/pre-commit': '' }), /\.git/],
  ['a file where a folder is', write({ src: '' }), /clashes with src\/shapes.py/],
  ['a name that differs only in case', write({ 'src/Shapes.py': '' }), /clashes/],
  ['an edit that matches twice', edit('src/shapes.py', 'return w', ''), /more than once/],
  [
    'an edit that misses',
    edit('src/shapes.py', 'def half(x):\n  return x/2', ''),
    /line 4:\ndef half\(w\):\n {4}return w \/ 2/,
  ],
  ['a bad pattern', call('search_files', { pattern: '(' }), /missing closing/],
  [
    'a cut-off reply',
    { ...together(write({ whole: '' }), call('write_files', '{"files": [{"pa')), cutOff: true },
    /cut off/,
  ],
])('%s is answered, and changes nothing', async (_, step, expected) => {
  const { answer, files } = await tryOut(step);
  expect(answer).toMatch(expected);
  expect(files).toEqual(FILES);
});

test('files are stored byte for byte, under tidied paths', async () => {
  const content = '\uFEFFa\r\n\tb  \n\n🙂';
  expect((await tryOut(write({ './docs\\notes.txt': content }))).files['docs/notes.txt']).toBe(content);
});

test('an edit is literal, and keeps a file’s CRLF', async () => {
  const { files } = await tryOut(edit('a', 'one\ntwo', '$&\n$1'), { ...FILES, a: 'one\r\ntwo\r\nthree\r\n' });
  expect(files.a).toBe('$&\r\n$1\r\nthree\r\n');
});

test('calls in one reply run in order', async () => {
  const { files } = await tryOut(
    together(write({ a: '1' }), edit('a', '1', '2'), call('delete_files', { paths: ['src/shapes.py'] })),
  );
  expect(files).toEqual({ test_a: 'pass one', a: '2' });
});

test('a range of lines can be viewed, and null stands for an argument left out', async () => {
  const { answer } = await tryOut(call('view_files', { paths: ['src/shapes.py'], from: 4, to: null }));
  expect(answer).toBe('==> src/shapes.py, lines 4-5 of 5\ndef half(w):\n    return w / 2\n');
});

test('a long file comes in parts, and says where to read on', async () => {
  const long = Array.from({ length: 9000 }, (_, n) => `line ${n + 1}\n`).join('');
  const run = await finishedRun(inOrder(write({ ...FILES, long }), view('long')));
  const [, last, next] = /line (\d+)\n\[Too long.*from (\d+)/.exec(run.heard().join())!.map(Number);
  expect(next).toBe(last + 1);
});

test('a large store is listed by folder', async () => {
  const many = Object.fromEntries(Array.from({ length: 3000 }, (_, n) => [`pkg/part${n % 3}/module_${n}.py`, '']));
  const run = await finishedRun(inOrder(write({ ...FILES, ...many }), call('list_files', { path: 'pkg' })));
  expect(run.heard()).toContain([0, 1, 2].map((n) => `pkg/part${n}/ (1,000 files)`).join('\n'));
});

test('a search is capped, and a pattern that would backtrack for ever ends', async () => {
  expect((await tryOut(call('search_files', { pattern: '^x' }), { ...FILES, a: 'x\n'.repeat(200) })).answer).toMatch(
    /a:50: x\n\[There are more/,
  );
  expect(
    (await tryOut(call('search_files', { pattern: '^(a+)+$' }), { ...FILES, a: `${'a'.repeat(2000)}!` })).answer,
  ).toBe('No line matches.');
});

test('a search shows the part of a long line that matches', async () => {
  const line = `${'before '.repeat(90)}needle${' after'.repeat(90)}`;
  const run = await finishedRun(
    inOrder(write({ a: line, test_a: 'pass a' }), call('search_files', { pattern: 'needle' })),
  );
  expect(run.heard().at(-1)).toMatch(/^a:1: ….{80}needle.{114}…$/);
});

test('a small window’s room is told as it shrinks, and a large one’s is not', async () => {
  const rooms = async (window: number) => {
    const steps = inOrder(write({ a: 'word '.repeat(600), test_a: 'pass a' }), view('a'));
    const run = await finishedRun(steps, { spec: 'Build. '.repeat(600), model: { ...MODEL, window } });
    return [
      ...run
        .heard()
        .join()
        .matchAll(/next reply: about (\d+)/g),
    ].map(([, tokens]) => Number(tokens));
  };
  const [opening, afterWriting, afterViewing] = await rooms(8192);
  expect(opening).toBeLessThan(8192);
  expect(afterWriting).toBeLessThan(opening - 400);
  expect(afterViewing).toBeLessThan(afterWriting - 400);
  expect(await rooms(32_000)).toEqual([]);
});

test.each([
  ['python', 'static/app.js', 'x', false],
  ['python', 'deploy', '#!/bin/sh\n', false],
  ['python', 'tool.py', 'x', true],
  ['python', 'v1.0/tool', 'x', true],
  ['python', 'tool.cgi', '#!/usr/bin/env python3\n', true],
  ['node', 'tool.py', 'x', false],
  ['node', 'tool.mts', 'x', true],
])('run_file in a %s project runs %s only if it is in that language', async (kind, path, text, runs) => {
  const run = await finishedRun(inOrder(call('run_file', { path })), { kind, from: { [path]: text } });
  expect(run.heard()[2]).toContain(runs ? 'Exit code 0' : `Nothing ran: ${path} is not a ${kind} script`);
});
