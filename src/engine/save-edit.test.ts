import { expect, test } from 'vitest';
import { newEngine } from '../../test/support/engine.ts';
import { filesOf, SETTINGS, storedFiles } from '../../test/support/harness.ts';
import { saveEdit } from './save-edit.ts';

const BASE = 'one\ntwo\nthree\nfour\n';

test.each([
  ['nothing', BASE, 'ONE\ntwo\nthree\nfour\n', false],
  ['other lines', 'one\ntwo\nthree\nFOUR\n', 'ONE\ntwo\nthree\nFOUR\n', false],
  ['the same line, and others', 'uno\ntwo\nthree\nFOUR\n', 'ONE\ntwo\nthree\nFOUR\n', true],
])('while the user typed, the model changed %s', async (_, now, text, hasClash) => {
  const session = await (await newEngine()).create({ spec: 'Build.', settings: SETTINGS, ...storedFiles({ a: now }) });
  expect(await saveEdit(session, 'a', BASE.replace('one', 'ONE'), BASE)).toEqual({ text, hasClash });
  expect(await filesOf(session.journal)).toEqual({ a: text });
  expect(session.journal.state.effort.hints).toHaveLength(Number(hasClash));
});
