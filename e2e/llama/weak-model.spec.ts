import { spawn } from 'node:child_process';
import { resolve } from 'node:path';
import { expect, test } from '../support/app.ts';

const URL = 'http://127.0.0.1:9931';

test('a real llama.cpp server with a weak model ends in a diagnosis', async ({ app, page }) => {
  const server = spawn(resolve('e2e/llama/start-server.sh'), {
    stdio: ['ignore', 'ignore', process.env.DEBUG ? 'inherit' : 'ignore'],
  });
  try {
    const isUp = () =>
      fetch(`${URL}/health`).then(
        ({ ok }) => ok,
        () => false,
      );
    await expect.poll(isUp, { timeout: 900_000 }).toBe(true);

    await page.goto('./');
    await app.unfold('Examples');
    await app.button('Expense splitter').click();
    await app.button(/^Model:/).click();
    await app.dialog.getByLabel('Provider').selectOption('llama.cpp');
    await app.dialog.getByLabel('Base URL').fill(`${URL}/v1`);
    await app.button('List models').click();
    await app.dialog.getByRole('radio').click();
    await app.button('Test connection').click();
    console.log('Connection test:', await app.dialog.getByRole('status').textContent({ timeout: 300_000 }));
    await expect(app.dialog.getByLabel('Context window')).toHaveValue('8192');
    await app.button('Save').click();

    const started = Date.now();
    await app.button('Build').click();
    await expect(app.status).toHaveText(/Stuck|Needs attention|Complete|Ended|Cap/, { timeout: 1_500_000 });
    const events = await app.stored('events');
    console.log(`Build, after ${Math.round((Date.now() - started) / 1000)} s:`, await app.alert.textContent());
    console.log(
      events
        .map(({ type, reply, usage, kind }) =>
          reply
            ? `reply(${usage?.output} tokens, ${reply.calls.length} calls${reply.cutOff ? ', cut off' : ''})`
            : (kind ?? type),
        )
        .join(' '),
    );
    await page.screenshot({ path: test.info().outputPath('diagnosis.png') });
    await expect(app.alert).toContainText('too weak');
  } finally {
    server.kill();
  }
});
