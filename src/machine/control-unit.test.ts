import { createHash } from 'node:crypto';
import { encode } from 'gpt-tokenizer/encoding/cl100k_base';
import { describe, expect, test } from 'vitest';
import { call, complete, inOrder, program, together, view, write } from '../../test/support/script.ts';
import { replan } from '../engine/steering.ts';
import { finishedRun, MODEL, newRun } from '../../test/support/harness.ts';

const PASSING = write({ test_a: 'pass one' });

describe('the program', () => {
  test('each instruction gets a fresh context with the listing and the summary before it', async () => {
    const run = await finishedRun(program([PASSING, complete('I made test_a.')], [write({ b: 'x' })]), {
      spec: 'Make a kettle.',
    });
    const openings = run.requests.filter(({ messages }) => messages.length === 1).slice(1);
    expect(openings).toHaveLength(2);
    expect(openings[1].system).toBe(openings[0].system);
    expect(openings[1].system).toContain('Make a kettle.');
    expect(openings[1].messages[0].text).toMatch(/test_a.*I made test_a\..*Instruction 2 of 2:\nBuild part 2/s);
    expect(run.summary()).toMatchObject({
      status: 'complete',
      verdict: 'green',
      tests: { passed: 1 },
      usage: { calls: 5 },
    });
    expect(run.requests[0].tools.map(({ name }) => name)).toEqual(['submit_plan']);
    expect(openings[0].tools).toHaveLength(9);
  });

  test('a context only grows at its end', async () => {
    const run = await finishedRun(
      inOrder(PASSING, view('test_a'), { cutOff: true }, { text: 'Hm.' }, write({ b: 'lint' }), write({ b: '' })),
    );
    for (const [index, request] of run.requests.entries())
      if (index > 1)
        expect(request.messages.slice(0, run.requests[index - 1].messages.length)).toEqual(
          run.requests[index - 1].messages,
        );
  });

  test('a plan over the limit is sent back', async () => {
    const run = await finishedRun(program([], [], []), { maxInstructions: 2 });
    expect(run.heard()[1]).toContain('the limit is 2');
    expect(run.summary().status).toBe('stuck');
  });

  test('a plan to be reviewed waits, and the edited one runs', async () => {
    const run = await finishedRun(program([PASSING], []), { needsApproval: true });
    expect([run.summary().status, run.requests.length]).toEqual(['approval', 1]);
    await run.journal.commit(replan([{ text: 'Only this.' }], run.journal.state.program).prepare);
    await run.drive();
    expect(run.heard()[1]).toContain('Instruction 1 of 1:\nOnly this.');
    expect(run.summary().status).toBe('complete');
  });

  test('a reply with no call gets the instruction again', async () => {
    const run = await finishedRun(inOrder({ text: 'Shall I begin?' }, PASSING));
    expect(run.heard()[2]).toMatch(/only tool calls.*Build part 1/s);
  });

  test('a model that never calls a tool is diagnosed', async () => {
    const run = await finishedRun(() => ({ text: 'Here is some prose.' }));
    expect(run.journal.state.halt).toMatchObject({ reason: 'stuck', fault: 'no-tools' });
    expect(run.requests).toHaveLength(8);
  });
});

