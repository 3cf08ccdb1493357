// A git repository with its working tree, as a zip.
import { Buffer } from 'buffer';
import { group } from 'd3-array';
import { checkout, writeBlob, writeCommit, writeRef, writeTree, type TreeEntry } from 'isomorphic-git';
import { joined, zipChunks, type ZipEntry } from '../write-zip.ts';
import { memoryFs, type MemoryFile } from './memory-fs.ts';
import { AUTHOR, BRANCH, bytesOf, commitMessage, modeOf, type Revisions } from './revision.ts';

// isomorphic-git expects Node's global.
Object.assign(globalThis, 'Buffer' in globalThis ? {} : { Buffer });

/** Not every unpacker keeps a file's mode. */
const CONFIG = '[core]\n\trepositoryformatversion = 0\n\tfilemode = false\n\tbare = false\n\tlogallrefupdates = true\n';

/**
 * A log has no clock, so the commits are a second apart from `startedAt`. A later export of the run therefore has the
 * same commits, and more.
 */
export async function zipRepository(
  folder: string,
  { revisions, read, executable }: Revisions,
  { run, startedAt }: { run: string; startedAt: number },
): Promise<Uint8Array<ArrayBuffer>> {
  const plain = (text: string): MemoryFile => ({ bytes: bytesOf(text), isExecutable: false });
  const disk = new Map([
    ['.git/config', plain(CONFIG)],
    ['.git/HEAD', plain(`ref: refs/heads/${BRANCH}\n`)],
  ]);
  const [repository, scripts, oids] = [
    { fs: memoryFs(disk), dir: '/' },
    new Set(executable),
    new Map<string, string>(),
  ];

  async function once(key: string, write: () => Promise<string>): Promise<string> {
    const oid = oids.get(key) ?? (await write());
    oids.set(key, oid);
    return oid;
  }

  async function treeOf(files: [path: string, hash: string][], depth: number): Promise<string> {
    const entries: TreeEntry[] = [];
    for (const [name, inside] of group(files, ([path]) => path.split('/')[depth] ?? '')) {
      const [[path, hash] = ['', '']] = inside;
      if (path.split('/').length > depth + 1)
        entries.push({ path: name, mode: '040000', type: 'tree', oid: await treeOf(inside, depth + 1) });
      else {
        const oid = await once(hash, async () => writeBlob({ ...repository, blob: bytesOf(await read(hash)) }));
        entries.push({ path: name, mode: modeOf(path, scripts), type: 'blob', oid });
      }
    }
    return once(JSON.stringify(entries), () => writeTree({ ...repository, tree: entries }));
  }

  let [parent, tree] = [[] as string[], ''];
  for (const [index, revision] of revisions.entries()) {
    const author = { ...AUTHOR, timestamp: Math.floor(startedAt / 1000) + index, timezoneOffset: 0 };
    if (revision.files !== revisions[index - 1]?.files) tree = await treeOf([...revision.files], 0);
    const message = commitMessage(revision, run);
    parent = [await writeCommit({ ...repository, commit: { message, tree, parent, author, committer: author } })];
  }
  await writeRef({ ...repository, ref: `refs/heads/${BRANCH}`, value: parent.join() });
  await checkout({ ...repository, ref: BRANCH, force: true });
  const entryOf = ([path, { bytes, isExecutable }]: [string, MemoryFile]): ZipEntry => [
    `${folder}/${path}`,
    bytes,
    { isExecutable, isPacked: path.startsWith('.git/objects/') },
  ];
  return joined(zipChunks([...disk].map(entryOf)));
}
