// Assembles Chat Completions chunks. The SDK's own helper throws on, or garbles, much of what real servers send.
import { z } from 'zod';
import type { ToolCall } from '../run/messages.ts';
import type { Draft } from '../run/model.ts';
import { isFields, parseJson, type Fields } from './json.ts';
import type { Streamed } from './streamed.ts';

const tokens = z.int().nonnegative().nullish().catch(null);
const text = z.string().nullish().catch(null);

const usage = z.object({
  prompt_tokens: tokens,
  completion_tokens: tokens,
  total_tokens: tokens,
  prompt_cache_hit_tokens: tokens,
  prompt_tokens_details: z.object({ cached_tokens: tokens, cache_write_tokens: tokens }).nullish(),
  cost: z.number().nonnegative().nullish().catch(null),
  cost_details: z.object({ upstream_inference_cost: z.number().nonnegative().nullish() }).nullish().catch(null),
  is_byok: z.boolean().nullish().catch(null),
});

const callDelta = z.looseObject({
  index: tokens,
  id: text,
  type: text,
  function: z.object({ name: text, arguments: z.unknown().optional() }).nullish(),
});

const part = z.looseObject({ type: text, text, thinking: z.unknown().optional() });
const content = z.union([z.string(), z.array(part)]).nullish();

const chunkSchema = z.object({
  choices: z
    .array(
      z.object({
        delta: z
          .looseObject({ role: text, content, refusal: text, tool_calls: z.array(callDelta).nullish() })
          .nullish(),
        finish_reason: text,
        native_finish_reason: text,
        error: z.unknown().optional(),
      }),
    )
    .nullish(),
  usage: usage.nullish(),
  x_groq: z.object({ usage: usage.nullish() }).nullish(),
});

/** Fields that stream in pieces. Any other unknown field is whole in each chunk. */
const STREAMED_FIELDS = new Set(['reasoning', 'reasoning_content', 'text', 'summary']);
const CUT_OFF = new Set(['length', 'model_length', 'max_tokens']);
const BROKEN = new Set(['error', 'insufficient_system_resource']);

/** Gemini adds its own reason after a colon, and OpenRouter passes that on in a field of its own. */
function faultIn(reason: string): Streamed['finish'] {
  if (/malformed_function_call|unexpected_tool_call/i.test(reason)) return { fault: 'malformed', said: reason };
  const isFiltered = /content_filter|refusal|safety|recitation|blocklist|prohibited_content|spii/i.test(reason);
  return isFiltered ? { fault: 'refusal', said: reason } : null;
}

function mergeFields(into: Fields, delta: Fields): void {
  for (const [name, value] of Object.entries(delta)) {
    const held = into[name];
    if (value === null || value === undefined || name === '__proto__') continue;
    if (Array.isArray(value)) into[name] = value.reduce(mergeDetail, Array.isArray(held) ? held : []);
    else if (STREAMED_FIELDS.has(name) && typeof held === 'string' && typeof value === 'string')
      into[name] = held + value;
    else if (value !== '' || held === undefined) into[name] = value;
  }
}

/** OpenRouter's `reasoning_details` come as many small entries that share an index and a type. */
function mergeDetail(details: unknown[], next: unknown): unknown[] {
  const last = details.at(-1);
  const continues = isFields(last) && isFields(next) && last.type === next.type && last.index === next.index;
  if (continues && !('data' in next)) mergeFields(last, next);
  else details.push(next);
  return details;
}

function textOf(value: unknown): string {
  const parsed = content.safeParse(value).data ?? '';
  return typeof parsed === 'string' ? parsed : parsed.map((each) => each.text ?? '').join('');
}

export class ChatAssembler {
  readonly draft: Draft = { text: '', reasoning: '', calls: [] };
  /** An error that the stream carried in place of a choice. */
  error: unknown = null;
  readonly #extra: Fields = {};
  readonly #callAt = new Map<number, ToolCall>();
  #finish: Streamed['finish'] = null;
  #refusal = '';
  #usage: z.infer<typeof usage> | null = null;

