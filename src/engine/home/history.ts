// A run as a line of commits. It only grows: a rollback is one more commit.
import type { Kind } from '../../kinds/kind.ts';
import { changedPaths, type FileTree, type ReadContent } from '../../run/contents.ts';
import type { RunEvent } from '../../run/events.ts';
import { apply, fold } from '../../run/fold.ts';
import { hashOf } from '../../run/hash.ts';
import { currentInstruction, isUnderway, numberOf, type RunState } from '../../run/state.ts';
import type { Withholding } from '../../secrets/withholding.ts';
import type { Revision, Revisions } from '../../sharing/git/revision.ts';
import { listed } from '../../util/listed.ts';
import type { Journal } from '../journal.ts';
import { extrasOf } from './extras.ts';

const MAX_SUBJECT = 72;

/** A point of the log that is worth a commit. */
export interface Milestone {
  position: number;
  message: string;
  state: RunState;
}

function messageOf(text: string, more = ''): string {
  const [whole, summary] = [text, more].map((each) => each.replaceAll(/[^\P{Cc}\n\t]/gu, ' ').trim()) as [
    string,
    string,
  ];
  const sentence = /^.*?(?=[.:]\s|\.?$)/m.exec(whole)?.[0] ?? '';
  const words = Array.from(sentence);
  const subject =
    words.length > MAX_SUBJECT
      ? `${words
          .slice(0, MAX_SUBJECT - 1)
          .join('')
          .replace(/ \S*$/, '')}…`
      : sentence;
  return [subject || 'Go on', whole.replace(/\.$/, '') === subject ? '' : whole, summary].filter(Boolean).join('\n\n');
}

/** Reads each event once, so it can follow a log as it grows. */
export class Milestones {
  readonly #found: Milestone[] = [];
  #state: RunState | null = null;
  #length = 0;

  /** Those that no later event can change. */
  settled(events: readonly RunEvent[]): readonly Milestone[] {
    this.#state ??= this.#begin(events);
    for (let event; (event = events[this.#length]);) {
      const before: RunState = this.#state;
      const instruction = currentInstruction(before);
      if (['opened', 'requested', 'skipped', 'rolledBack'].includes(event.type) && !isUnderway(before))
        this.#addIfChanged(before, this.#describeRest(before));
      [this.#state, this.#length] = [apply(before, event), this.#length + 1];
      if (event.type === 'completed') this.#add(this.#state, messageOf(instruction?.text ?? '', event.summary));
      else if (event.type === 'skipped')
        this.#addIfChanged(this.#state, messageOf(`Unfinished – ${instruction?.text ?? ''}`));
      else if (event.type === 'rolledBack')
        this.#addIfChanged(this.#state, `Roll back to before step ${numberOf(before, event.instruction)}`);
    }
    return this.#found;
  }

  /** With one more for what has changed since the last of those. */
  all(events: readonly RunEvent[]): readonly Milestone[] {
    const [settled, state] = [this.settled(events), this.#state];
    if (!state || this.#changes(state).length === 0) return settled;
    return [...settled, { position: this.#length, message: this.#describeRest(state), state }];
  }

  #begin(events: readonly RunEvent[]): RunState {
    const isGiven = (event: RunEvent): boolean =>
      ['started', 'imported'].includes(event.type) || (event.type === 'changed' && event.by === 'given');
    const others = events.findIndex((event) => !isGiven(event));
    // A link without its history has the files, and then what stands for the rest.
    this.#length =
      events.slice(0, 5).findIndex(({ type }) => type === 'condensed') + 1 || (others < 0 ? events.length : others);
    const state = fold(events.slice(0, this.#length));
    const isLink = events[this.#length - 1]?.type === 'condensed';
    this.#add(
      state,
      isLink ? 'Add the project as it was shared' : state.origin ? 'Import the project' : 'Start the project',
    );
    return state;
  }

  #describeRest(state: RunState): string {
    const text = isUnderway(state) ? `Unfinished – ${currentInstruction(state)?.text ?? ''}` : null;
    return messageOf(text ?? `Edit ${listed(this.#changes(state))} by hand`);
  }

  #changes({ files }: RunState): string[] {
    const last = this.#found.at(-1)?.state.files;
    return last === files ? [] : changedPaths(last ?? new Map(), files);
  }

  #add(state: RunState, message: string): void {
    this.#found.push({ position: this.#length, message, state });
  }

  #addIfChanged(state: RunState, message: string): void {
    if (this.#changes(state).length > 0) this.#add(state, message);
  }
}

/** History is made to be pushed and is hard to purge, so `withheld` should be all that others may not see. */
export async function revisionsOf(
  milestones: readonly Milestone[],
  { kind, read: readStored }: { kind: Kind; read: ReadContent },
  withheld: Withholding,
): Promise<Revisions> {
  const [extras, revisions] = [new Map<string, string>(), [] as Revision[]];
  let files: FileTree = new Map();
  for (const [at, { position, message, state }] of milestones.entries()) {
    const last = milestones[at - 1]?.state;
    // A step that changed nothing costs nothing, however large the project.
    if (
      last?.files !== state.files ||
      last.followUps !== state.followUps ||
      last.requirements !== state.requirements ||
      last.clarifications !== state.clarifications
    ) {
      const added = await extrasOf(state, kind, readStored, withheld);
      for (const [, text] of added) extras.set(hashOf(text), text);
      files = new Map([
        ...withheld.fromTree(state.files),
        ...added.map(([path, text]) => [path, hashOf(text)] as const),
      ]);
    }
    revisions.push({ position, message: withheld.mask.hide(message), files });
  }
  const readOwn = withheld.fromContents(readStored);
  const read: ReadContent = async (hash) => extras.get(hash) ?? readOwn(hash);
  return { revisions, read, executable: milestones[0]?.state.origin?.executable ?? [] };
}

/** Of the first `length` events. */
export async function historyOf(journal: Journal, length = journal.events.length): Promise<Revisions> {
  const milestones = new Milestones().all(journal.events.slice(0, length));
  return revisionsOf(milestones, journal, (await journal.secrets()).fromOthers);
}
