import { cleanSourceUrl } from '../../source-url.ts';

/** npm's own default, as scripts/pack-node.ts found it. */
export const [DEFAULT_REGISTRY = ''] = Object.values(
  import.meta.glob<string>('/.cache/node/default-registry.json', { import: 'default', eager: true }),
);

export const cleanRegistryUrl = (typed: string): string => cleanSourceUrl(typed, 'npm registry');
