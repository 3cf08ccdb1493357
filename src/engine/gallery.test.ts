// The gallery's builds are honest work by a capable model, so they show how often today's guards and gates cry wolf.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { finishedRun, MODEL } from '../../test/support/harness.ts';
import { complete, instructionOf, type Answer } from '../../test/support/script.ts';
import type { CheckReport } from '../run/check.ts';
import { hashOf } from '../run/hash.ts';
import { apply } from '../run/fold.ts';
import { initialState } from '../run/state.ts';
import { readRunFile } from '../sharing/run-file.ts';

const keyOf = (hashes: Iterable<[string, string]>) => [...hashes].map(String).sort().join();

/** Plays the builder's recorded calls again. Each check gives the report that was recorded for the same files. */
async function replayed(name: string) {
  const [{ events }] = await readRunFile(new Blob([readFileSync(`gallery/${name}.tabwright.zip`)]));
  const [answers, reports] = [[] as Answer[][], new Map<string, CheckReport>()];
  let state = initialState(events[0] as never);
  for (const event of events.slice(1)) {
    if (event.type === 'planned' && event.by === 'machine') break;
    if (event.type === 'checked') reports.set(keyOf(state.files), event.report);
    if (event.type === 'replied' && state.phase === 'executing' && !state.context?.summarising)
      (answers[state.current] ??= []).push({
        calls: event.reply.calls.map(({ name, arguments: given }) => ({ tool: name, arguments: given })),
      });
    state = apply(state, event);
  }
  const run = await finishedRun((asked) => answers[instructionOf(asked) - 1].shift() ?? complete(), {
    kind: state.settings.kind,
    program: state.program.map(({ text }) => text),
    model: { ...MODEL, window: 200_000 },
    runtime: {
      check: async (files) => reports.get(keyOf([...files].map(([path, text]) => [path, hashOf(String(text))])))!,
      run: async () => ({ output: '', exitCode: 0, aborted: null }),
    },
  });
  expect(keyOf(run.journal.state.files)).toBe(keyOf(state.files));
  return run;
}

// The URL shortener's first step had no home page yet, and its model owned up to a package that it could not install.
test.each([
  ['bookmarks', [], []],
  ['url-shortener', ['not-seen'], ['not-done']],
])('%s is built again with no false alarm', async (name, refusals, caveats) => {
  const run = await replayed(name);
  expect(run.findings().flatMap(({ severity, kind }) => (severity === 'note' ? [] : kind))).toEqual(caveats);
  expect(run.journal.events.flatMap((event) => (event.type === 'refused' ? event.kind : []))).toEqual(refusals);
  expect(run.count('restarted')).toBe(0);
});
