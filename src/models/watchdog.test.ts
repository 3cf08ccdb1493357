// The stall timer is a fake one, and the stream is held for as long as each test says.
import { afterEach, expect, test, vi } from 'vitest';
import { serve } from '../../test/support/command.ts';
import { MODEL } from '../../test/support/harness.ts';
import { gate, KEY } from '../../test/support/model-server.ts';
import { PROVIDERS } from '../../test/support/providers.ts';
import type { Json } from '../../test/support/wires.ts';
import { connect } from './connect.ts';

afterEach(() => void vi.useRealTimers());

const isThinking = (event: Json) => event.item?.type === 'reasoning' || event.content_block?.type === 'thinking';
const isWriting = (event: Json) =>
  event.item?.type === 'message' || event.content_block?.type === 'text' || event.choices?.[0]?.delta.content;

/** The stream falls silent after the first event that fits, which is the first that has any content. */
async function afterSilence(provider: string, isLast: (event: Json) => boolean, stallLimits: number) {
  const { until, open } = gate();
  const server = await serve(() => ({ text: 'Done.' }), {
    ...PROVIDERS[provider],
    dialect: (events) => events.slice(events.findIndex(isLast)),
    mishap: () => ({ holdAfter: 1, until }),
  });
  const model = await connect({ ...MODEL, provider, baseUrl: server.url, model: PROVIDERS[provider].model }, KEY);
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const started = gate();
  const request = { system: 'Hi.', tools: [], mayCall: true, temperature: null, maxOutput: 99, stallSeconds: 1 };
  const asking = model.ask(
    { ...request, messages: [{ role: 'user', text: 'Go.' }] },
    new AbortController().signal,
    started.open,
  );
  await Promise.race([started.until, asking]);
  vi.advanceTimersByTime(stallLimits * 1000);
  open();
  return asking;
}

test.each([
  ['openai', isThinking],
  ['anthropic', isThinking],
  ['ollama', isWriting],
  ['gemini', isWriting],
])('%s may work unseen for longer than the stall limit, but not for ever', async (provider, isLast) => {
  expect((await afterSilence(provider, isLast, 5)).reply.text).toBe('Done.');
  await expect(afterSilence(provider, isLast, 6)).rejects.toMatchObject({ kind: 'stall' });
});

test.each(['openai', 'anthropic', 'deepseek'])(
  '%s is stalled when it falls silent while it writes',
  async (provider) => {
    await expect(afterSilence(provider, isWriting, 1)).rejects.toMatchObject({ kind: 'stall' });
  },
);
