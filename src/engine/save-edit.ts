// Saves what the user typed, when the model may have written to the same file meanwhile.
import { diff3Merge } from 'node-diff3';
import { asEditable } from '../run/binary.ts';
import { programIsFinished } from '../run/state.ts';
import type { Session } from './session.ts';
import { FileMovedOn, hint, saveFile } from './steering.ts';

export interface Merged {
  text: string;
  /** Both changed the same lines, and the user's were kept. */
  hasClash: boolean;
}

export function mergeEdits(base: string, mine: string, theirs: string): Merged {
  const [start, user, model] = [base, mine, theirs].map((text) => text.split(/(?<=\n)/)) as [
    string[],
    string[],
    string[],
  ];
  const regions = diff3Merge(user, start, model);
  const text = regions.flatMap(({ ok, conflict }) => ok ?? conflict.a).join('');
  return { text, hasClash: regions.some(({ conflict }) => conflict !== undefined) };
}

/** `base` is the text that the user began from. Resolves to what the file now holds. */
export async function saveEdit(session: Session, path: string, text: string, base: string): Promise<Merged> {
  for (;;) {
    const hash = session.journal.state.files.get(path) ?? null;
    const current = hash === null ? null : asEditable(path, await session.journal.read(hash));
    const merged =
      current === null || current === base ? { text, hasClash: current === null } : mergeEdits(base, text, current);
    try {
      await session.steer(saveFile(path, merged.text, hash));
    } catch (error) {
      if (error instanceof FileMovedOn) continue;
      throw error;
    }
    const words = `${path} was being edited by hand when the model changed it. Where the two clashed the hand edit was kept, so view it to see what is missing.`;
    if (merged.hasClash && !programIsFinished(session.journal.state)) await session.steer(hint(words));
    return merged;
  }
}
