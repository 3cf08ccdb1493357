import { expect, test } from 'vitest';
import { OutputBuffer } from './output-buffer.ts';
import { collectOutput } from './results.ts';
import type { JobOptions } from './sandbox.ts';

const linesUpTo = (count: number) => Array.from({ length: count }, (_, index) => `line ${index}\n`);

async function print(writes: string[], ending: 'exits' | 'is stopped') {
  const seen = { shown: '', notices: 0 };
  const run = (_job: string, _input: unknown, { onNotice }: JobOptions) => {
    const output = new OutputBuffer((notice) => (seen.notices++, onNotice?.(notice)));
    for (const text of writes) output.write(text);
    if (ending === 'is stopped') return Promise.reject(new Error('Stopped'));
    output.flush();
    return Promise.resolve(0);
  };
  const limits = {
    seconds: 1,
    signal: new AbortController().signal,
    onOutput: (soFar: string) => (seen.shown = soFar),
  };
  await collectOutput({ run }, null, limits).catch(() => undefined);
  return seen;
}

const endsOf = (all: string) =>
  `${all.slice(0, 20_000)}\n[${all.length - 40_000} characters left out]\n${all.slice(-20_000)}`;

test('a script that is stopped has shown what it printed, its last lines too', async () => {
  expect((await print(['one\n', 'two'], 'is stopped')).shown).toBe('one\ntwo');
  const lines = linesUpTo(6000);
  expect((await print(lines, 'is stopped')).shown).toBe(endsOf(lines.join('')));
});

test('a flood of output keeps both ends and an exact count, in few messages', async () => {
  const writes = [...linesUpTo(300_000), 'x'.repeat(100_000), 'end'];
  const { shown, notices } = await print(writes, 'exits');
  expect(shown).toBe(endsOf(writes.join('')));
  expect(notices).toBeLessThan(20_000);
});

test('the end of a flood is sent though the program then goes quiet', async () => {
  let sent = '';
  const output = new OutputBuffer((notice) => (sent += String(notice)));
  for (const line of linesUpTo(9000)) output.write(line);
  await expect.poll(() => sent.slice(-10)).toBe('line 8999\n');
});
