import type { Mishap } from './model-server.ts';

const http = (status: number, message: string, more: object = {}) => ({
  status,
  body: { error: { message, ...more } },
});

/** Errors in the shapes that providers send them, with the kind that each must be read as. */
export const ERRORS: [kind: string, mishap: Mishap][] = [
  ['overflow', http(400, 'Too much.', { code: 'context_length_exceeded' })],
  ...[
    'Your input exceeds the context window of this model.',
    'prompt is too long: 210000 tokens > 200000 maximum',
    'The input token count (9) exceeds the maximum number of tokens allowed (8).',
    "This model's maximum context length is 8192 tokens.",
    'Please reduce the length of the messages or completion.',
    'Prompt contains 40000 tokens, too large for model with 32768 maximum',
    'The number of tokens to keep is greater than the context length.',
    'the request exceeds the available context size, try increasing it',
  ].map((message): [string, Mishap] => ['overflow', http(400, message)]),
  ['overflow', http(413, 'Request too large on tokens per minute (TPM): Limit 6000', { code: 'rate_limit_exceeded' })],
  ['credit', http(402, 'Payment required')],
  ['credit', http(429, 'You exceeded your current quota.', { code: 'insufficient_quota' })],
  ['credit', http(429, 'Your project has reached its spend limit.')],
  ['credit', http(400, 'Your credit balance is too low to access the API.')],
  ['key', http(401, 'No.')],
  ['key', http(403, 'Your API key was reported as leaked.')],
  ['forbidden', http(403, 'Request not allowed')],
  [
    'refusal',
    http(400, 'Your prompt was flagged as potentially violating our usage policy.', { code: 'invalid_prompt' }),
  ],
  ['credit', http(429, 'Quota exceeded for metric: generate_content_free_tier_requests, limit: 0, model: pro')],
  [
    'key',
    { status: 400, body: [{ error: { code: 400, message: 'API key not valid. Please pass a valid API key.' } }] },
  ],
  [
    'rate-limit',
    { status: 429, body: [{ error: { code: 429, message: 'Quota exceeded. Check your plan and billing details.' } }] },
  ],
  ...[500, 502, 503, 529].map((status): [string, Mishap] => ['server', http(status, 'Request timed out upstream.')]),
  ['server', { errorAt: 0.5, event: { error: { message: 'Provider returned error', code: 502 } } }],
  ['server', { errorAt: 0.5, event: { choices: [{ delta: {}, finish_reason: 'error' }] } }],
  ['credit', http(200, 'Insufficient credits')],
  ['no-tools', http(400, 'gemma3 does not support tools')],
  ['not-found', http(404, 'The model `gpt-0` does not exist.')],
  ['request', http(400, 'The array exceeds the maximum of 128 items.')],
  ['request', { status: 422, body: { detail: [{ msg: 'Extra inputs are not permitted' }] } }],
  ['cut', { cutAt: 0.5 }],
  ['cut', { cutAt: 0.5, abruptly: true }],
  ['stall', { stallAt: 0.5 }],
];
