import { expect, test } from 'vitest';
import { call, instructionOf, view, type ModelScript } from '../../../test/support/script.ts';
import { briefTokens, messageTokens } from '../../machine/tokens.ts';
import type { ModelRequest } from '../../run/model.ts';
import { drive } from '../../engine/drive.ts';
import { Journal } from '../../engine/journal.ts';
import { environmentFor, MODEL, newStore, scriptedModel, storedFiles } from '../../../test/support/harness.ts';
import { featuresOf, instructionsForMissing, judgeRun, tally } from './judge.ts';

async function judge(spec: string, texts: Record<string, string>, script: ModelScript) {
  const { files, contents } = storedFiles(texts);
  const begun = judgeRun({ title: 'Shop', spec, files }, MODEL, { maxCost: null, maxCalls: null });
  const journal = await Journal.start(await newStore(), { ...begun, contents });
  const requests: ModelRequest[] = [];
  await drive(journal, environmentFor(journal, scriptedModel(script, requests)), { beforeStep: () => true });
  return { features: featuresOf(journal.state), requests };
}

const verdict = (implemented: unknown, path?: string, line?: number) =>
  call('submit_verdict', { reason: 'Seen.', implemented, evidence: path ? [{ path, line }] : [] });

test('a store of many windows is judged by searching it, with file and line', async () => {
  const filler = Array.from({ length: 300 }, (_, n) => [`pkg${n % 20}/m${n}.py`, `value_${n} = ${n}\n`.repeat(200)]);
  const texts = { ...Object.fromEntries(filler), 'pkg7/cart.py': '\n\ndef checkout():\n    pay()\n' };
  const { features, requests } = await judge('1. checkout\n2. refund', texts, ({ turns }) => {
    if (turns.length === 1) return call('search_files', { pattern: `def ${turns[0].text.split('\n').at(-1)}` });
    const [, path, line] = /^(\S+):(\d+):/.exec(turns[2].text) ?? [];
    return path && turns.length === 3 ? view(path) : verdict(Boolean(path), path, Number(line));
  });
  expect(features.requirements.map((each) => each.verdict?.evidence)).toEqual([
    [{ path: 'pkg7/cart.py', line: 3 }],
    [],
  ]);
  expect(tally(features)).toEqual({ implemented: 1, judged: 2, total: 2, share: 0.5 });
  expect(instructionsForMissing(features)).toEqual([expect.stringContaining('refund')]);
  expect(requests[2].messages.at(-1)?.text).toMatch(/^\s*3\W+def checkout/m);
  for (const request of requests)
    expect(request.messages.reduce((sum, each) => sum + messageTokens(each), briefTokens(request))).toBeLessThan(8192);
});

test.each([
  ['prose', { text: 'Yes, I think so.' }],
  ['broken JSON', call('submit_verdict', '{"implemented": tr')],
  ['a verdict that is neither', verdict('partly', 'a.py', 1)],
  ['no citation', verdict(true)],
  ['a file that is not there', verdict(true, 'b.py', 1)],
  ['a line that is not there', verdict(true, 'a.py', 9)],
  ['endless reading', view('a.py')],
])('%s is not judged, counts neither way, and holds up nothing', async (_, answer) => {
  const { features } = await judge('- one\n- two', { 'a.py': 'x' }, (asked) =>
    instructionOf(asked) === 1 ? answer : verdict(true, 'a.py', 1),
  );
  expect(features.requirements[0].verdict).toBeNull();
  expect(tally(features)).toEqual({ implemented: 1, judged: 1, total: 2, share: 1 });
  expect(instructionsForMissing(features)).toEqual([]);
});

test('with nothing judged there is no share', async () => {
  expect(tally((await judge('- one', { a: 'x' }, () => ({ text: '?' }))).features).share).toBeNull();
});

test('the judge lists the requirements of a spec in prose', async () => {
  const { features } = await judge('Sell things and refund them.', { a: 'x' }, ({ tools }) =>
    tools.includes('submit_plan') ? call('submit_plan', { instructions: ['Sell.', 'Refund.'] }) : verdict(false),
  );
  expect(features.requirements.map(({ text }) => text)).toEqual(['Sell.', 'Refund.']);
  expect(tally(features).share).toBe(0);
});
