import intersects from 'semver/ranges/intersects';
import validRange from 'semver/ranges/valid';
import manifest from '../../../package.json' with { type: 'json' };

/** The least version of each range in our own package.json, with an alias read as the package that it names. */
const OURS = Object.entries(manifest.devDependencies).map(([alias, given]) => {
  const [, name = alias, range = given] = /^npm:(.+)@(.+)/.exec(given) ?? [];
  return { name, version: range.replace(/^[~^]/, '') };
});

/** Whether the range takes the release that we use, or an earlier one. Then no registry need be asked if it exists. */
export const isKnownRelease = (name: string, range: string): boolean =>
  OURS.some((each) => each.name === name && (!validRange(range) || intersects(range, `<=${each.version}`)));
