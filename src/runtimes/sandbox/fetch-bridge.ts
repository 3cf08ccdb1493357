// Lets a sandbox that runs no project code make GET requests. The page makes them, and decides which are allowed.
import { z } from 'zod';

const asked = z.object({ url: z.string(), accept: z.string() });
export type BridgedRequest = z.infer<typeof asked>;

type Answer = { status: number; type: string; body: ArrayBuffer } | null;

/** The page's end. */
export function answerFetches(port: MessagePort, get: (request: BridgedRequest) => Promise<Response>): void {
  const answer = async (request: unknown): Promise<Answer> => {
    const response = await get(asked.parse(request));
    return {
      status: response.status,
      type: response.headers.get('content-type') ?? '',
      body: await response.arrayBuffer(),
    };
  };
  port.onmessage = async ({ data, ports: [reply] }) => {
    reply?.postMessage(await answer(data).catch(() => null));
  };
}

/** The sandbox's end. */
export function fetchThrough(port: MessagePort): typeof fetch {
  return (input, init) => {
    const { url, headers } = new Request(input, init);
    const { port1, port2 } = new MessageChannel();
    port.postMessage({ url, accept: headers.get('accept') ?? '*/*' } satisfies BridgedRequest, [port2]);
    return new Promise((resolve, reject) => {
      port1.onmessage = ({ data }: MessageEvent<Answer>) => {
        if (data) resolve(new Response(data.body, { status: data.status, headers: { 'content-type': data.type } }));
        else reject(new TypeError(`${url} could not be fetched`));
      };
    });
  };
}
