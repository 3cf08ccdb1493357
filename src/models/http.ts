// The only place where a key leaves the page.
import type { ClientOptions } from 'openai';
import { ModelFault } from '../run/model.ts';
import { withoutKey } from './endpoint.ts';
import { faultFrom } from './faults.ts';
import { parseJson } from './json.ts';
import type { Provider } from './providers.ts';

const PROBE_MS = 5000;

export interface Connection {
  provider: Provider;
  baseUrl: string;
  key: string;
  /** As private as the key, and kept with it. */
  workspace?: string;
}

/** The SDKs' own headers fail some providers' CORS preflight, so only these are sent. */
function headersFor({ provider, key, workspace }: Connection): Record<string, string> {
  if (provider.wire !== 'anthropic') return key ? { authorization: `Bearer ${key}` } : {};
  return {
    'x-api-key': key,
    'anthropic-version': '2023-06-01',
    'anthropic-dangerous-direct-browser-access': 'true',
    ...(workspace && { 'anthropic-workspace-id': workspace }),
  };
}

function send(
  connection: Connection,
  url: string | URL,
  init: Pick<RequestInit, 'body' | 'signal'>,
): Promise<Response> {
  return fetch(url, {
    body: init.body,
    signal: init.signal,
    method: init.body ? 'POST' : 'GET',
    headers: { ...headersFor(connection), ...(init.body && { 'content-type': 'application/json' }) },
    credentials: 'omit',
    referrerPolicy: 'no-referrer',
    // A redirect could carry the key to another host.
    redirect: 'error',
  });
}

export function hostOf({ baseUrl }: Connection): string {
  return new URL(baseUrl).host;
}

async function refusalIn(connection: Connection, response: Response): Promise<ModelFault> {
  const text = withoutKey(await response.text().catch(() => ''), connection.key);
  // A gateway's error page is quoted as it is.
  const body = parseJson(text) ?? text;
  const host = hostOf(connection);
  const { ok, status, headers } = response;
  if (!ok) return faultFrom({ host, status, body, headers, hasKey: connection.key !== '' });
  if (/"(error|message|detail)"/.test(text) && !text.includes('"choices"'))
    return faultFrom({ host, status: null, body });
  return new ModelFault(
    'request',
    `${host} answered, but not with a model’s stream. Check the base URL, which often ends in /v1.`,
  );
}

/** A browser reports every failed request alike. Two more requests tell a dead host from CORS from a dropped line. */
async function diagnose(connection: Connection): Promise<ModelFault> {
  const host = hostOf(connection);
  const url = `${connection.baseUrl}/models`;
  const readable = await send(connection, url, { signal: AbortSignal.timeout(PROBE_MS) }).catch(() => null);
  if (readable?.status === 401 || readable?.status === 403) return refusalIn(connection, readable);
  if (readable) return new ModelFault('cut', `The connection to ${host} broke before it answered.`);

  const opaque = {
    mode: 'no-cors',
    credentials: 'omit',
    referrerPolicy: 'no-referrer',
    signal: AbortSignal.timeout(PROBE_MS),
  } as const;
  if (await fetch(url, opaque).catch(() => null)) {
    const advice = connection.provider.corsAdvice.replace('{origin}', 'location' in globalThis ? location.origin : '');
    const orKey = connection.key ? ' Some gateways answer a wrong key in this way too.' : '';
    return new ModelFault(
      'cors',
      `${host} is up, but does not let this page read its answers (CORS). ${advice}${orKey}`,
    );
  }
  const next = /^(localhost|127\.|\[::1\])/.test(host)
    ? 'Check that its server is running on that port, and allow local network access if the browser asks.'
    : 'Check the base URL and your connection.';
  return new ModelFault('unreachable', `${host} cannot be reached. ${next}`);
}

/** Resolves only to a successful answer; throws a `ModelFault` otherwise. */
export async function request(connection: Connection, url: string | URL, init: RequestInit = {}): Promise<Response> {
  const response = await send(connection, url, init).catch(async (error: unknown) => {
    throw init.signal?.aborted ? error : await diagnose(connection);
  });
  const isNoStream = Boolean(init.body) && /application\/json|html/.test(response.headers.get('content-type') ?? '');
  if (!response.ok || isNoStream) throw await refusalIn(connection, response);
  return response;
}

/** Options for either SDK. They shape requests and parse streams; keys, errors and retries are ours. */
export function sdkOptions(connection: Connection): Pick<
  ClientOptions,
  'dangerouslyAllowBrowser' | 'maxRetries' | 'timeout' | 'logLevel' | 'fetch'
> & {
  apiKey: string;
} {
  return {
    apiKey: 'unused',
    dangerouslyAllowBrowser: true,
    maxRetries: 0,
    timeout: 2 ** 31 - 1,
    logLevel: 'off',
    fetch: (url: string | URL | Request, init?: RequestInit) =>
      request(connection, url instanceof Request ? url.url : url, init).catch((fault: unknown) => {
        throw new CarriedFault(fault);
      }),
  };
}

/** The SDKs take any error that mentions a timeout for their own, and drop it. This one says nothing. */
export class CarriedFault extends Error {
  constructor(readonly fault: unknown) {
    super('The request failed.');
  }
}
