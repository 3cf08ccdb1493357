// What the user can do to a run. Each is a commit like any other, so it is replayed, shared and resumed for free.
import { kindNamed } from '../kinds/index.ts';
import { isTestFile } from '../machine/layout.ts';
import { whyNotCreatable } from '../machine/tools/write-rules.ts';
import { SPEC_PATH } from '../machine/spec-file.ts';
import { fileOf } from '../run/check.ts';
import { changedPaths } from '../run/contents.ts';
import { MAX_QUESTION_LENGTH, openQuestions } from '../run/dialogue.ts';
import { hashOf } from '../run/hash.ts';
import type { Commit, EventOf, RunEvent } from '../run/events.ts';
import type { Evaluation } from '../run/evaluation.ts';
import { keyOf, labelsOf, type Finding, withPlace } from '../run/findings.ts';
import { MAX_FILE_LENGTH } from '../run/paths.ts';
import type { RunSettings } from '../run/settings.ts';
import { cleanSpec } from '../run/spec.ts';
import { withIds, type InstructionDraft, type PlannedInstruction } from '../run/program.ts';
import { currentInstruction, programIsFinished, type RunState } from '../run/state.ts';
import { listed } from '../util/listed.ts';

const MAX_HINT_LENGTH = 4000;
const MAX_MENDED = 20;
const MOVED_ON = 'The run has moved on since then, so nothing was changed.';

export interface Steering {
  /** Throws a message for the user when it does not apply to the run as it now is. */
  prepare: (state: RunState) => Commit | null;
  /** Whether it makes the step under way pointless, so that this step is dropped first. Most never do. */
  interrupts?: (state: RunState) => boolean;
}

const aside = (event: RunEvent): Steering => ({ prepare: () => ({ events: [event] }) });

function interrupting(event: RunEvent, applies: (state: RunState) => boolean): Steering {
  return {
    interrupts: applies,
    prepare(state) {
      if (!applies(state)) throw new Error(MOVED_ON);
      return { events: [event] };
    },
  };
}

function planned(drafts: readonly InstructionDraft[], state: RunState): Commit {
  return { events: [{ type: 'planned', instructions: withIds(drafts, state), by: 'user' }] };
}

export function hintEvent(text: string): RunEvent {
  if (text.length > MAX_HINT_LENGTH) throw new Error(`A hint has at most ${MAX_HINT_LENGTH} characters.`);
  return { type: 'hinted', text: text.trim() };
}

export function hint(text: string): Steering {
  return aside(hintEvent(text));
}

/** Gives up on a question whose answer was cut short. Its estimated cost stands. */
export function dropQuestion({ question, pending }: EventOf<'inquired'>): Steering {
  return {
    prepare: () =>
      pending ? { events: [{ type: 'inquired', question, answer: '', totals: pending, replaces: pending }] } : null,
  };
}

/** What a test must do depends on its lock, so a check that was judged without it is made again. */
export function lock(path: string, locked: boolean): Steering {
  return {
    prepare(state) {
      if (state.locked.has(path) === locked) return null;
      const hasResults = state.check?.tests.some(({ id }) => fileOf(id) === path) ?? false;
      const matters =
        state.isChecked && state.checkIsCurrent && (hasResults || isTestFile(path, kindNamed(state.settings.kind)));
      return { events: [{ type: 'locked', path, locked }, ...(matters ? [{ type: 'outdated' } as const] : [])] };
    },
  };
}

export function checkAgain(): Steering {
  return { prepare: (state) => (state.checkIsCurrent ? { events: [{ type: 'outdated' }] } : null) };
}

/** The file was changed by someone else after the user began to edit it. */
export class FileMovedOn extends Error {}

/** The user's edits. A file that is gone is unlocked, since it has no place on screen from which to do that. */
export function editEvents(files: EventOf<'changed'>['files'], { locked }: RunState): RunEvent[] {
  const gone = files.filter(({ path, hash }) => hash === null && locked.has(path));
  return [
    ...gone.map(({ path }): RunEvent => ({ type: 'locked', path, locked: false })),
    { type: 'changed', files, by: 'user' },
  ];
}

/** Null content deletes the file. `base` is the hash of the version that the user began from, where that matters. */
export function saveFile(path: string, text: string | null, base?: string | null): Steering {
  return {
    prepare(state) {
      const { files } = state;
      const content = text?.toWellFormed() ?? null;
      const hash = content === null ? null : hashOf(content);
      if ((files.get(path) ?? null) === hash) return null;
      if (base !== undefined && base !== (files.get(path) ?? null)) throw new FileMovedOn();
      const problem =
        path === SPEC_PATH ? 'the name is reserved' : files.has(path) ? null : whyNotCreatable(path, files, state);
      if (problem) throw new Error(`${path} cannot be created: ${problem}.`);
      if ((content?.length ?? 0) > MAX_FILE_LENGTH)
        throw new Error(`A file holds at most ${MAX_FILE_LENGTH} characters.`);
      const contents = new Map(hash === null || content === null ? [] : [[hash, content]]);
      return { events: editEvents([{ path, hash }], state), contents };
    },
  };
}

const modelsOf = ({ model, acceptance }: RunSettings): unknown => [model, acceptance?.model];

export function configure(settings: RunSettings, before: RunSettings): Steering {
  const changesModel = JSON.stringify(modelsOf(settings)) !== JSON.stringify(modelsOf(before));
  return { ...aside({ type: 'configured', settings }), interrupts: () => changesModel };
}

