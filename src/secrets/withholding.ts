import { isBinary } from '../run/binary.ts';
import type { RunBundle } from '../run/bundle.ts';
import type { FileTree, ReadContent } from '../run/contents.ts';
import { hashOf } from '../run/hash.ts';
import type { RunEvent } from '../run/events.ts';
import { listed } from '../util/listed.ts';
import type { SecretFile } from './index.ts';
import { Mask } from './mask.ts';

const WITHHELD_FILE = '# This file held secrets, and was left out of this copy.\n';

/** Some of a run's secrets, and the ways to make a copy without them. */
export class Withholding {
  readonly mask: Mask;
  /** Where they are, in the user's words. Empty if there are none. */
  readonly places: string;
  readonly #whole: ReadonlySet<string>;

  /** With a `tag`, its mask can be reversed. */
  constructor(files: readonly (SecretFile & { path: string })[], typed: readonly string[] = [], tag?: string) {
    const lines = files.flatMap((file) => file.lines);
    this.mask = new Mask([...files.flatMap(({ values }) => values), ...typed], lines, tag);
    this.#whole = new Set(files.flatMap(({ isWhole, path }) => (isWhole ? path : [])));
    this.places = listed([...new Set(files.map(({ path }) => path)), ...(typed.length > 0 ? ['what you typed'] : [])]);
  }

  /** A file that is private as a whole becomes a line that says so. */
  fromFile(stored: string, isWhole = false): string {
    if (isWhole) return WITHHELD_FILE;
    return isBinary(stored) ? stored : this.mask.hideInFile(stored);
  }

  /** Its steps stay as they were, so it opens and replays. Tool results and replies quote files, and are masked too. */
  fromRun(run: RunBundle): RunBundle {
    if (!this.places) return run;
    const contents = new Map<string, string>();
    const copyOf = (path: string, hash: string): string => {
      const stored = run.contents.get(hash) ?? '';
      const copy = this.fromFile(stored, this.#whole.has(path));
      const copied = copy === stored ? hash : hashOf(copy);
      contents.set(copied, copy);
      return copied;
    };
    const events = run.events.map((event): RunEvent => {
      if (event.type !== 'changed') return this.mask.hideIn(event);
      return { ...event, files: event.files.map(({ path, hash }) => ({ path, hash: hash && copyOf(path, hash) })) };
    });
    return { title: this.mask.hide(run.title), events, contents };
  }

  /** Whether this content of a file has any of them. */
  isIn(stored: string): boolean {
    return this.fromFile(stored) !== stored;
  }

  fromTree(files: FileTree): FileTree {
    return new Map([...files].filter(([path]) => !this.#whole.has(path)));
  }

  fromContents(read: ReadContent): ReadContent {
    return async (hash) => this.fromFile(await read(hash));
  }
}
