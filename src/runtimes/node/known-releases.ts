import satisfies from 'semver/functions/satisfies';
import manifest from '../../../package.json' with { type: 'json' };

/** What our own package.json pins, with an alias read as the package that it names. */
const OURS = Object.entries(manifest.devDependencies).map(([alias, pin]) => {
  const [, name = alias, version = pin] = /^npm:(.+)@(.+)/.exec(pin) ?? [];
  return { name, version };
});

/** Whether a release in this range is known to exist, so that no registry need be asked. */
export const isKnownRelease = (name: string, range: string): boolean =>
  OURS.some((each) => each.name === name && (range === 'latest' || satisfies(each.version, range)));
