import { defaultWindow, describeModel, listModels } from '../../models/catalogue.ts';
import { cleanBaseUrl, cleanKey, cleanWorkspace } from '../../models/endpoint.ts';
import { providerAt, providerById, PROVIDERS } from '../../models/providers.ts';
import { MIN_WINDOW, modelChoice, type ModelChoice } from '../../run/settings.ts';
import type { Keys } from '../../run/keys.ts';
import type { NamedModel } from './api.ts';

/** What the user calls each part, for messages. */
export interface Terms {
  provider: string;
  baseUrl: string;
  model: string;
  key: string;
}

const FLAGS: Terms = { provider: '--provider', baseUrl: '--base-url', model: '--model', key: 'TABWRIGHT_API_KEY' };

export function endpointOf(
  request: Omit<NamedModel, 'key'>,
  terms = FLAGS,
): Omit<Parameters<typeof listModels>[0], 'key'> {
  const preset = PROVIDERS.find(({ id }) => id === request.provider);
  if (request.provider && !preset)
    throw new Error(`${terms.provider} must be one of ${PROVIDERS.map(({ id }) => id).join(', ')}.`);
  if (!request.baseUrl && !preset)
    throw new Error(`Give the model’s endpoint with ${terms.baseUrl} or ${terms.provider}.`);
  const baseUrl = cleanBaseUrl(request.baseUrl ?? preset?.baseUrl ?? '');
  return { provider: preset ?? providerAt(baseUrl), baseUrl };
}

export function requireKey(provider: string, key: string, terms = FLAGS): void {
  const { keysUrl, name } = providerById(provider);
  if (keysUrl && !key.trim()) throw new Error(`${name} needs a key in ${terms.key}.`);
}

export function requireWindow(choice: ModelChoice): ModelChoice {
  if (modelChoice.safeParse(choice).success) return choice;
  throw new Error(`The window must be from ${MIN_WINDOW} to 10000000 tokens, not ${choice.window}.`);
}

export async function chooseModel(request: NamedModel, keys: Keys, terms = FLAGS): Promise<ModelChoice> {
  const connection = {
    ...endpointOf(request, terms),
    key: cleanKey(request.key),
    workspace: cleanWorkspace(request.workspace ?? ''),
  };
  const { provider, baseUrl, key, workspace } = connection;
  requireKey(provider.id, key, terms);
  keys.hold(baseUrl, key, workspace);

  const offered = request.model ? [] : await listModels(connection);
  const model = request.model ?? (offered.length === 1 ? offered[0]?.id : undefined);
  if (!model) throw new Error(`Name a model with ${terms.model}. The endpoint lists ${offered.length}.`);
  const facts = await describeModel(connection, model);
  const window = request.window ?? defaultWindow(facts, provider);
  const choice = {
    provider: provider.id,
    baseUrl,
    model,
    window,
    effort: request.effort ?? null,
    price: facts.price,
    ...(facts.isListPrice && { isListPrice: facts.isListPrice }),
  };
  return requireWindow(choice);
}
