// Native git, as the reference.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { folderWith } from './folders.ts';

const IDENTITY = ['-c', 'user.name=Tester', '-c', 'user.email=tester@example.test', '-c', 'core.quotepath=false'];

export const git = (cwd: string, ...args: string[]) =>
  execFileSync('git', [...IDENTITY, ...args], { cwd, encoding: 'utf8', stdio: 'pipe' });

export function filesAt(cwd: string, commit: string) {
  const paths = git(cwd, 'ls-tree', '-r', '-z', '--name-only', commit).split('\0').filter(Boolean);
  return Object.fromEntries(paths.map((path) => [path, git(cwd, 'show', `${commit}:${path}`)]));
}

/** The oldest first. */
export const commitsIn = (cwd: string, branch = 'HEAD') =>
  git(cwd, 'log', '--reverse', '--format=%H %s', branch)
    .trim()
    .split('\n')
    .map((line) => ({ id: line.slice(0, 40), subject: line.slice(41) }));

export const subjectsIn = (cwd: string, branch?: string) => commitsIn(cwd, branch).map(({ subject }) => subject);

/** What `fsck` and `status` have against it. */
export const complaintsOf = (cwd: string) =>
  git(cwd, 'fsck', '--strict', '--no-dangling') + git(cwd, 'status', '--porcelain');

/** Gives the folder inside. */
export function unpack(zip: Uint8Array) {
  const entries = unzipSync(zip);
  return join(folderWith(entries), Object.keys(entries)[0].split('/')[0]);
}
