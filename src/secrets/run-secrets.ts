// The secrets that a user has put into a run. What a model made up, such as a key for its tests, is none.
import type { ReadContent } from '../run/contents.ts';
import type { EventOf, RunEvent } from '../run/events.ts';
import { BUILDER } from '../run/settings.ts';
import { secretByContent } from './contents.ts';
import { secretIn, type SecretFile } from './index.ts';
import type { Mask } from './mask.ts';
import { Withholding } from './withholding.ts';

interface Found extends SecretFile {
  path: string;
  /** The user typed it, or asked for the file in spite of it. */
  isChosen: boolean;
}

function typedIn(event: RunEvent): string[] {
  if (event.type === 'started') return [event.spec];
  if (event.type === 'hinted' || event.type === 'requested') return [event.text];
  if (event.type === 'inquired') return [event.question];
  if (event.type === 'required') return event.requirements.flatMap(({ text, isUsers }) => (isUsers ? text : []));
  if (event.type === 'clarified') return event.answers;
  return event.type === 'planned' && event.by === 'user' ? event.instructions.map(({ text }) => text) : [];
}

const isBuild = ([first]: readonly RunEvent[]): boolean => first?.type === 'started' && first.settings.role === BUILDER;

/** Reads each event once, so it can follow a log as it grows. */
export class RunSecrets {
  readonly #files: Found[] = [];
  readonly #typed: string[] = [];
  readonly #hashes = new Map<string, string | null>();
  #seen = 0;

  constructor(private readonly read: ReadContent) {}

  static of(events: readonly RunEvent[], read: ReadContent): Promise<RunSecrets> {
    return new RunSecrets(read).catchUp(events);
  }

  async catchUp(events: readonly RunEvent[]): Promise<this> {
    for (let event; (event = events[this.#seen]); this.#seen++) {
      for (const text of typedIn(event)) this.#typed.push(...(secretByContent('', text)?.values ?? []));
      if (event.type !== 'changed') continue;
      const next = events[this.#seen + 1];
      if (next?.type === 'imported') await this.#readImport(event, next);
      else if (event.by === 'user') await this.#readEdit(event);
      // A task's files, a library, or a project that an older release gave to a judge. No import has looked at them.
      else if (event.by === 'given' && !isBuild(events)) await this.#readEdit(event);
      for (const { path, hash } of event.files) this.#hashes.set(path, hash);
    }
    return this;
  }

  /** A model needs what the user typed for it, and no secret of a file. */
  maskForProvider(tag: string): Mask {
    return new Withholding(this.#files, [], tag).mask;
  }

  /** The user's own copies, such as a zip or a backup, lack only what came in unasked. */
  get fromCopies(): Withholding {
    return new Withholding(this.#files.filter(({ isChosen }) => !isChosen));
  }

  get fromOthers(): Withholding {
    return new Withholding(this.#files, this.#typed);
  }

  async #readImport({ files }: EventOf<'changed'>, { withSecrets }: EventOf<'imported'>): Promise<void> {
    for (const { path, hash } of files) {
      if (hash === null || withSecrets?.includes(path) === false) continue;
      const secret = secretIn(path, await this.read(hash));
      if (secret) this.#files.push({ ...secret, path, isChosen: withSecrets !== undefined });
    }
  }

  async #readEdit({ files, by }: EventOf<'changed'>): Promise<void> {
    for (const { path, hash } of files) {
      const secret = hash === null ? null : secretIn(path, await this.read(hash));
      if (!secret) continue;
      const earlier = this.#hashes.get(path);
      const before = earlier ? await this.read(earlier) : '';
      const values = secret.values.filter((value) => !before.includes(value));
      const lines = secret.lines.filter((line) => !before.includes(line.join('')));
      if (values.length + lines.length > 0 || !earlier)
        this.#files.push({ ...secret, values, lines, path, isChosen: by === 'user' });
    }
  }
}
