import { expect, KEY } from './support/app.ts';
import { ERRORS } from '../test/support/errors.ts';
import { lastWords, listen } from '../test/support/model-server.ts';
import { QUICK, QUICK_FILES } from '../test/support/node-projects.ts';
import { test } from './support/quick.ts';
import { ODDITIES, PROVIDERS } from '../test/support/providers.ts';
import { call, inOrder, together, view, write } from '../test/support/script.ts';
import { THOROUGH } from './support/tags.ts';

/** Takes each path that shapes a request differently: several calls, a cut-off, text, bad JSON, a repeat and a summary. */
const awkwardModel = () =>
  inOrder(
    { cutOff: true, ...call('write_files', '{"files": [{"path": "dou') },
    { text: 'Writing now.', ...together(write(QUICK_FILES), view('double.js')) },
    { cutOff: true },
    { text: '<tool_call>{"name": "view_files"' },
    call('view_files', '{"paths": ['),
    ...Array(3).fill(view('double.js')),
    { text: 'so many words '.repeat(4000), ...view('double.js') },
    view('double.test.js'),
  );

const ONE_OF_EACH_KIND = ['openai', 'anthropic', 'gemini', 'custom'];

for (const [provider, behaviour] of Object.entries(PROVIDERS))
  test(
    `${provider}: a build keeps to its rules`,
    ONE_OF_EACH_KIND.includes(provider) ? {} : THOROUGH,
    async ({ app, page, serve }) => {
      const server = await serve(awkwardModel(), { ...behaviour, key: KEY });
      await app.build(server.url, { provider, model: behaviour.model });
      await expect(app.status).not.toHaveText(/Running|Paused/);
      expect(server.refusals).toEqual([]);
      await expect(app.status).toHaveText('Complete');
      expect(await app.exportedFiles()).toEqual(QUICK_FILES);
      expect(server.received.filter(({ asked }) => asked.tools.length === 0)).toHaveLength(1);
      expect(JSON.stringify(server.received)).toContain('That arrived as text');
      await expect(page.getByTestId('tokens')).toHaveText(/k in \(.*k cached\), 1.3k out/);
      const hasPrice = !['ollama', 'lm-studio', 'llama.cpp', 'custom'].includes(provider);
      await expect(page.getByTestId('cost')).toHaveText(
        provider === 'openrouter' ? '$0.13 of $5.00' : hasPrice ? /^\$0\.\d*[1-9]/ : /^unknown/,
      );
    },
  );

test('a build gets through every stream oddity', async ({ app, page, serve }) => {
  const oddities = Object.values(ODDITIES);
  const steps = oddities.map((_, n) => ({ text: `Step ${n}.`, ...together(view(`missing${n}`), view('double.js')) }));
  const server = await serve(inOrder(write(QUICK_FILES), ...steps), {
    refuse: PROVIDERS.custom.refuse,
    dialect: (events, _, serial) => oddities[serial - 3]?.(events) ?? events,
  });
  await app.build(server.url);
  await expect(app.status).toHaveText('Complete');
  for (const n of oddities.keys())
    expect(lastWords(server)).toContain(`Step ${n}.\n==> missing${n}: no such file\n==> double.js`);
  await expect(page.getByTestId('tokens')).toHaveText('not reported');
});

