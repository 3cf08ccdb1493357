import { isSecret } from '../models/endpoint.ts';
import type { Keys } from '../run/keys.ts';

/** Tells whether a text holds any of the keys that there are now. */
export function keyFinder(keys: Keys): (text: string) => boolean {
  const secrets = keys.all().filter(isSecret);
  return (text) => secrets.some((key) => text.includes(key));
}
