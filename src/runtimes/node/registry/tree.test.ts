import fc from 'fast-check';
import satisfies from 'semver/functions/satisfies';
import { expect, test } from 'vitest';
import { ancestorsOf, resolvePath } from '../modules/paths.ts';
import { Tree } from './tree.ts';

type Registry = Record<string, Record<string, object>>;

async function install(registry: Registry, wanted: Record<string, string>, more = {}) {
  const tree = new Tree({
    releasesOf: async (name) => ({
      'dist-tags': {},
      versions: Object.fromEntries(
        Object.entries(registry[name]!).map(([version, fields]) => [
          version,
          { version, dist: { tarball: '' }, ...fields },
        ]),
      ),
    }),
    provided: new Map(),
    locked: [],
    ...more,
  });
  for (const top of await Promise.all(Object.entries(wanted).map(([name, range]) => tree.addTop(name, range))))
    await tree.complete(top);
  return tree.placed;
}
const versionsOf = (placed: Awaited<ReturnType<typeof install>>) =>
  [...placed].map(([folder, { release }]) => `${folder}@${release.version}`);

test('every package finds a version that it accepts', () => {
  const names = ['a', 'b', 'c', 'd', 'e'];
  const needs = (at: number) =>
    fc.record(Object.fromEntries(names.slice(at).map((name) => [name, fc.constantFrom('1', '2', '*')])), {
      requiredKeys: [],
    });
  const release = (at: number) => fc.record({ dependencies: needs(at + 1) });
  const registry = fc.record(
    Object.fromEntries(names.map((name, at) => [name, fc.record({ '1.0.0': release(at), '2.0.0': release(at) })])),
  );
  return fc.assert(
    fc.asyncProperty(registry, needs(0), async (all, wanted) => {
      const placed = await install(all, wanted as Record<string, string>);
      for (const { folder, release: own } of placed.values())
        for (const [name, range] of Object.entries(own.dependencies)) {
          const found = ancestorsOf(folder).map((each) => placed.get(resolvePath(each, `node_modules/${name}`)));
          expect(satisfies(found.find(Boolean)!.release.version, range)).toBe(true);
        }
    }),
    { seed: 1 },
  );
});

const CHART = {
  chart: { '1.0.0': { peerDependencies: { react: '^18' } }, '1.5.0': { peerDependencies: { react: '^19' } } },
};

test('a lock file’s version is kept, a bundled peer is used, and one that does not fit fails as in npm', async () => {
  const provided = new Map([['react', '19.3.0']]);
  expect(versionsOf(await install(CHART, { chart: '^1' }, { provided }))).toEqual(['/node_modules/chart@1.5.0']);
  const locked = [{ name: 'chart', version: '1.0.0' }];
  await expect(install(CHART, { chart: '^1' }, { provided, locked })).rejects.toThrow(
    'it needs react ^18, and the project has 19.3.0',
  );
});
