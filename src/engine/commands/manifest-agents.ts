import type { Agent } from '../../experiments/job.ts';
import type { StatedModel } from '../../experiments/manifest-parts.ts';
import type { Keys } from '../../run/keys.ts';
import type { BenchRequest } from './api.ts';
import { chooseModel, endpointOf } from './choose-model.ts';

const DEFAULT_KEY = 'TABWRIGHT_API_KEY';

/** Takes every model of the manifest, to see where the default key would go. */
export function agentMaker(
  models: (StatedModel | undefined)[],
  { keys }: BenchRequest,
  held: Keys,
): (stated: StatedModel) => Promise<Agent> {
  const terms = { provider: 'provider', baseUrl: 'base_url', model: 'model', key: DEFAULT_KEY };
  const hostOf = ({ provider, base_url }: StatedModel): string =>
    new URL(endpointOf({ provider, baseUrl: base_url }, terms).baseUrl).hostname;
  const hosts = new Set(models.flatMap((stated) => (stated && !stated.key_env ? hostOf(stated) : [])));
  if (keys[DEFAULT_KEY] && hosts.size > 1)
    throw new Error(
      `${DEFAULT_KEY} would go to ${[...hosts].join(' and ')}. Give each its own variable, with key_env.`,
    );

  return async ({ base_url: baseUrl, key_env: key = DEFAULT_KEY, label, price, ...rest }) => {
    const access = { key: keys[key] ?? '', workspace: keys[`${key}_WORKSPACE`] };
    const choice = await chooseModel({ ...rest, baseUrl, ...access }, held, { ...terms, key });
    if (!price) return { label: label ?? choice.model, choice };
    const { isListPrice: _, ...named } = choice;
    const { input, output, cached_input: cacheRead = input } = price;
    return {
      label: label ?? choice.model,
      choice: { ...named, price: { input, cacheRead, cacheWrite: input, output } },
    };
  };
}
