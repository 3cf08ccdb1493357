// Stand-ins for accounts on which a provider asks for more, or allows less.
import { tokensIn, type Behaviour, type Refusal } from './model-server.ts';
import { PROVIDERS } from './providers.ts';

type StandIn = Behaviour & { model: string };

export const WORKSPACE = 'wrkspc_01JwQvzr7rXLA5AGx3HKfFUJ';
export const ORGANISATION = 'org_01kgg5588eftc8k70aes4864eb';

const refusal = (status: number, message: string, more: object = {}): Refusal => ({
  status,
  body: { error: { message, ...more } },
});

export const UNSCOPED_KEY: StandIn = {
  ...PROVIDERS.anthropic,
  mishap({ headers: { 'anthropic-workspace-id': given } }) {
    if (!given)
      return refusal(400, 'anthropic-workspace-id is required when authenticating with an identity-linked API key');
    return given !== WORKSPACE && refusal(404, `Workspace \`${String(given)}\` not found.`);
  },
};

export const UNVERIFIED_ORGANISATION: StandIn = {
  ...PROVIDERS.openai,
  refuse: ({ body }) =>
    body.reasoning?.summary && 'Your organization must be verified to generate reasoning summaries.',
};

/** Both count the room that is asked for the reply. Groq says so with a 413, and OpenAI with a 429. */
export function tokensAMinute(provider: 'groq' | 'openai', limit: number): StandIn {
  return {
    ...PROVIDERS[provider],
    mishap({ body }) {
      const requested = tokensIn(body) + (body.max_completion_tokens ?? body.max_output_tokens ?? 0);
      const message = `Request too large for ${body.model} in organization ${ORGANISATION} on tokens per minute (TPM): Limit ${limit}, Requested ${requested}.`;
      return requested > limit && refusal(provider === 'groq' ? 413 : 429, message, { code: 'rate_limit_exceeded' });
    },
  };
}

/** With no limit in the request, OpenRouter wants credit for the longest reply that the model can give. */
export function creditFor(tokens: number): StandIn {
  return {
    ...PROVIDERS.openrouter,
    mishap: ({ body: { max_tokens: asked = 65_536 } }) =>
      asked > tokens &&
      refusal(
        402,
        `This request requires more credits, or fewer max_tokens. You requested up to ${asked} tokens, but can only afford ${tokens}.`,
      ),
  };
}
