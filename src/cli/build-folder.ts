// Follows a build step by step: first in its log, then in the output folder, and then in git.
import { chmodSync, copyFileSync, existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Progress, ReportedCommit } from '../engine/commands/api.ts';
import { fromStored, toStored } from '../run/binary.ts';
import type { FileTree } from '../run/contents.ts';
import { hashOf } from '../run/hash.ts';
import { bytesOf } from '../sharing/git/revision.ts';
import { messageOf } from '../util/message-of.ts';
import { plainTextOf } from '../util/text-of.ts';
import { GitFolder } from './git-folder.ts';
import { copyInto, placeFor, removeFrom } from './mirror.ts';
import { plainLine } from './output.ts';
import type { SavedBuild, SavedLog } from './saved-build.ts';
import { writeWhole } from './write-file.ts';

export function warnUnsaved(error: unknown): void {
  console.error(plainLine(`warning: ${messageOf(error)} The build goes on, and cannot be resumed from here.`));
}

export class BuildFolder {
  /** The run's files, as they were last written or found there. */
  readonly #known: Map<string, string>;
  readonly #extras: Set<string>;
  #git: GitFolder | undefined;

  constructor(
    private readonly root: string,
    private saved: SavedBuild | null,
    private readonly source: string,
    earlier: { known: FileTree; extras: SavedLog['extras'] } = { known: new Map(), extras: [] },
  ) {
    this.#known = new Map(earlier.known);
    this.#extras = new Set(earlier.extras.map((each) => each.join()));
  }

  get isSaved(): boolean {
    return this.saved !== null;
  }

  get git(): GitFolder {
    mkdirSync(this.root, { recursive: true });
    return (this.#git ??= new GitFolder(this.root));
  }

  readonly follow = ({ logged, files, extras, commits }: Progress): void => {
    if (logged) this.#save((saved) => saved.append(logged, this.source));
    mkdirSync(this.root, { recursive: true });
    for (const [path, hash] of logged?.imported ?? []) {
      copyInto(this.root, this.source, path);
      this.#known.set(path, hash);
    }
    // Removals come first, since a new file may take the place of a folder.
    for (const [path, stored] of files.toSorted(([, a], [, b]) => Number(a !== null) - Number(b !== null)))
      this.write(path, stored);
    if (logged?.events.some(({ type }) => type === 'changed') || files.length > 0)
      this.#save((saved) => saved.mark({ written: true }));
    for (const [path, text] of extras) this.#writeExtra(path, text);
    for (const commit of commits) this.#commit(commit);
  };

  /** Null removes the file. */
  write(path: string, stored: string | null, isExecutable = false): void {
    const target = placeFor(this.root, path);
    const there = this.#storedAt(path);
    if (there !== null && there !== stored && !this.#isOurs(path, there)) this.#keep(path);
    if (stored === null) removeFrom(this.root, path);
    else if (there !== stored)
      writeWhole(target, (draft) => {
        writeFileSync(draft, fromStored(stored));
        if (isExecutable) chmodSync(draft, 0o755);
      });
    this.#known.set(path, stored === null ? '' : hashOf(stored));
  }

  #storedAt(path: string): string | null {
    const target = join(this.root, path);
    return existsSync(target) && statSync(target).isFile() ? toStored(readFileSync(target)) : null;
  }

  #isOurs(path: string, there: string): boolean {
    return [there, plainTextOf(there)]
      .map(hashOf)
      .some((hash) => this.#known.get(path) === hash || this.#extras.has([path, hash].join()));
  }

  /** The user has written a file that the build is about to. It may hold a secret, so the copy lies outside the project. */
  #keep(path: string): void {
    if (!this.saved)
      throw new Error(`${join(this.root, path)} was changed while the build ran, so it is not overwritten.`);
    const copy = join(this.saved.folder, 'kept', String(Date.now()), path);
    mkdirSync(dirname(copy), { recursive: true });
    copyFileSync(join(this.root, path), copy);
    console.error(plainLine(`warning: ${path} was changed both by you and by the build. Yours is kept as ${copy}`));
  }

  /** One that the user has changed is theirs, and is neither written nor committed. */
  #isUsersExtra(path: string): boolean {
    const there = this.#storedAt(path);
    return there !== null && !this.#extras.has([path, hashOf(there)].join());
  }

  #writeExtra(path: string, text: string | null): void {
    const there = this.#storedAt(path);
    if (there === text || this.#isUsersExtra(path)) return;
    if (text !== null) {
      this.#extras.add([path, hashOf(text)].join());
      this.#save((saved) => saved.mark({ extras: [[path, hashOf(text)]] }));
    }
    this.write(path, text);
  }

  #commit({ position, message, changes }: ReportedCommit): void {
    const { saved } = this;
    if (!saved) throw new Error('--git needs the build’s log, which could not be written.');
    this.git.commit(
      message,
      changes
        .filter(({ path, isExtra }) => !isExtra || !this.#isUsersExtra(path))
        .map(({ path, mode, hash, text }) => ({
          path,
          mode,
          bytes: hash === null ? null : text === undefined ? readFileSync(saved.contentPath(hash)) : bytesOf(text),
        })),
    );
    saved.mark({ committed: position });
  }

  /** A log must not go on after a gap. */
  #save(write: (saved: SavedBuild) => void): void {
    try {
      if (this.saved) write(this.saved);
    } catch (error) {
      this.saved = null;
      warnUnsaved(error);
    }
  }
}
