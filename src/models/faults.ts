// Turns what a provider says into one of our fault kinds, with the next step for the user.
import { z } from 'zod';
import { ModelFault, type FaultKind } from '../run/model.ts';

const MAX_QUOTED_LENGTH = 400;

const OVERFLOW =
  /context_length_exceeded|exceed_context_size|exceeds? (?:the )?context (?:window|limit)|prompt is too long|(?:token|input|prompt|context)[^.]{0,60}exceeds the maximum|exceeds the maximum[^.]{0,40}(?:token|context|length)|maximum context length is|reduce the length of the messages|too large for model|greater than the context length|exceeds the available context size/i;
const NO_CREDIT =
  /insufficient_quota|insufficient[ _](?:balance|credits?|funds)|credit balance|spend(?:ing)?[ _](?:limit|cap)|billing[ _](?:hard[ _])?(?:limit|error)|usage limits?/i;
const BAD_KEY = /api[ _]key (?:not valid|expired)|api_key_invalid|invalid[ _](?:x-)?api[ _-]key|authentication_error/i;
const NO_TOOLS =
  /(?:not|n't) support (?:tool|function)|support tool use|tool (?:use|calling) is not supported|requires --jinja|--enable-auto-tool-choice/i;
const NO_MODEL = /model_not_found|invalid[ _]model|model[^.]{0,80}(?:not found|not exist)/i;

const detail = z.looseObject({ message: z.unknown().optional(), code: z.unknown().optional() });

/** The message and status inside an error body, in each of the shapes that providers use. */
function readBody(body: unknown): { message: string | null; status: number | null } {
  if (typeof body === 'string') return { message: body, status: null };
  if (Array.isArray(body)) return readBody(body[0]);
  const fields = detail.safeParse(body).data;
  if (fields?.error) return readBody(fields.error);
  const message = fields?.message ?? fields?.detail;
  return {
    message: typeof message === 'string' ? message : message ? JSON.stringify(message) : null,
    status: z.int().min(400).max(599).safeParse(fields?.code).data ?? null,
  };
}

/** `status` is null for an error inside a stream. */
function kindOf(status: number | null, text: string): FaultKind {
  if (status === 402 || NO_CREDIT.test(text)) return 'credit';
  if (status === 401 || status === 403 || BAD_KEY.test(text)) return 'key';
  if (status === 429 || (status === null && /rate.?limit/i.test(text))) return 'rate-limit';
  // Groq's 413 is one request over the per-minute limit, which only a smaller request cures.
  if (status === 413 || OVERFLOW.test(text)) return 'overflow';
  if (NO_TOOLS.test(text)) return 'no-tools';
  if (status === 404 || NO_MODEL.test(text)) return 'not-found';
  if (status === null)
    return /invalid_request|invalid_prompt/.test(text) && !/tool_use_failed/.test(text) ? 'request' : 'server';
  return status >= 500 || status === 408 || text.includes('tool_use_failed') ? 'server' : 'request';
}

const EXPLANATIONS: Partial<Record<FaultKind, [cause: string, next: string]>> = {
  key: ['refused the key', 'Check the key.'],
  credit: ['says that the account is out of credit', 'Add credit or raise its limit there, then resume.'],
  'rate-limit': ['is limiting requests', ''],
  overflow: ['says that the request is too long', ''],
  server: ['failed on its side', ''],
  'no-tools': ['cannot call tools with this model', 'Choose a model that can.'],
  'not-found': [
    'does not know this model or address',
    'Check the model’s name and the base URL, which often ends in /v1.',
  ],
  request: ['refused the request', 'Check the provider, the model and its reasoning effort.'],
};

function retryAfterMs(headers: Headers | undefined, text: string): number | null {
  const header = headers?.get('retry-after') ?? /"retryDelay":\s*"([\d.]+)s"/.exec(text)?.[1];
  if (!header) return null;
  const ms = /^[\d.]+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return Number.isFinite(ms) ? Math.max(ms, 0) : null;
}

export interface Refusal {
  host: string;
  status: number | null;
  body: unknown;
  headers?: Headers;
}

export function faultFrom({ host, status: given, body, headers }: Refusal): ModelFault {
  const { message, status: inner } = readBody(body);
  const status = given ?? inner;
  const text = typeof body === 'string' ? body : JSON.stringify(body ?? '');
  const kind = kindOf(status, text);
  const [cause, next] = EXPLANATIONS[kind] ?? ['failed', ''];
  const said = (message ?? text).replaceAll(/\s+/g, ' ').trim().slice(0, MAX_QUOTED_LENGTH);
  const quote = said && !said.startsWith('<') ? `: “${said}”` : '.';
  const sentence = `${host} ${cause}${status ? ` (${status})` : ''}${quote} ${next}`;
  return new ModelFault(kind, sentence.trim(), retryAfterMs(headers, text));
}
