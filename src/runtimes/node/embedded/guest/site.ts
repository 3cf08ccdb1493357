// Carries the preview's requests to the project's server.
import { Buffer } from 'node:buffer';
import type { HeaderList } from '../../../../run/site.ts';
import { ClientRequest } from './builtins/http/client.ts';
import type { IncomingMessage } from './builtins/http/messages.ts';
import { consumers } from './builtins/stream.ts';
import { clearTimeout, clock, setTimeout } from './builtins/timers.ts';

const ANSWER_SECONDS = 20;

/** Bodies are in base64. */
export interface Message {
  headers: HeaderList;
  body: string;
}

export async function forward(
  port: number,
  { method, url, headers, body }: Message & { method: string; url: string },
): Promise<Message & { status: number }> {
  const request = new ClientRequest({ port, method, path: url, headers: { host: 'localhost' } });
  for (const [name, value] of headers) request.setHeader(name, value);
  const bytes = Buffer.from(body, 'base64');
  if (bytes.length > 0) request.setHeader('content-length', bytes.length);
  const timer = setTimeout(() => {
    const why = request.res ? ' An answer that stays open cannot be followed in this runtime.' : '';
    (request.res ?? request).destroy(new Error(`The server did not finish its answer in ${ANSWER_SECONDS} s.${why}`));
  }, ANSWER_SECONDS * 1000);
  try {
    const response = await new Promise<IncomingMessage>((resolve, reject) =>
      request.on('response', resolve).on('error', reject).end(bytes),
    );
    // Express prints an error's stack only after it has answered.
    await new Promise((resolve) => clock.setImmediate(resolve));
    const pairs = Object.entries(response.headers).flatMap(([name, value = []]) =>
      [value].flat().map((each): HeaderList[number] => [name, each]),
    );
    return {
      status: response.statusCode ?? 500,
      headers: pairs,
      body: (await consumers.buffer(response)).toString('base64'),
    };
  } catch (error) {
    const text = Buffer.from((error as Error).message).toString('base64');
    return { status: 502, headers: [['content-type', 'text/plain']], body: text };
  } finally {
    clearTimeout(timer);
  }
}
