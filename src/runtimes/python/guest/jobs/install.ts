import { unzipSync } from 'fflate';
import type { InstallInput } from '../../jobs.ts';
import { callMain, SITE_PACKAGES, writeFiles } from '../python.ts';

export async function install({ archives, preload }: InstallInput): Promise<void> {
  for (const archive of archives)
    writeFiles(SITE_PACKAGES, Object.entries(unzipSync(new Uint8Array(await archive.arrayBuffer()))));
  await callMain('preload', { modules: preload });
  await callMain('wake', {});
}