  /** Returns whether the chunk brought any content. */
  add(raw: unknown): boolean {
    const chunk = chunkSchema.parse(raw);
    this.#usage = chunk.usage ?? chunk.x_groq?.usage ?? this.#usage;
    const { delta, finish_reason: reason, native_finish_reason: native, error } = chunk.choices?.[0] ?? {};
    const fault = faultIn(native ?? '') ?? faultIn(reason ?? '');
    if (fault) this.#finish = fault;
    else if (error || BROKEN.has(reason ?? '')) this.error = error ?? `The stream ended with "${reason ?? ''}".`;
    else if (reason && !isFields(this.#finish)) this.#finish = CUT_OFF.has(reason) ? 'cut-off' : 'whole';
    if (!delta) return false;

    const { role: _role, content: said, refusal, tool_calls: calls, ...unknown } = delta;
    const words = textOf(said);
    this.#refusal += refusal ?? '';
    const thinkingParts = Array.isArray(said) ? said.map((each) => textOf(each.thinking)).join('') : '';
    const thoughts = textOf(unknown.reasoning_content) || textOf(unknown.reasoning) || thinkingParts;
    this.draft.text += words;
    this.draft.reasoning += thoughts;
    mergeFields(this.#extra, unknown);
    for (const call of calls ?? []) this.#addCall(call);
    const hasDetails = Array.isArray(unknown.reasoning_details) && unknown.reasoning_details.length > 0;
    return Boolean(words || refusal || thoughts || calls?.length || hasDetails);
  }

  #addCall({ index, id, type: _type, function: given, ...unknown }: z.infer<typeof callDelta>): void {
    const held = typeof index === 'number' ? this.#callAt.get(index) : this.#findWithoutIndex(id);
    // Some servers give every call index 0 or none: then only a new id, or a new name after whole arguments, parts them.
    const startsAnother = Boolean(given?.name) && (id && held?.id ? id !== held.id : isWholeJson(held?.arguments));
    const call = held && !startsAnother ? held : { id: '', name: '', arguments: '' };
    if (call !== held) this.draft.calls.push(call);
    if (typeof index === 'number') this.#callAt.set(index, call);

    call.id ||= id ?? '';
    call.name ||= given?.name ?? '';
    const piece = given?.arguments ?? '';
    call.arguments += typeof piece === 'string' ? piece : JSON.stringify(piece);
    if (Object.keys(unknown).length > 0) mergeFields((call.extra ??= {}), unknown);
  }

  #findWithoutIndex(id: string | null | undefined): ToolCall | undefined {
    return this.draft.calls.findLast((call) => call.id === id) ?? this.draft.calls.at(-1);
  }

  result(): Streamed {
    const extra = Object.keys(this.#extra).length > 0 ? this.#extra : undefined;
    const finish = this.#finish && this.#refusal ? { fault: 'refusal' as const, said: this.#refusal } : this.#finish;
    const streamed = { draft: this.draft, finish, extra };
    const used = this.#usage;
    // No request is empty, so a count of 0 means that the server does not count.
    if (!used?.prompt_tokens) return { ...streamed, usage: null, cost: null };
    const upstream = used.is_byok ? (used.cost_details?.upstream_inference_cost ?? 0) : 0;
    return {
      ...streamed,
      usage: {
        input: used.prompt_tokens,
        cacheRead: used.prompt_tokens_details?.cached_tokens ?? used.prompt_cache_hit_tokens ?? 0,
        cacheWrite: used.prompt_tokens_details?.cache_write_tokens ?? 0,
        // Gemini leaves its thinking out of completion_tokens, and bills it.
        output: Math.max(used.completion_tokens ?? 0, (used.total_tokens ?? 0) - used.prompt_tokens),
      },
      cost: typeof used.cost === 'number' ? used.cost + upstream : null,
    };
  }
}

function isWholeJson(value = ''): boolean {
  return value.trimEnd().endsWith('}') && parseJson(value) !== undefined;
}
