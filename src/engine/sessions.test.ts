import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { newEngine } from '../../test/support/engine.ts';
import { SETTINGS } from '../../test/support/harness.ts';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

test('a run has one session while anything uses it, and none once it is forgotten or deleted', async () => {
  const engine = await newEngine();
  const create = () => engine.create({ spec: 'Go.', settings: SETTINGS });
  const weakly = async () =>
    create().then((session) => ({ id: session.journal.id, log: new WeakRef(session.journal) }));
  const [held, forgotten] = [await create(), await weakly()];
  for (let more = 0; more < 5; more++) await weakly();
  const deleted = await weakly();
  await engine.delete(deleted.id);
  await sleep(0);
  collectGarbage();
  expect([forgotten.log.deref(), deleted.log.deref()]).toEqual([undefined, undefined]);
  expect(await engine.session(held.journal.id)).toBe(held);
  const [first, second] = await Promise.all([engine.session(forgotten.id), engine.session(forgotten.id)]);
  expect([first?.journal.state.spec, second === first, await engine.session(deleted.id)]).toEqual(['Go.', true, null]);
});
