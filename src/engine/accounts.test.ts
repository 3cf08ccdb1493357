// Whole builds on accounts that have limits of their own.
import { expect, onTestFinished, test, vi } from 'vitest';
import {
  creditFor,
  ORGANISATION,
  tokensAMinute,
  UNSCOPED_KEY,
  UNVERIFIED_ORGANISATION,
  WORKSPACE,
} from '../../test/support/accounts.ts';
import { build } from '../../test/support/build.ts';
import { serve, tabwright } from '../../test/support/command.ts';
import { folderWith } from '../../test/support/folders.ts';
import { KEY } from '../../test/support/model-server.ts';
import { nativeRuntime } from '../../test/support/native-runtime.ts';
import { QUICK, QUICK_FILES } from '../../test/support/node-projects.ts';
import { inOrder, view, write } from '../../test/support/script.ts';
import { MemoryKeys } from '../storage/memory-keys.ts';
import type { BenchRequest } from './commands/api.ts';
import { agentMaker } from './commands/manifest-agents.ts';
import type { Journal } from './journal.ts';

const faultsIn = ({ events }: Journal) => events.filter((event) => event.type === 'faulted');

test('a key with no workspace pauses until it has the right one, which stays out of the log', async () => {
  const server = await serve(inOrder({ text: `I am in ${WORKSPACE}.`, ...write(QUICK_FILES) }), UNSCOPED_KEY);
  const { engine, session, journal, summary } = await build(server.url, {
    provider: 'anthropic',
    model: UNSCOPED_KEY.model,
  });
  for (const workspace of [`${WORKSPACE}x`, WORKSPACE]) {
    expect(journal.state.halt).toMatchObject({ fault: 'key', message: expect.stringContaining('ID of a workspace') });
    engine.keys.hold(server.url, KEY, workspace);
    await session.run();
  }
  expect(summary().verdict).toBe('green');
  expect(JSON.stringify(journal.events)).not.toContain('wrkspc_');
});

test('the command takes a key’s workspace from the variable beside it', async () => {
  const server = await serve(QUICK, UNSCOPED_KEY);
  vi.stubEnv('TABWRIGHT_API_KEY_WORKSPACE', WORKSPACE);
  onTestFinished(() => void vi.unstubAllEnvs());
  const model = ['--provider', 'anthropic', '--base-url', server.url, '--model', UNSCOPED_KEY.model];
  const args = ['build', 'tasks/node/1-time-sheet.md', '--domain', 'node', '--out', folderWith(), ...model];
  expect(await tabwright(args, { runtime: nativeRuntime })).toMatchObject({ code: 0 });

  const keys = { TABWRIGHT_API_KEY_2: KEY, TABWRIGHT_API_KEY_2_WORKSPACE: WORKSPACE };
  const stated = { provider: 'anthropic', base_url: server.url, model: 'claude', key_env: 'TABWRIGHT_API_KEY_2' };
  const held = new MemoryKeys();
  const agent = await agentMaker([stated], { keys } as unknown as BenchRequest, held)(stated);
  expect([held.workspaceFor(server.url), JSON.stringify(agent).includes(WORKSPACE)]).toEqual([WORKSPACE, false]);
});

test('an organisation that may not see summaries of reasoning is asked for one only once', async () => {
  const server = await serve(QUICK, UNVERIFIED_ORGANISATION);
  const { summary } = await build(server.url, { provider: 'openai', model: UNVERIFIED_ORGANISATION.model });
  expect([summary().verdict, server.refusals.length]).toEqual(['green', 1]);
});

test.each([
  ['groq', 8000],
  ['openai', 10_000],
] as const)('%s: a build keeps within %d tokens a minute, once it is told of them', async (provider, limit) => {
  const account = tokensAMinute(provider, limit);
  const talk = [1, 2, 3, 4, 5, 6].map((n) => ({ text: 'so many words '.repeat(600), ...view('double.js', `${n}`) }));
  const server = await serve(inOrder(write(QUICK_FILES), ...talk), account);
  const { journal, summary } = await build(server.url, { provider, model: account.model, window: null, maxCost: null });
  expect([summary().verdict, server.refusals]).toEqual(['green', []]);
  expect(faultsIn(journal)).toMatchObject([{ kind: 'overflow', window: limit * 0.9, waitMs: null }]);
  expect(journal.events).toContainEqual({ type: 'restarted', summary: 'So far, so good.' });
  expect(JSON.stringify(journal.events)).not.toContain(ORGANISATION);
});

test('a plan that is too small to build on pauses at once, and a better one is used in full', async () => {
  const server = await serve(QUICK, tokensAMinute('groq', 3000));
  const { session, journal, summary } = await build(server.url, { provider: 'groq' });
  expect([server.received.length, journal.state.halt?.message]).toEqual([1, expect.stringContaining('Raise the plan')]);
  server.behaviour.mishap = undefined;
  await session.run();
  expect([summary().verdict, server.received.at(-1)!.body.max_completion_tokens]).toEqual(['green', 8192]);
});

test.each([
  [9000, 'green', undefined],
  [900, null, 'credit'],
])('with credit for %d tokens at OpenRouter, a build’s verdict is %s', async (tokens, verdict, fault) => {
  const account = creditFor(tokens);
  const server = await serve(QUICK, account);
  const { journal, summary } = await build(server.url, { provider: 'openrouter', model: account.model });
  expect([summary().verdict, journal.state.halt?.fault]).toEqual([verdict, fault]);
});

test.each([
  ['', 401, { message: 'Unauthorized' }, 'key', /wants a key, and none was sent.*Enter one/],
  [KEY, 401, { message: 'Unauthorized' }, 'key', /refused the key.*Check the key/],
  [KEY, 403, { code: 'unsupported_country_region_territory' }, 'forbidden', /region.*Another key will not help/],
  [KEY, 400, { message: 'User location is not supported for the API use.' }, 'forbidden', /Another key will not help/],
  [KEY, 403, { message: 'Request not allowed' }, 'forbidden', /may use this model.*your region/],
  [KEY, 429, { details: [{ retryDelay: '7200s' }] }, 'rate-limit', /wait of 120 minutes\. Resume after that/],
])('a run that is turned away says why (%#)', async (key, status, error, fault, message) => {
  const server = await serve(QUICK, { mishap: () => ({ status, body: { error } }) });
  const { journal } = await build(server.url, { key });
  expect(journal.state.halt).toMatchObject({ fault, message: expect.stringMatching(message) });
});
