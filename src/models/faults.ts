// Turns what a provider says into one of our fault kinds, with the next step for the user.
import { z } from 'zod';
import { ModelFault } from '../run/model.ts';
import { withoutAccountIds } from './endpoint.ts';
import { causeOf, MALFORMED, OVER_PLAN, REFUSAL, type Cause } from './fault-causes.ts';
import type { Streamed } from './streamed.ts';

const MAX_QUOTED_LENGTH = 400;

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

function retryAfterMs(headers: Headers | undefined, text: string): number | undefined {
  const header = headers?.get('retry-after') ?? /"retryDelay":\s*"([\d.]+)s"/.exec(text)?.[1];
  if (!header) return undefined;
  const ms = /^[\d.]+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return Number.isFinite(ms) ? Math.max(ms, 0) : undefined;
}

function sentence(host: string, { says, next }: Cause, status: number | null, words: string): string {
  const said = withoutAccountIds(words).replaceAll(/\s+/g, ' ').trim().slice(0, MAX_QUOTED_LENGTH);
  const quote = said && !said.startsWith('<') ? `: “${said}”` : '.';
  return `${host} ${says}${status ? ` (${status})` : ''}${quote} ${next}`.trim();
}

export interface Refusal {
  host: string;
  /** Null for an error inside a stream. */
  status: number | null;
  body: unknown;
  headers?: Headers;
  hasKey?: boolean;
}

export function faultFrom({ host, status: given, body, headers, hasKey = true }: Refusal): ModelFault {
  const { message, status: inner } = readBody(body);
  const status = given ?? inner;
  const text = typeof body === 'string' ? body : JSON.stringify(body ?? '');
  const cause = causeOf({ status, text, hasKey });
  const planLimit = cause.kind === 'overflow' ? OVER_PLAN.exec(text)?.[1] : undefined;
  return new ModelFault(cause.kind, sentence(host, cause, status, message ?? text), {
    retryAfterMs: retryAfterMs(headers, text),
    ...(planLimit && { planLimit: Number(planLimit) }),
  });
}

/** For a stream that ended well, and holds no reply to use. */
export function faultInFinish(host: string, { finish, usage, cost }: Streamed): ModelFault | null {
  if (typeof finish !== 'object' || finish === null) return null;
  const cause = finish.fault === 'refusal' ? REFUSAL : MALFORMED;
  return new ModelFault(cause.kind, sentence(host, cause, null, finish.said), { billed: { usage, cost } });
}