describe('checks', () => {
  test('one runs after all the calls of a reply, and the same files are not checked twice', async () => {
    const other = write({ b: '2' });
    const run = await finishedRun(
      inOrder(together(PASSING, write({ b: '1' })), call('run_tests', {}), other, write({ b: '1' })),
    );
    expect(run.heard()[2]).toMatch(/^Wrote b.\nChecks pass: 1 test passed, no lint errors.\n\[Room/);
    expect(run.runtime.checks).toBe(2);
  });

  test.each([
    ['fail one boom', 'FAILED test_a::one'],
    ['pass one\nlint', 'test_a:1: Bad line'],
  ])('%j blocks completion until stuck', async (text, said) => {
    const run = await finishedRun(inOrder(write({ test_a: text })));
    expect(run.heard()[3]).toMatch(new RegExp(`^Not accepted.*${said}`, 's'));
    expect(run.summary()).toMatchObject({ status: 'stuck', verdict: null });
    expect(run.count('refused')).toBeGreaterThan(15);
    expect(await run.files()).toEqual({ test_a: text });
  });

  test('a completion in the same reply as a write is judged on the written files', async () => {
    const run = await finishedRun(inOrder(PASSING, together(write({ test_a: 'fail one no' }), complete()), PASSING));
    expect(run.heard()[3]).toMatch(/^Not accepted/);
  });
});

describe('repeats', () => {
  test('the same call three times is named, and raises the temperature in steps', async () => {
    const run = await finishedRun(inOrder(PASSING, ...Array.from({ length: 12 }, () => view('test_a'))));
    expect(run.heard()[5]).toContain('same reply 3 times');
    expect([...new Set(run.requests.map(({ temperature }) => temperature))]).toEqual([null, 0.8, 0.9, 1]);
  });

  test('the same failure three times is named, though the writes differ', async () => {
    const run = await finishedRun(
      inOrder(...[1, 2, 3].map((n) => write({ test_a: 'fail one boom', b: String(n) })), PASSING),
    );
    expect(run.heard().map((text) => text.includes('same way 3 times'))).toEqual([
      false,
      false,
      false,
      false,
      true,
      false,
    ]);
  });
});

describe('the window', () => {
  const noise = (lines: number) =>
    Array.from({ length: lines }, (_, n) => createHash('sha512').update(String(n)).digest('base64'));

  test.each([4096, 8192, 32_000])('%i holds whatever files and tests print', async (window) => {
    const [many, oneLine] = [noise(3000).join('\n'), noise(3000).join('')];
    const failures = noise(400)
      .map((text, n) => `fail t${n} ${text.repeat(20)}`)
      .join('\n');
    const wide = Object.fromEntries(noise(600).map((_, n) => [`folder${n % 7}/a_rather_long_file_name_${n}`, '']));
    const run = await finishedRun(
      inOrder(
        write({ many, oneLine, kanji: '鬱𩸽'.repeat(20_000), test_a: failures, ...wide }),
        view('many', 'oneLine', 'kanji'),
        together(...['oneLine', 'kanji', 'many', 'many', 'many', 'many'].map((path) => view(path))),
        call('run_tests', {}),
        call('run_file', { path: 'kanji' }),
        call('list_files', {}),
        call('search_files', { pattern: '[A-Z]' }),
        { text: many },
        PASSING,
        complete(many),
      ),
      { model: { ...MODEL, window }, spec: many },
    );
    expect(run.summary().status).toBe('complete');
    expect(run.count('restarted')).toBeGreaterThan(0);
    for (const { system, tools, messages } of run.requests) {
      const texts = messages.map((message) => message.text + ('calls' in message ? JSON.stringify(message.calls) : ''));
      expect(encode(system + JSON.stringify(tools) + texts.join('\n')).length).toBeLessThan(window);
    }
  });

  test('a full context is summarised with no tools, and restarts from the summary', async () => {
    const file = (n: number) => write({ [`f${n}`]: `word${n} `.repeat(600), test_a: 'pass one' });
    const run = await finishedRun(inOrder(...[1, 2, 3, 4, 5, 6].map(file)));
    const at = run.requests.findIndex(({ mayCall }) => !mayCall);
    expect(run.heard()[at]).toContain('Your context is full');
    expect(run.requests[at + 1].messages).toHaveLength(1);
    expect(run.heard()[at + 1]).toMatch(/Build part 1.*So far, so good\./s);
  });

  test('a long spec is read like a file', async () => {
    const spec = Array.from({ length: 2000 }, (_, n) => `${n}. Requirement number ${n}.`).join('\n');
    const run = await finishedRun(
      inOrder(call('search_files', { pattern: 'number 1999' }), write({ '.tabwright/spec.md': '' }), PASSING),
      { spec },
    );
    expect(run.requests[1].system).not.toContain('Requirement');
    expect(run.heard()[2]).toBe('.tabwright/spec.md:2000: 1999. Requirement number 1999.');
    expect(Object.keys(await run.files())).toEqual(['test_a']);
  });

  test('an instruction that cannot fit pauses the run with the reason', async () => {
    const run = await newRun(program([]), { program: [noise(200).join()] });
    await run.drive();
    expect(run.journal.state.halt?.message).toContain('no room to reply');
    expect(run.requests).toEqual([]);
  });
});

describe('the cap', () => {
  const steps = () => inOrder(...[1, 2, 3, 4, 5, 6].map((n) => write({ test_a: `pass t${n}` })));

  test('no request starts that could pass it, and cached input has its own price', async () => {
    // Each call is 600 fresh, 400 cached and 100 output tokens: $0.6 + $0.04 + $0.36.
    const price = { input: 1000, cacheRead: 100, cacheWrite: 0, output: 3600 };
    const run = await finishedRun(steps(), { model: { ...MODEL, price }, maxCost: 3.9 });
    expect(run.summary()).toMatchObject({ status: 'budget', usage: { calls: 3, cost: 3 } });
    await run.drive();
    expect(run.requests).toHaveLength(3);
  });

  test('calls of unknown cost are limited by number, and their cost is not 0', async () => {
    const run = await finishedRun(steps(), { maxCalls: 4 });
    expect(run.summary()).toMatchObject({ status: 'budget', usage: { calls: 4, cost: null } });
  });
});
