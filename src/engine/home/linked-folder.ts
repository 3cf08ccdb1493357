// Keeps a run and a folder on the user's disk alike. Neither side's change is overwritten unasked.
import pLimit from 'p-limit';
import type { FileTree } from '../../run/contents.ts';
import type { CopyStore } from '../../run/copies.ts';
import { hashOf } from '../../run/hash.ts';
import { isUnderway } from '../../run/state.ts';
import type { Tabs } from '../../run/tabs.ts';
import {
  differences,
  isCopyOf,
  readFolder,
  type Reading,
  type Sides,
  type Stamps,
} from '../../sharing/folder-edits.ts';
import { mayWrite, readAt, removeAt, treeOfHandle, writeAt } from '../../sharing/handle-folder.ts';
import { messageOf } from '../../util/message-of.ts';
import { setOrDelete } from '../../util/set-or-delete.ts';
import type { Session } from '../session.ts';
import { exportsOf } from './exported.ts';
import { extrasOf } from './extras.ts';
import { takeEdits } from './take-edits.ts';
import { knownVersions, requireRelated, sidesOf, writtenByUser } from './versions.ts';

const WAIT = { tries: 300, ms: 100 };

export interface LinkView {
  name: string;
  /** The browser asks anew on each visit. */
  needsPermission: boolean;
  /** Changed on both sides. */
  clashes: string[];
  /** Files of the folder that cannot come in. `isTracked` if the run has an earlier version. */
  held: { path: string; reason: string; isTracked: boolean }[];
  trouble: string | null;
}

interface Parts {
  copies: CopyStore;
  tabs: Tabs;
  holdsKey: (text: string) => boolean;
}

type Base = Map<string, string>;

export class LinkedFolder {
  /** Null while no folder is linked. */
  view: LinkView | null = null;
  readonly #listeners = new Set<() => void>();
  readonly #inTurn = pLimit(1);
  readonly #mayUndo = new Set<string>();
  #stamps: Stamps = new Map();

