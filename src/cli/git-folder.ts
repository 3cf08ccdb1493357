// The repository of `build --git`. It uses the user's own git, since they may have worked in it between two builds.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { AUTHOR, blobIdOf, BRANCH, positionIn } from '../sharing/git/revision.ts';
import { KEY_VARIABLE } from './connect.ts';

/** These would lead it to another repository, as when the command runs in a hook. */
const ELSEWHERE = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|NAMESPACE)$/;

function git(cwd: string, args: string[], input?: Buffer | string): { isOk: boolean; output: string } {
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !ELSEWHERE.test(name) && !KEY_VARIABLE.test(name)),
  );
  // A signal for the command must not stop it half way, which would leave its locks behind.
  const options = {
    cwd,
    env,
    input,
    encoding: 'utf8',
    maxBuffer: 1e9,
    detached: process.platform !== 'win32',
  } as const;
  const { status, stdout, stderr, error } = spawnSync('git', ['--literal-pathspecs', ...args], options);
  return { isOk: status === 0, output: status === 0 ? stdout : stderr || (error?.message ?? '') };
}

export function requireGit(): void {
  if (!git('.', ['--version']).isOk) throw new Error('--git needs git, which was not found. Install it first.');
}

/** Null bytes remove the file. */
export interface GitChange {
  path: string;
  mode: string;
  bytes: Uint8Array | null;
}

export class GitFolder {
  /** Makes the repository if there is none. */
  constructor(private readonly root: string) {
    if (existsSync(join(root, '.git', 'HEAD'))) return;
    this.#run(['init', '--quiet']);
    this.#run(['symbolic-ref', 'HEAD', `refs/heads/${BRANCH}`]);
  }

  #run(args: string[], input?: Buffer | string): string {
    const { isOk, output } = git(this.root, args, input);
    if (!isOk) throw new Error(`git ${args[0] ?? ''} failed in ${this.root}: ${output.trim()}`);
    return output;
  }

  #hasCommits(): boolean {
    return git(this.root, ['rev-parse', '--quiet', '--verify', 'HEAD']).isOk;
  }

  /** The position of the last commit. A build may have been killed after one, before it staged that or `noted` it. */
  recover(run: string, noted: number): number {
    const message = this.#hasCommits() ? this.#run(['log', '-1', '--no-show-signature', '--format=%B']) : '';
    const position = positionIn(message, run) ?? 0;
    if (position > noted) this.#stageLatest();
    return Math.max(position, noted);
  }

  /** Only these paths change, so what the user has committed or staged stays. It never reads the working tree. */
  commit(message: string, given: readonly GitChange[]): void {
    const branch = git(this.root, ['symbolic-ref', '--quiet', 'HEAD']);
    if (!branch.isOk) throw new Error(`${this.root} is on no branch. Switch to one, and resume.`);
    const hasParent = this.#hasCommits();
    const listing = hasParent
      ? this.#run(['ls-tree', '-r', '-z', 'HEAD']).matchAll(/(\d+) \w+ (\w+)\t([^\0]+)\0/g)
      : [];
    const had = new Map([...listing].map(([, mode, id, path]) => [path, { mode, id }]));
    const changes = given.filter(({ path, bytes }) => had.get(path)?.id !== (bytes ? blobIdOf(bytes) : undefined));
    // The user has committed it themselves.
    if (changes.length === 0 && given.length > 0) return;
    const data = (bytes: Uint8Array): Uint8Array[] => [Buffer.from(`data ${bytes.length}\n`), bytes, Buffer.from('\n')];
    const stream = [
      Buffer.from(`commit ${branch.output}committer ${AUTHOR.name} <${AUTHOR.email}> now\n`),
      ...data(Buffer.from(message)),
      Buffer.from(hasParent ? 'from HEAD^0\n' : ''),
      // A path of the store has no quote, backslash or line break.
      ...changes.flatMap(({ path, bytes }) => (bytes ? [] : Buffer.from(`D "${path}"\n`))),
      ...changes.flatMap(({ path, mode, bytes }) =>
        bytes ? [Buffer.from(`M ${had.get(path)?.mode ?? mode} inline "${path}"\n`), ...data(bytes)] : [],
      ),
      Buffer.from('done\n'),
    ];
    this.#run(['fast-import', '--quiet', '--done', '--date-format=now'], Buffer.concat(stream));
    this.#stageLatest();
  }

  #stageLatest(): void {
    const paths = this.#run([
      'diff-tree',
      '-r',
      '-z',
      '--root',
      '--no-commit-id',
      '--name-only',
      '--no-renames',
      'HEAD',
    ]);
    if (paths) this.#run(['reset', '--quiet', '--pathspec-from-file=-', '--pathspec-file-nul'], paths);
  }
}
