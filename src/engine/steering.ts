// What the user can do to a run. Each is a commit like any other, so it is replayed, shared and resumed for free.
import { whyNotCreatable } from '../machine/guards/write-guard.ts';
import { SPEC_PATH } from '../machine/spec-file.ts';
import { changedPaths, hashOf } from '../run/contents.ts';
import type { Commit, RunEvent } from '../run/events.ts';
import type { Evaluation } from '../run/evaluation.ts';
import { MAX_FILE_LENGTH } from '../run/paths.ts';
import type { RunSettings } from '../run/settings.ts';
import { cleanSpec } from '../run/spec.ts';
import { programIsFinished, type RunState } from '../run/state.ts';

const MAX_HINT_LENGTH = 4000;

export interface Steering {
  /** Throws a message for the user when it does not apply to the run as it now is. */
  prepare: (state: RunState) => Commit | null;
  /** It makes the step under way pointless, so that step is dropped first. */
  interrupts: boolean;
}

const aside = (event: RunEvent): Steering => ({ prepare: () => ({ events: [event] }), interrupts: false });

function interrupting(event: RunEvent, applies: (state: RunState) => boolean): Steering {
  return {
    interrupts: true,
    prepare(state) {
      if (!applies(state)) throw new Error('The run has moved on since then, so nothing was changed.');
      return { events: [event] };
    },
  };
}

export function hintEvent(text: string): RunEvent {
  if (text.length > MAX_HINT_LENGTH) throw new Error(`A hint has at most ${MAX_HINT_LENGTH} characters.`);
  return { type: 'hinted', text: text.trim() };
}

export function hint(text: string): Steering {
  return aside(hintEvent(text));
}

export function lock(path: string, locked: boolean): Steering {
  return aside({ type: 'locked', path, locked });
}

/** Null content deletes the file. */
export function saveFile(path: string, text: string | null): Steering {
  return {
    interrupts: false,
    prepare({ files }) {
      const content = text?.toWellFormed() ?? null;
      const hash = content === null ? null : hashOf(content);
      if ((files.get(path) ?? null) === hash) return null;
      const problem =
        path === SPEC_PATH ? 'the name is reserved' : files.has(path) ? null : whyNotCreatable(path, files);
      if (problem) throw new Error(`${path} cannot be created: ${problem}.`);
      if ((content?.length ?? 0) > MAX_FILE_LENGTH)
        throw new Error(`A file holds at most ${MAX_FILE_LENGTH} characters.`);
      const contents = new Map(hash === null || content === null ? [] : [[hash, content]]);
      return { events: [{ type: 'changed', files: [{ path, hash }], by: 'user' }], contents };
    },
  };
}

export function configure(settings: RunSettings, before: RunSettings): Steering {
  const changesModel = JSON.stringify(settings.model) !== JSON.stringify(before.model);
  return { ...aside({ type: 'configured', settings }), interrupts: changesModel };
}

/** `from` is the first unfinished instruction as the user saw it. */
export function replan(instructions: string[], from: number): Steering {
  return interrupting({ type: 'planned', instructions, by: 'user' }, (state) => state.current === from);
}

export function skip(instruction: number): Steering {
  return interrupting({ type: 'skipped' }, (state) => state.phase === 'executing' && state.current === instruction);
}

export function rollBack(instruction: number): Steering {
  return interrupting({ type: 'rolledBack', instruction }, (state) => Boolean(state.program[instruction]?.before));
}

/** After those that are still to do. */
export function addInstructions(more: string[]): Steering {
  return {
    interrupts: false,
    prepare({ phase, program, current }) {
      if (phase === 'planning') throw new Error('The model is still planning. Add these once it has a plan.');
      const instructions = [...program.slice(current).map(({ text }) => text), ...more];
      return { events: [{ type: 'planned', instructions, by: 'user' }] };
    },
  };
}

/** Keeps what was found about the run as it stood, unless it has moved on since. */
export function keepEvaluation(found: Evaluation, of: RunState): Steering {
  return {
    interrupts: false,
    prepare: ({ files, followUps }) =>
      changedPaths(files, of.files).length === 0 && followUps.length === of.followUps.length
        ? { events: [{ type: 'evaluated', ...found }] }
        : null,
  };
}

export function followUp(text: string): Steering {
  return interrupting({ type: 'requested', text: cleanSpec(text) }, programIsFinished);
}