  constructor(
    private readonly session: Session,
    private readonly parts: Parts,
  ) {}

  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** The folder has to be empty, or hold this project. Nothing in the run is deleted for being absent from it. */
  async link(folder: FileSystemDirectoryHandle): Promise<void> {
    const { journal } = this.session;
    await this.#inTurn(async () => {
      this.#stamps = new Map();
      const [exported] = await exportsOf(this.parts.copies, journal.id);
      const last = new Map(exported?.files ?? journal.state.origin?.files);
      const { files } = await readFolder(treeOfHandle(folder), await this.#sides(last));
      const known = knownVersions(files, journal.events);
      if (files.size > 0)
        requireRelated(folder.name, files, known, journal.state.files, 'Choose an empty folder, or a copy of it.');
      const base = new Map([...[...last].filter(([path]) => files.has(path)), ...known]);
      await this.#alone(() => this.parts.copies.put(journal.id, 'link', { folder, files: [...base] }));
    });
    await this.sync();
  }

  async unlink(): Promise<void> {
    await this.#inTurn(() => this.#alone(() => this.parts.copies.put(this.session.journal.id, 'link', null)));
    await this.sync();
  }

  /** Call it on a click. */
  async askPermission(): Promise<void> {
    const link = await this.parts.copies.get(this.session.journal.id, 'link');
    if (link) await mayWrite(link.folder, { asks: true });
    await this.sync();
  }

  /** Null stands for no file. */
  async versionsOf(path: string): Promise<{ here: string | null; there: string | null }> {
    const { id, state, read } = this.session.journal;
    const [link, hash] = [await this.parts.copies.get(id, 'link'), state.files.get(path)];
    return { here: hash === undefined ? null : await read(hash), there: link && (await readAt(link.folder, path)) };
  }

  /** Ends a clash in favour of one side. */
  resolve(path: string, keep: 'folder' | 'run'): Promise<void> {
    return this.sync({ path, keep });
  }

  /** What goes wrong is put in the view, so that a folder never stops a build. */
  sync(choice?: { path: string; keep: 'folder' | 'run' }): Promise<void> {
    const [{ copies }, { id }] = [this.parts, this.session.journal];
    const look = async (): Promise<LinkView | null> => {
      const link = await copies.get(id, 'link');
      if (!link) return null;
      const calm = { name: link.folder.name, needsPermission: false, clashes: [], held: [], trouble: null };
      if (this.session.view.driver === 'another-tab') return calm;
      if (!(await mayWrite(link.folder))) return { ...calm, needsPermission: true };
      const base = new Map(link.files);
      const outcome = await this.#exchange(link.folder, base, choice).catch((error: unknown) => ({
        trouble: messageOf(error),
      }));
      if (JSON.stringify([...base]) !== JSON.stringify(link.files))
        await copies.put(id, 'link', { ...link, files: [...base] });
      return { ...calm, ...outcome };
    };
    return this.#inTurn(async () => {
      if (await copies.get(id, 'link')) await this.#alone(async () => this.#show(await look()));
      else this.#show(null);
    }).catch((error: unknown) => this.#show(this.view && { ...this.view, trouble: messageOf(error) }));
  }

  /** Another tab may be looking at the same folder. */
  async #alone(work: () => Promise<void>): Promise<void> {
    for (let tries = 0; !(await this.parts.tabs.exclusively(`${this.session.journal.id}/folder`, work)); tries++) {
      if (tries === WAIT.tries) throw new Error('Another tab is busy with it.');
      await new Promise((resolve) => setTimeout(resolve, WAIT.ms));
    }
  }

  async #sides(base: FileTree): Promise<Sides & { isExtra: (path: string) => boolean }> {
    const sides = await sidesOf(this.session.journal, base, this.parts.holdsKey);
    const { state, kind, read } = this.session.journal;
    const extras = await extrasOf(state, kind, read, sides.withheld);
    const texts = new Map(extras.map(([, text]) => [hashOf(text), text]));
    const ours = new Map([...state.files, ...extras.map(([path, text]) => [path, hashOf(text)] as const)]);
    return {
      ...sides,
      ours,
      read: async (hash) => texts.get(hash) ?? read(hash),
      isExtra: (path) => ours.has(path) && !state.files.has(path),
    };
  }

  /** Moves `base` on as far as the two sides come to agree, even if it then throws. */
  async #exchange(
    folder: FileSystemDirectoryHandle,
    base: Base,
    choice?: { path: string; keep: string },
  ): Promise<Partial<LinkView>> {
    const { journal } = this.session;
    await journal.catchUp();
    const isAtRest = !isUnderway(journal.state);
    const sides = await this.#sides(base);
    const { ours, isExtra } = sides;
    const reading = await readFolder(treeOfHandle(folder), sides, { stamps: this.#stamps });
    const { files, held } = reading;
    if (base.size > 1 && ![...base.keys()].some((path) => files.has(path)))
      throw new Error(`${folder.name} no longer holds the project. Put it back, or link another folder.`);
    if (choice) setOrDelete(base, choice.path, (choice.keep === 'folder' ? ours : files).get(choice.path));
    for (const path of new Set([...base.keys(), ...ours.keys()]))
      if (files.get(path) === ours.get(path)) setOrDelete(base, path, ours.get(path));

    const found = differences(files, sides);
    const mayComeIn = (path: string): boolean => !isExtra(path) && !held.has(path);
    await this.#takeIn(found.theirs.filter(mayComeIn), reading, ours, base);
    if (choice?.keep === 'run') this.#mayUndo.add(choice.path);
    // A rollback takes back the user's edits in the run, but not unasked on their disk.
    const byUser = found.ours.length > 0 ? writtenByUser(journal.events) : null;
    const isUndone = (path: string): boolean =>
      base.has(path) && byUser?.get(path) === base.get(path) && !this.#mayUndo.has(path);
    const [undone, outgoing] = [found.ours.filter(isUndone), found.ours.filter((path) => !isUndone(path))];
    // Removals come first, since a new file may take the place of a folder.
    for (const path of isAtRest ? outgoing.sort((a, b) => Number(ours.has(a)) - Number(ours.has(b))) : [])
      await this.#writeOut(folder, path, sides, base);
    return {
      clashes: [...found.clashes.filter(mayComeIn), ...undone],
      held: [...held].sort().map(([path, reason]) => ({ path, reason, isTracked: ours.has(path) })),
    };
  }

  async #takeIn(paths: string[], { files, contents }: Reading, ours: FileTree, base: Base): Promise<void> {
    if (paths.length === 0) return;
    const { session } = this;
    const edits = paths.map((path) => ({ path, hash: files.get(path) ?? null, seen: ours.get(path) ?? null }));
    const steering = takeEdits(edits, contents);
    // The run waits for this, and other steering may be waiting for the run.
    await (session.view.driver === 'this-tab' ? session.journal.commit(steering.prepare) : session.steer(steering));
    for (const path of paths)
      if (session.journal.state.files.get(path) === files.get(path)) setOrDelete(base, path, files.get(path));
  }

  /** It looks once more, since the user may have saved the file a moment ago. */
  async #writeOut(folder: FileSystemDirectoryHandle, path: string, sides: Sides, base: Base): Promise<void> {
    const { ours, read } = sides;
    const [was, now, there] = [base.get(path), ours.get(path), await readAt(folder, path)];
    const isAsKnown =
      there === null || was === undefined
        ? there === null && was === undefined
        : hashOf(there) === was || isCopyOf(await read(was).catch(() => ''), there, sides);
    if (!isAsKnown) return;
    await (now === undefined ? removeAt(folder, path) : writeAt(folder, path, await read(now)));
    this.#stamps.delete(path);
    this.#mayUndo.delete(path);
    setOrDelete(base, path, now);
  }

  #show(view: LinkView | null): void {
    if (JSON.stringify(view) === JSON.stringify(this.view)) return;
    this.view = view;
    for (const listener of this.#listeners) listener();
  }
}
