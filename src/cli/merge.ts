import { copyFileSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Shard } from '../engine/commands/api.ts';
import { HEAD_FILE, printBenchResult } from './bench.ts';
import type { Connect } from './connect.ts';
import { requireEmpty, withMirror } from './mirror.ts';
import { FOR_AN_EXPERIMENT, listFolder, readAsBase64 } from './read-folder.ts';
import { writeWhole } from './write-file.ts';

/** Of two logs of one job, the one that continues the other. */
async function laterOf(path: string, first: string, second: string): Promise<string> {
  const [one, other] = await Promise.all([readFile(join(first, path), 'utf8'), readFile(join(second, path), 'utf8')]);
  if (one.startsWith(other)) return first;
  if (other.startsWith(one)) return second;
  throw new Error(`${first} and ${second} each ran the same job (${path}). Merge shards that do not overlap.`);
}

export async function merge(connect: Connect, folders: string[], { out }: { out: string }): Promise<number> {
  await requireEmpty(out);
  const holders = new Map<string, string>();
  const shards: Shard[] = [];
  for (const folder of folders) {
    const paths = await listFolder(folder, FOR_AN_EXPERIMENT);
    if (!paths.includes(HEAD_FILE)) throw new Error(`${folder} has no ${HEAD_FILE}, so it is not a shard.`);
    for (const path of paths.filter((each) => /^(runs|contents)\//.test(each))) {
      const holder = holders.get(path);
      holders.set(
        path,
        holder !== undefined && path.startsWith('runs/') ? await laterOf(path, holder, folder) : folder,
      );
    }
    const own = paths.filter((path) => path === HEAD_FILE || path === 'results.jsonl');
    shards.push({ name: folder, files: await readAsBase64(folder, own) });
  }
  const result = await withMirror(connect, out, (call) => call('merge', shards));
  for (const [path, holder] of holders) {
    await mkdir(dirname(join(out, path)), { recursive: true });
    writeWhole(join(out, path), (draft) => copyFileSync(join(holder, path), draft));
  }
  return printBenchResult(result);
}
