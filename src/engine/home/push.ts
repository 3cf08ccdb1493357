// Puts a run's commits on a GitHub branch, on top of whatever is there.
import { z } from 'zod';
import { isBinary } from '../../run/binary.ts';
import { changedPaths, type FileTree, type ReadContent } from '../../run/contents.ts';
import type { Change, GitHub, RemoteCommit, RemoteFiles, Repository } from '../../sharing/git/github.ts';
import { blobIdOf, bytesOf, commitMessage, modeOf, positionIn, type Revisions } from '../../sharing/git/revision.ts';
import { listed } from '../../util/listed.ts';
import type { Journal } from '../journal.ts';
import { historyOf } from './history.ts';

export const target = z.object({
  /** `name`, `owner/name`, or its address. */
  repository: z.string(),
  /** Null for a new repository, whose default branch is used. */
  branch: z.string().nullable(),
  isPrivate: z.boolean(),
});
export type Target = z.infer<typeof target>;

const NAME = /^(?:(?:https?:\/\/[^/]+\/|git@[^:]+:|github\.com\/)?([\w-]+)\/)?(?!\.+$)([\w.-]+?)(?:\.git)?\/?$/;
const BRANCH = /^(?!.*(\.\.|\/\/|\/\.|\.lock(\/|$)|[./]$))\w[\w./-]*$/;

async function repositoryFor(github: GitHub, { repository, branch, isPrivate }: Target): Promise<Repository> {
  const [, given, name] = NAME.exec(repository.trim()) ?? [];
  if (!name) throw new Error('Give the repository as “name” or “owner/name”, in letters, digits, dots and hyphens.');
  if (branch !== null && !BRANCH.test(branch))
    throw new Error('Name the branch with letters, digits, hyphens and slashes.');
  const login = await github.login();
  const owner = given ?? login;
  const found = await github.find(`${owner}/${name}`);
  if (!found && branch !== null) throw new Error(`${owner}/${name} does not exist, or the token may not see it.`);
  if (found && branch === null && isPrivate && !found.private)
    throw new Error(
      `${found.full_name} exists, and is public. Nothing was pushed, since you asked to keep it private.`,
    );
  return found ?? github.create(owner.toLowerCase() === login.toLowerCase() ? null : owner, name, isPrivate);
}

const withLf = (stored: string): string => (isBinary(stored) ? stored : stored.replaceAll('\r\n', '\n'));

/**
 * Throws if one of `paths` is not as `previous` has it. Resolves to those that git on Windows had given other line ends
 * in the user's copy.
 */
async function requireUntouched(
  paths: Set<string>,
  previous: FileTree,
  there: (path: string) => string | undefined,
  read: ReadContent,
): Promise<Set<string>> {
  const [clashes, converted] = [[] as string[], new Set<string>()];
  for (const path of paths) {
    const hash = previous.get(path);
    const stored = hash === undefined ? undefined : await read(hash);
    if (there(path) === (stored === undefined ? undefined : blobIdOf(bytesOf(stored)))) continue;
    if (stored !== undefined && there(path) === blobIdOf(bytesOf(withLf(stored)))) converted.add(path);
    else clashes.push(path);
  }
  if (clashes.length > 0)
    throw new Error(
      `Nothing was pushed, since ${listed(clashes, 5)} on GitHub ${clashes.length > 1 ? 'are' : 'is'} not as this run knew ${clashes.length > 1 ? 'them' : 'it'}. Export a patch, and apply it in your clone.`,
    );
  return converted;
}

async function begin(
  github: GitHub,
  name: string,
  { revisions: [first], read }: Revisions,
  run: string,
): Promise<RemoteCommit> {
  const [path = '', hash = ''] =
    [...(first?.files ?? [])].find(([each]) => !each.includes('/')) ?? [...(first?.files ?? [])][0] ?? [];
  const message = commitMessage({ position: 0, message: 'Start the repository' }, run);
  return github.begin(name, path, await read(hash), message);
}

export interface Pushed {
  url: string;
  commits: number;
}

export async function push(github: GitHub, journal: Journal, wanted: Target): Promise<Pushed> {
  const [{ id: run, state }, { length }] = [journal, journal.events];
  const history = await historyOf(journal, length);
  const { full_name: name, default_branch: main, html_url: page } = await repositoryFor(github, wanted);
  const branch = wanted.branch ?? main;
  const onMain = (await github.commits(name, main)) ?? [await begin(github, name, history, run)];
  const onBranch = branch === main ? onMain : await github.commits(name, branch);
  const [head, ...older] = onBranch ?? onMain;
  if (!head) throw new Error(`${name} has no commit to build on.`);
  const [pushed] = [head, ...older].flatMap(({ commit }) => positionIn(commit.message, run) ?? []);
  if (onBranch && pushed === undefined)
    throw new Error(
      `${wanted.branch === null ? name : `The branch ${branch}`} exists already, and holds other work. Give a new name.`,
    );

  // A branch of an imported project's own repository has the import already.
  const since = pushed ?? (state.origin ? (history.revisions[0]?.position ?? 0) : 0);
  const earlier = since > 0 ? await historyOf(journal, since) : null;
  const previous = earlier?.revisions.at(-1)?.files ?? new Map<string, string>();
  const pending = history.revisions.filter(({ position }) => position > since);
  const { files: latest = previous } = history.revisions.at(-1) ?? {};
  // Edits that were pushed have been taken back by hand, and so left no revision.
  if (pending.length === 0 && changedPaths(previous, latest).length > 0)
    pending.push({ position: length, message: 'Undo the edits by hand', files: latest });
  const steps = pending.map((revision, at) => ({
    revision,
    paths: changedPaths(pending[at - 1]?.files ?? previous, revision.files),
  }));

  const remote: RemoteFiles = await github.files(name, head.commit.tree.sha);
  const folder = (wanted.branch !== null && state.origin?.repositoryPath) || '';
  const prefix = [...remote.keys()].some((path) => path.startsWith(folder)) ? folder : '';
  const touched = new Set(steps.flatMap(({ paths }) => paths));
  const there = (path: string): string | undefined => remote.get(prefix + path)?.sha;
  const converted = earlier ? await requireUntouched(touched, previous, there, earlier.read) : new Set();

  const scripts = new Set(history.executable);
  let [sha, tree] = [head.sha, head.commit.tree.sha];
  for (const { revision, paths } of steps) {
    const changes = paths.map(async (path): Promise<Change> => {
      const hash = revision.files.get(path);
      const stored = hash === undefined ? null : await history.read(hash);
      const mode = remote.get(prefix + path)?.mode ?? modeOf(path, scripts);
      return { path: prefix + path, mode, stored: stored !== null && converted.has(path) ? withLf(stored) : stored };
    });
    tree = await github.change(name, tree, await Promise.all(changes));
    sha = await github.commit(name, commitMessage(revision, run), tree, sha);
  }
  if (steps.length > 0 || !onBranch) await github.point(name, branch, sha, !onBranch);
  return { url: branch === main ? page : `${page}/tree/${branch}`, commits: steps.length };
}
