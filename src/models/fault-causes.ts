// What a provider's error can mean, with the next step for the user.
import type { FaultKind } from '../run/model.ts';

export interface Evidence {
  /** Null for an error inside a stream. */
  status: number | null;
  text: string;
  hasKey: boolean;
}

export interface Cause {
  kind: FaultKind;
  /** Follows the host's name. */
  says: string;
  next: string;
}

const OVERFLOW =
  /context_length_exceeded|exceed_context_size|exceeds? (?:the )?context (?:window|limit)|prompt is too long|(?:token|input|prompt|context)[^.]{0,60}exceeds the maximum|exceeds the maximum[^.]{0,40}(?:token|context|length)|maximum context length is|reduce the length of the messages|too large for model|greater than the context length|exceeds the available context size/i;
const NO_CREDIT =
  /insufficient_quota|insufficient[ _](?:balance|credits?|funds)|credit balance|spend(?:ing)?[ _](?:limit|cap)|billing[ _](?:hard[ _])?(?:limit|error)|usage limits?|key limit exceeded/i;
const BAD_KEY = /api[ _]key (?:not valid|expired)|api_key_invalid|invalid[ _](?:x-)?api[ _-]key|authentication_error/i;
const NO_TOOLS =
  /(?:not|n't) support (?:tool|function)|support tool use|tool (?:use|calling) is not supported|requires --jinja|--enable-auto-tool-choice/i;
const NO_MODEL = /model_not_found|invalid[ _]model|model[^.]{0,80}(?:not found|not exist)/i;
const BAD_CALL = /tool_use_failed|output_parse_failed|MALFORMED_FUNCTION_CALL|error parsing tool call/;
const FILTERED =
  /content[ _](?:filter|policy|management policy)|usage polic|(?:bio|cyber)_policy|policy_violation|requires moderation|content exists risk|PROHIBITED_CONTENT/i;
const REGION =
  /unsupported_country|(?:location|country|region|territory)[^.]{0,20} not supported|not available in your (?:country|region)/i;
const WORKSPACE = /anthropic-workspace-id|workspace[^.]{0,60}not found/i;
/** Groq sends it as a 413, and OpenAI as a 429 that no wait cures. */
export const OVER_PLAN = /request too large.{0,300}?limit:? (\d+), requested:? \d+/i;

export const MALFORMED: Cause = {
  kind: 'malformed',
  says: 'could not read the model’s tool call, and dropped it',
  next: 'If it goes on, add a hint to write less in each call, or choose another model.',
};

export const REFUSAL: Cause = {
  kind: 'refusal',
  says: 'declined to answer, on grounds of content',
  next: 'Reword the spec or the instruction, or choose another model. Resuming asks the same again.',
};

const REQUEST: Cause = {
  kind: 'request',
  says: 'refused the request',
  next: 'Check the provider, the model and its reasoning effort.',
};

/** The first that fits is the cause. The first two quote the model or the project, in which any words may occur. */
const CAUSES: [fits: (evidence: Evidence) => boolean, cause: Cause][] = [
  [({ text }) => BAD_CALL.test(text), MALFORMED],
  [({ text, status }) => status !== 429 && FILTERED.test(text), REFUSAL],
  [
    ({ text }) => OVER_PLAN.test(text),
    { kind: 'overflow', says: 'allows this account fewer tokens a minute than one request takes', next: '' },
  ],
  [
    ({ text, status }) => status === 402 || NO_CREDIT.test(text),
    {
      kind: 'credit',
      says: 'says that the account is out of credit',
      next: 'Add credit or raise its limit there, then resume.',
    },
  ],
  [
    ({ text, status }) => status === 429 && /\blimit: 0\b(?!\.\d)/.test(text),
    {
      kind: 'credit',
      says: 'gives this account no quota for this model',
      next: 'Turn on billing there, or choose another model.',
    },
  ],
  [
    ({ text, status }) => status === 451 || REGION.test(text),
    {
      kind: 'forbidden',
      says: 'does not serve the region that you connect from',
      next: 'Another key will not help. Choose another provider, or a local model.',
    },
  ],
  [
    ({ text }) => WORKSPACE.test(text),
    {
      kind: 'key',
      says: 'needs the ID of a workspace that this key can use',
      next: 'Enter it beside the key, or for the command in TABWRIGHT_API_KEY_WORKSPACE. A key made for one workspace needs none.',
    },
  ],
  [
    ({ status, hasKey }) => (status === 401 || status === 403) && !hasKey,
    {
      kind: 'key',
      says: 'wants a key, and none was sent',
      next: 'Enter one, or for the command set TABWRIGHT_API_KEY. A tab forgets its keys when it closes, unless you have them remembered.',
    },
  ],
  [
    ({ text, status }) => status === 401 || BAD_KEY.test(text) || (status === 403 && /api.?key/i.test(text)),
    { kind: 'key', says: 'refused the key', next: 'Check the key.' },
  ],
  [
    ({ status }) => status === 403,
    {
      kind: 'forbidden',
      says: 'forbids this request',
      next: 'Check that the account may use this model, and that the provider serves your region and network.',
    },
  ],
  [
    ({ text, status }) => status === 429 || (status === null && /rate.?limit/i.test(text)),
    { kind: 'rate-limit', says: 'is limiting requests', next: '' },
  ],
  [
    ({ text, status }) => status === 413 || OVERFLOW.test(text),
    { kind: 'overflow', says: 'says that the request is too long', next: '' },
  ],
  [
    ({ text }) => NO_TOOLS.test(text),
    { kind: 'no-tools', says: 'cannot call tools with this model', next: 'Choose a model that can.' },
  ],
  [
    ({ text, status }) => status === 404 || NO_MODEL.test(text),
    {
      kind: 'not-found',
      says: 'does not know this model or address',
      next: 'Check the model’s name and the base URL, which often ends in /v1.',
    },
  ],
  [
    ({ text, status }) =>
      status === null ? !/invalid_request|invalid_prompt/.test(text) : status >= 500 || status === 408,
    { kind: 'server', says: 'failed on its side', next: '' },
  ],
];

export function causeOf(evidence: Evidence): Cause {
  return CAUSES.find(([fits]) => fits(evidence))?.[1] ?? REQUEST;
}
