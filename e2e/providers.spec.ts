import { QUICK } from '../test/support/node-projects.ts';
import { UNSCOPED_KEY, WORKSPACE } from '../test/support/accounts.ts';
import { PROVIDERS } from '../test/support/providers.ts';
import { expect, KEY } from './support/app.ts';
import { test } from './support/quick.ts';

// Only a browser sends preflights. Whole builds against each provider are in src/engine/providers.test.ts.
test('each provider’s CORS rules let the page call a tool', async ({ app, page, serve }) => {
  await page.goto('./#/settings');
  await app.button('Choose a model').click();
  for (const [provider, behaviour] of Object.entries(PROVIDERS)) {
    const server = await serve(QUICK, { ...behaviour, key: KEY, mishap: undefined });
    await app.fillModel(server.url, { provider, model: behaviour.model });
    if (provider === 'anthropic') await page.getByLabel('Workspace ID').fill(WORKSPACE);
    await app.button('Test connection').click();
    await expect.poll(() => server.received.length, provider).toBe(2);
    await expect(app.dialog.getByRole('status'), provider).toContainText('ready to build');
    expect(server.refusals, provider).toEqual([]);
    const { referer, 'anthropic-workspace-id': workspace } = server.received[0]!.headers;
    expect([referer, workspace], provider).toEqual([undefined, provider === 'anthropic' ? WORKSPACE : undefined]);
  }
});

test('a rate limit shows a countdown, which Pause cuts short', async ({ app, page, serve }) => {
  const server = await serve(QUICK, { mishap: () => ({ status: 429, body: {}, headers: { 'retry-after': '120' } }) });
  await app.build(server.url);
  await expect(page.getByTestId('live-step')).toContainText(/Trying again in 11\d s/);
  await page.setViewportSize({ width: 390, height: 664 });
  await expect(page.getByTestId('live-step')).toBeInViewport({ ratio: 1 });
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

test('a wrong key says so, and the right one resumes the run', async ({ app, page, serve }) => {
  const server = await serve(QUICK, { key: KEY });
  await app.build(server.url, { key: 'sk-wrong-0123456789' });
  await expect(app.dialog).toContainText('refused the key (401): “Incorrect API key provided: [key]” Check the key.');
  await app.dialog.getByLabel('API key').fill(KEY);
  await app.button('Save and resume').click();
  await expect(app.status).toHaveText('Complete');
  await expect(page.getByTestId('tokens')).toHaveText(/k in \(.* cached\), 400 out/);
  await expect(page.getByTestId('cost')).toHaveText(/^unknown/);
});

test('a key that needs a workspace asks for it, and it is kept and forgotten with the key', async ({
  app,
  page,
  serve,
}) => {
  const server = await serve(QUICK, { ...UNSCOPED_KEY, key: KEY });
  await app.build(server.url, { provider: 'anthropic', model: UNSCOPED_KEY.model });
  await expect(app.dialog).toContainText('needs the ID of a workspace');
  await app.dialog.getByLabel('Workspace ID').fill(WORKSPACE);
  await app.button('Save and resume').click();
  await expect(app.status).toHaveText('Complete');
  const stored = () => page.evaluate(() => [JSON.stringify(sessionStorage), JSON.stringify(localStorage)]);
  expect((await stored()).map((text) => text.includes(WORKSPACE))).toEqual([true, false]);
  await page.goto('./#/settings');
  await page.getByRole('button', { name: /^Forget/ }).click();
  expect((await stored()).join()).not.toContain(WORKSPACE);
});

test('an endpoint that is not there says so, and Resume goes on once it is', async ({ app, page, serve }) => {
  const server = await serve(QUICK, { dialect: (events) => events.map(({ usage: _, ...event }) => event) });
  await page.route(`${new URL(server.url).origin}/**`, (route) => route.abort('connectionrefused'));
  await app.build(server.url);
  await expect(app.status).toHaveText('Needs attention');
  await expect(app.alert).toContainText('cannot be reached. Check that its server is running');
  await page.unrouteAll();
  await app.button('Resume').click();
  await expect(app.status).toHaveText('Complete');
  await expect(page.getByTestId('tokens')).toHaveText('not reported');
});