test(
  'each error is retried or pauses the run with its cause, and the build still ends',
  THOROUGH,
  async ({ app, serve }) => {
    const PAUSES: Record<string, RegExp> = {
      credit: /out of credit/,
      key: /refused the key/,
      'no-tools': /cannot call tools/,
      'not-found': /does not know this model/,
      request: /refused the request/,
    };
    // Each error is followed by a good reply, so that none uses up another's retries.
    const steps = ERRORS.map((_, n) => view(`missing${n}`, 'double.js'));
    const script = inOrder(write(QUICK_FILES), ...steps);
    const queue = [...ERRORS];
    let [owesReply, met] = [true, ''];
    const server = await serve((asked) => (owesReply && met ? { text: 'Half a reply. '.repeat(20) } : script(asked)), {
      mishap: (_, serial) => {
        const next = serial > 2 && !owesReply ? queue.shift() : undefined;
        [owesReply, met] = [next !== undefined, next?.[0] ?? ''];
        return next?.[1];
      },
    });
    await app.setLimit('Stall limit (s)', 2);
    await app.build(server.url);
    for (const [kind] of ERRORS.filter(([each]) => each in PAUSES)) {
      await expect(app.status).toHaveText('Needs attention');
      await expect(app.alert).toContainText(PAUSES[kind]);
      const asked = server.received.length;
      await app.button(kind === 'key' ? 'Save and resume' : 'Resume').click();
      await expect.poll(() => server.received.length).toBeGreaterThan(asked + 1);
    }
    await expect(app.status).toHaveText('Complete');
    const faults = (await app.stored('events')).filter(({ type }) => type === 'faulted');
    expect(faults.map(({ kind }) => kind)).toEqual(ERRORS.map(([kind]) => kind));
  },
);

test('a rate limit shows a countdown, which Pause cuts short', async ({ app, page, serve }) => {
  const server = await serve(QUICK, { mishap: () => ({ status: 429, body: {}, headers: { 'retry-after': '120' } }) });
  await app.build(server.url);
  await expect(page.getByTestId('live-step')).toContainText(/Trying again in 11\d s/);
  await app.button('Pause').click();
  await expect(app.status).toHaveText('Paused');
  expect(server.received).toHaveLength(1);
});

test('the picker shows windows and prices, and the connection test names CORS and a small window', async ({
  app,
  page,
  serve,
}) => {
  await page.goto('./#/settings');
  await app.button('Choose a model').click();
  const hosted = await serve(QUICK, {
    ...PROVIDERS.anthropic,
    pages: { '/models': { data: [{ id: 'claude-haiku-4-5' }, { id: 'claude-new', max_input_tokens: 64_000 }] } },
  });
  await app.fillModel(hosted.url, { provider: 'anthropic', model: 'claude' });
  await app.button('List models').click();
  await expect(page.getByRole('radio', { name: 'claude-new 64k window price unknown' })).toBeVisible();
  await page.getByRole('radio', { name: 'claude-haiku-4-5 200k window $1 in, $5 out' }).click();
  await expect(page.getByLabel('Context window')).toHaveValue('128000');
  await app.button('Test connection').click();
  await expect(app.dialog.getByRole('status')).toContainText('ready to build');

  const local = await serve(QUICK, {
    allowedHeaders: null,
    pages: { '/api/ps': { models: [{ name: 'qwen3', context_length: 4096 }] } },
  });
  await app.fillModel(local.url, { provider: 'ollama', model: 'qwen3', key: '' });
  await app.button('Test connection').click();
  await expect(app.dialog.getByRole('status')).toContainText(
    /\(CORS\)\. Restart Ollama with OLLAMA_ORIGINS=http:\/\/127.0.0.1:\d+\./,
  );
  local.behaviour.allowedHeaders = ['content-type'];
  await app.button('Test connection').click();
  await expect(app.dialog.getByRole('status')).toContainText('window of 4,096 tokens');

  // Ollama would cut the spec off in silence, so a build does not start on that window either.
  await app.build(local.url, { provider: 'ollama', model: 'qwen3', key: '' });
  await expect(app.alert).toContainText('would silently drop');
});

test('a wrong key says so, and the right one resumes the run', async ({ app, serve }) => {
  const server = await serve(QUICK, { key: KEY });
  await app.build(server.url, { key: 'sk-wrong-0123456789' });
  await expect(app.dialog).toContainText('refused the key (401): “Incorrect API key provided: [key]” Check the key.');
  await app.dialog.getByLabel('API key').fill(KEY);
  await app.button('Save and resume').click();
  await expect(app.status).toHaveText('Complete');
});

test('an endpoint that is not there says so', THOROUGH, async ({ app }) => {
  const { origin, close } = await listen(() => undefined);
  close();
  await app.build(`${origin}/v1`);
  await expect(app.alert).toContainText('cannot be reached. Check that its server is running');
  await expect(app.button('Resume')).toBeVisible();
});