/** The plan was being edited while the run went past what was changed. */
export class PlanMovedOn extends Error {}

type Edited = readonly Exclude<InstructionDraft, string>[];

/** The instructions still to do after an edit, or null if the edit no longer applies. */
function afterEdit(
  edited: Edited,
  seen: readonly PlannedInstruction[],
  { phase, program, current }: RunState,
): Edited | null {
  const finished = new Set<number | undefined>(program.slice(0, current).map(({ id }) => id));
  const isKept = ({ id, text }: PlannedInstruction): boolean =>
    edited.some((each) => each.id === id && each.text.trim() === text.trim());
  if (phase === 'planning' || !seen.filter(({ id }) => finished.has(id)).every(isKept)) return null;
  const unseen = program.slice(current).filter(({ id }) => !seen.some((each) => each.id === id));
  const firstUnseen = unseen[0] ? program.indexOf(unseen[0]) : program.length;
  // After a rollback there are instructions before those that were seen.
  if (seen.some(({ id }) => program.findIndex((each) => each.id === id) > firstUnseen)) return null;
  return [...edited.filter(({ id }) => !finished.has(id)), ...unseen];
}

/**
 * `edited` takes the place of `seen`, the unfinished instructions as the user saw them. The run may have gone on since:
 * those that it has finished drop out, and those that it has added stay.
 */
export function replan(edited: Edited, seen: readonly PlannedInstruction[]): Steering {
  return {
    interrupts(state) {
      const remaining = afterEdit(edited, seen, state);
      return remaining !== null && remaining[0]?.text !== currentInstruction(state)?.text;
    },
    prepare(state) {
      const remaining = afterEdit(edited, seen, state);
      if (!remaining) throw new PlanMovedOn(MOVED_ON);
      return planned(remaining, state);
    },
  };
}

/** Approves the plan as it stands. */
export const approvePlan = (): Steering => replan([], []);

export function skip(id: number): Steering {
  const { prepare, interrupts } = interrupting(
    { type: 'skipped', by: 'user' },
    (state) => currentInstruction(state)?.id === id,
  );
  // A second click asks for what is already so.
  const isSkipped = ({ program }: RunState): boolean =>
    program.some((each) => each.id === id && each.outcome === 'skipped');
  return { interrupts, prepare: (state) => (isSkipped(state) ? null : prepare(state)) };
}

export function rollBack(id: number): Steering {
  return {
    interrupts: () => true,
    prepare({ program, phase }) {
      if (!program.some((each) => each.id === id && each.before)) throw new Error(MOVED_ON);
      return { events: [{ type: 'rolledBack', instruction: id, ...(phase === 'planning' && { plansAfter: true }) }] };
    },
  };
}

/** After those that are still to do. One that is among them already is not added again. */
export function addInstructions(more: readonly InstructionDraft[]): Steering {
  return {
    prepare(state) {
      if (state.phase === 'planning') throw new Error('The model is still planning. Add these once it has a plan.');
      const remaining = state.program.slice(state.current);
      const textOf = (draft: InstructionDraft): string => (typeof draft === 'string' ? draft : draft.text);
      const fresh = more.filter((draft) => !remaining.some(({ text }) => text === textOf(draft)));
      return fresh.length > 0 ? planned([...remaining, ...fresh], state) : null;
    },
  };
}

/** An instruction to mend these findings. */
export function mend(findings: readonly Finding[]): Steering {
  const lines = findings.slice(0, MAX_MENDED).map((finding) => `- ${withPlace(finding).replaceAll('\n', '\n  ')}`);
  const more = findings.length > MAX_MENDED ? [`There are ${findings.length - MAX_MENDED} more like these.`] : [];
  const ofTests = ' A test that was removed, skipped or changed must again assert what it did.';
  const rule = `Fix the cause in the code.${findings.some(({ unit }) => unit === 'test') ? ofTests : ''}`;
  const text = [`Mend: ${listed(labelsOf(findings))}.`, ...lines, ...more, rule].join('\n');
  return addInstructions([{ text, mends: findings.map(keyOf) }]);
}

/** Keeps what was found about the run as it stood, unless it has moved on since. */
export function keepEvaluation(found: Evaluation, of: RunState): Steering {
  return {
    prepare({ files, followUps, requirements: listed, retired }) {
      if (changedPaths(files, of.files).length > 0 || followUps.length !== of.followUps.length) return null;
      // A run that was stored without a list takes the judge's.
      const judged = listed.length + retired.length === 0 ? (found.features?.requirements ?? []) : [];
      const requirements = judged.map(({ text }, index) => ({ id: index + 1, text }));
      const listing: RunEvent[] = judged.length > 0 ? [{ type: 'required', requirements, by: 'spec' }] : [];
      return { events: [...listing, { type: 'evaluated', ...found }] };
    },
  };
}

export function followUp(text: string): Steering {
  return interrupting({ type: 'requested', text: cleanSpec(text) }, programIsFinished);
}

/** `asked` are the questions as the user saw them. */
export function answerQuestions(asked: readonly string[], given: readonly string[]): Steering {
  if (given.some(({ length }) => length > MAX_QUESTION_LENGTH))
    throw new Error(`An answer has at most ${MAX_QUESTION_LENGTH} characters.`);
  const answers = asked.map((_, at) => given[at]?.trim().toWellFormed() ?? '');
  return interrupting(
    { type: 'clarified', answers },
    (state) => JSON.stringify(openQuestions(state)) === JSON.stringify(asked),
  );
}
