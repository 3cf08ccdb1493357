// An npm registry on loopback that a page may fetch from, with packages that are made up.
import { createHash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { createTar } from 'nanotar';
import { listen } from '../../test/support/model-server.ts';

interface Package {
  name: string;
  version: string;
  files: Record<string, string>;
  /** Its hash is that of other bytes. */
  isTampered?: boolean;
  [field: string]: unknown;
}

export async function startToyRegistry(packages: Package[]) {
  const asked: string[] = [];
  const tarballs = packages.map(({ files, ...manifest }) => {
    const entries = Object.entries({ ...files, 'package.json': JSON.stringify(manifest) });
    return gzipSync(createTar(entries.map(([name, data]) => ({ name: `package/${name}`, data }))));
  });
  const { origin, close } = await listen(({ url }, response) => {
    const path = decodeURIComponent(url!.slice(1));
    asked.push(path);
    const versions = packages.flatMap(({ files: _, isTampered, ...manifest }, index) => {
      const integrity = `sha512-${createHash('sha512')
        .update(isTampered ? '' : tarballs[index])
        .digest('base64')}`;
      return manifest.name === path
        ? [[manifest.version, { ...manifest, dist: { tarball: `${origin}/${index}.tgz`, integrity } }]]
        : [];
    });
    const body =
      tarballs[Number(/^(\d+)\.tgz$/.exec(path)?.[1])] ??
      (versions.length > 0 && JSON.stringify({ versions: Object.fromEntries(versions) }));
    response.writeHead(body ? 200 : 404, { 'access-control-allow-origin': '*' }).end(body || '');
  });
  return { origin, asked, close };
}
