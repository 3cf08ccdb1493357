// What a registry says of a package's versions.
import { z } from 'zod';
import { bodyOf, fetchPlainly, keep, kept } from '../../package-cache.ts';

const ABBREVIATED = 'application/vnd.npm.install-v1+json, application/json;q=0.8';
const NAME = /^(@[\w~-][\w.~-]*\/)?[\w~-][\w.~-]*$/;

/** Why a package is not installed. */
export class NotInstalled extends Error {
  constructor(
    message: string,
    /** With `project`, `npm install` would fail too. What is `passing` may work at the next try. */
    readonly fault: 'project' | 'runtime' | 'passing',
  ) {
    super(message);
  }
}

const ranges = z.record(z.string(), z.string()).catch({});
export const release = z.object({
  version: z.string(),
  dependencies: ranges,
  optionalDependencies: ranges,
  peerDependencies: ranges,
  peerDependenciesMeta: z.record(z.string(), z.object({ optional: z.boolean().optional() })).catch({}),
  hasInstallScript: z.boolean().catch(false),
  dist: z.object({ tarball: z.string(), integrity: z.string().optional(), shasum: z.string().optional() }),
});
export type Release = z.infer<typeof release>;

/** A package may have thousands of versions, so only the chosen one is parsed. */
const releases = z.object({ 'dist-tags': ranges, versions: z.record(z.string(), z.unknown()).catch({}) });
export type Releases = z.infer<typeof releases>;

async function fetchReleases(url: string, name: string): Promise<Response> {
  const response = await fetchPlainly(url, ABBREVIATED, false);
  if (response.status === 404) throw new NotInstalled(`the npm registry has no package named ${name}`, 'project');
  const body = response.ok && (await bodyOf(response));
  if (!body) throw new Error(`status ${response.status}`);
  await keep(url, new Response(body));
  return new Response(body);
}

/** The last answer serves while the registry is out of reach. */
export async function releasesOf(registry: string, name: string): Promise<Releases> {
  if (!NAME.test(name)) throw new NotInstalled(`${name.slice(0, 80)} is not a package’s name`, 'project');
  const url = `${registry}/${name.replace('/', '%2f')}`;
  const response = await fetchReleases(url, name).catch((error: unknown) => {
    if (error instanceof NotInstalled) throw error;
    return kept(url);
  });
  const parsed = releases.safeParse(await response?.json().catch(() => null)).data;
  if (!parsed) throw new NotInstalled('the npm registry could not be reached, or does not allow CORS', 'passing');
  return parsed;
}
