import { isSecret } from '../../models/endpoint.ts';
import { keyFor, savedKeys } from '../../storage/keys.ts';

/** Tells whether a text holds any of the keys that are saved now. */
export function keyFinder(): (text: string) => boolean {
  const keys = savedKeys()
    .map(({ baseUrl }) => keyFor(baseUrl))
    .filter(isSecret);
  return (text) => keys.some((key) => text.includes(key));
}
