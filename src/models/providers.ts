// Every difference between providers is a flag in this table.

export interface Provider {
  id: string;
  name: string;
  baseUrl: string;
  wire: 'chat' | 'responses' | 'anthropic';
  /** It runs on the user's machine: no key, no price. */
  isLocal: boolean;
  keysUrl: string | null;
  /** Its id in the price list. */
  priceList: string | null;
  efforts: string[];
  /** Takes `temperature`, which is sent only after a repeat. */
  temperature: boolean;
  /** Takes `stream_options`. Those that do not, report usage unasked. */
  streamOptions: boolean;
  /** Honours `tool_choice: "none"`. Otherwise a summary request leaves the tools out. */
  toolChoiceNone: boolean;
  /** Takes back the fields that it added to a reply, such as reasoning and signatures. */
  echoesExtras: boolean;
  /** Refuses a tool turn with no `reasoning_content`, even where the model gave none. */
  needsReasoningField: boolean;
  /** Refuses a user message after a tool result. */
  strictTurns: boolean;
  /** Call ids must be nine letters or digits. */
  shortCallIds: boolean;
  /** Models whose ids start so are cached only on request. */
  cacheControlFor: string | null;
  /** Takes `reasoning: {effort}` rather than `reasoning_effort`. */
  nestedEffort: boolean;
  /** The field that lifts its low default limit on a reply, and the most that it takes. */
  outputLimit: { field: 'max_tokens' | 'max_completion_tokens'; most: number } | null;
  /** It shows nothing while it reads a prompt, thinks or writes a call, which can take many minutes. */
  worksInSilence: boolean;
  /** The fields that make it accept a call which it did not sign, such as one that we read from text. */
  unsignedCall: Record<string, unknown> | null;
  /** Some of its keys work only together with the id of a workspace. */
  hasWorkspaces: boolean;
  /** For a model whose window nobody states. A hosted one that the price list lacks is newer than the list. */
  usualWindow: number;
  /** Where it tells the window that it really runs with. */
  windowFrom: 'ollama' | 'llama.cpp' | 'lm-studio' | null;
  /** How to let this page's origin call it. */
  corsAdvice: string;
}

const STANDARD: Omit<Provider, 'id' | 'name' | 'baseUrl'> = {
  wire: 'chat',
  isLocal: false,
  keysUrl: null,
  priceList: null,
  efforts: ['low', 'medium', 'high'],
  temperature: true,
  streamOptions: true,
  toolChoiceNone: true,
  echoesExtras: true,
  needsReasoningField: false,
  strictTurns: false,
  shortCallIds: false,
  cacheControlFor: null,
  nestedEffort: false,
  outputLimit: null,
  worksInSilence: false,
  unsignedCall: null,
  hasWorkspaces: false,
  usualWindow: 128_000,
  windowFrom: null,
  corsAdvice: 'Allow the origin {origin} in its CORS settings.',
};

/** A server that has not loaded the model yet cannot tell its window, and most start small. */
const LOCAL = { ...STANDARD, isLocal: true, worksInSilence: true, usualWindow: 8192 };

const CUSTOM: Provider = { ...STANDARD, id: 'custom', name: 'Custom URL', baseUrl: '', usualWindow: 32_768 };

export const PROVIDERS: readonly Provider[] = [
  {
    ...STANDARD,
    id: 'openai',
    name: 'OpenAI',
    baseUrl: 'https://api.openai.com/v1',
    wire: 'responses',
    keysUrl: 'https://platform.openai.com/api-keys',
    priceList: 'openai',
    efforts: ['none', 'low', 'medium', 'high', 'xhigh'],
    temperature: false,
  },
  {
    ...STANDARD,
    id: 'anthropic',
    name: 'Anthropic',
    baseUrl: 'https://api.anthropic.com/v1',
    wire: 'anthropic',
    keysUrl: 'https://console.anthropic.com/settings/keys',
    priceList: 'anthropic',
    efforts: ['low', 'medium', 'high', 'xhigh', 'max'],
    temperature: false,
    hasWorkspaces: true,
  },
  {
    ...STANDARD,
    id: 'gemini',
    name: 'Gemini',
    baseUrl: 'https://generativelanguage.googleapis.com/v1beta/openai',
    keysUrl: 'https://aistudio.google.com/apikey',
    priceList: 'google',
    temperature: false,
    worksInSilence: true,
    unsignedCall: { extra_content: { google: { thought_signature: 'skip_thought_signature_validator' } } },
  },
  {
    ...STANDARD,
    id: 'openrouter',
    name: 'OpenRouter',
    baseUrl: 'https://openrouter.ai/api/v1',
    keysUrl: 'https://openrouter.ai/keys',
    priceList: 'openrouter',
    temperature: false,
    cacheControlFor: 'anthropic/',
    nestedEffort: true,
  },
  {
    ...STANDARD,
    id: 'deepseek',
    name: 'DeepSeek',
    baseUrl: 'https://api.deepseek.com',
    keysUrl: 'https://platform.deepseek.com/api_keys',
    priceList: 'deepseek',
    efforts: ['high', 'max'],
    temperature: false,
    toolChoiceNone: false,
    needsReasoningField: true,
  },
  {
    ...STANDARD,
    id: 'groq',
    name: 'Groq',
    baseUrl: 'https://api.groq.com/openai/v1',
    keysUrl: 'https://console.groq.com/keys',
    priceList: 'groq',
    temperature: false,
    echoesExtras: false,
    outputLimit: { field: 'max_completion_tokens', most: 8192 },
  },
  {
    ...STANDARD,
    id: 'mistral',
    name: 'Mistral',
    baseUrl: 'https://api.mistral.ai/v1',
    keysUrl: 'https://console.mistral.ai/api-keys',
    priceList: 'mistral',
    efforts: [],
    streamOptions: false,
    echoesExtras: false,
    strictTurns: true,
    shortCallIds: true,
  },
  {
    ...LOCAL,
    id: 'ollama',
    name: 'Ollama',
    baseUrl: 'http://localhost:11434/v1',
    toolChoiceNone: false,
    windowFrom: 'ollama',
    corsAdvice: 'Restart Ollama with OLLAMA_ORIGINS={origin}.',
  },
  {
    ...LOCAL,
    id: 'lm-studio',
    name: 'LM Studio',
    baseUrl: 'http://localhost:1234/v1',
    windowFrom: 'lm-studio',
    corsAdvice: 'Switch on "Enable CORS" in LM Studio’s server settings.',
  },
  {
    ...LOCAL,
    id: 'llama.cpp',
    name: 'llama.cpp',
    baseUrl: 'http://localhost:9931/v1',
    efforts: [],
    // Left alone, a looping model writes until its whole context is full.
    outputLimit: { field: 'max_tokens', most: 16_384 },
    windowFrom: 'llama.cpp',
  },
  CUSTOM,
];

export function providerById(id: string): Provider {
  return PROVIDERS.find((provider) => provider.id === id) ?? CUSTOM;
}

export function providerAt(baseUrl: string): Provider {
  const comparable = (url: string): string => url.replace('//127.0.0.1:', '//localhost:').replace(/\/v1$/, '');
  return PROVIDERS.find((provider) => comparable(provider.baseUrl) === comparable(baseUrl)) ?? CUSTOM;
}
