// An npm registry on loopback, which offers the packages in this repository's node_modules.
import { spawn } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { folderWith } from '../../test/support/folders.ts';
import { listen } from '../../test/support/model-server.ts';
import { NATIVE_NODE_ENV } from './native-node.ts';

const { packages: LOCKED } = JSON.parse(readFileSync('package-lock.json', 'utf8'));
const FOLDERS = Object.keys(LOCKED);

export async function startRegistry() {
  const { origin, close } = await listen((request, response) => {
    const path = decodeURIComponent(request.url!.slice(1));
    const packed = FOLDERS[Number(/^-\/(\d+)\.tgz$/.exec(path)?.[1])];
    if (packed) {
      const name = basename(packed);
      // npm also takes an archive that is not compressed, which is far quicker to make.
      spawn('tar', ['-cf', '-', `--exclude=${name}/node_modules`, '-C', dirname(packed), name]).stdout.pipe(response);
      return;
    }
    const versions = FOLDERS.flatMap((folder, index) => {
      const isNamed = folder.endsWith(`node_modules/${path}`) || LOCKED[folder].name === path;
      if (!isNamed || !existsSync(folder)) return [];
      const manifest = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
      return [[manifest.version, { ...manifest, dist: { tarball: `${origin}/-/${index}.tgz` } }]];
    });
    response
      .writeHead(versions.length > 0 ? 200 : 404, { 'content-type': 'application/json' })
      .end(JSON.stringify(versions.length > 0 ? { name: path, versions: Object.fromEntries(versions) } : {}));
  });
  /** An environment in which npm uses real Node 22, this registry, and none of the user's settings. */
  const env = {
    ...NATIVE_NODE_ENV,
    ...Object.fromEntries(
      Object.entries({
        registry: origin,
        noproxy: '127.0.0.1',
        cache: folderWith(),
        userconfig: join(folderWith(), 'npmrc'),
        audit: 'false',
        fund: 'false',
        update_notifier: 'false',
      }).flatMap(([name, value]) => [
        [`npm_config_${name}`, value],
        [`NPM_CONFIG_${name.toUpperCase()}`, value],
      ]),
    ),
  };
  return { env, close };
}
