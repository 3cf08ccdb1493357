import { decide, type Action } from '../machine/decide.ts';
import type { Environment } from '../machine/environment.ts';
import { perform } from '../machine/perform.ts';
import type { Commit } from '../run/events.ts';
import { messageOf } from '../util/message-of.ts';
import { isUnderway, type RunState } from '../run/state.ts';
import { StorageFull } from '../run/store.ts';
import type { Journal } from './journal.ts';

export interface DriveHooks {
  /** Called before each step. Returning false pauses the run there. */
  beforeStep?: (action: Action) => boolean;
  /** Awaited before each step that is no part of an instruction or of planning. It may commit. */
  atRest?: () => Promise<void>;
}

/** The user may commit while a step is under way. This says whether the step's result still applies. */
function stillApplies(action: Action, commit: Commit | null, then: RunState, now: RunState): boolean {
  // A review is paid for, and names the text that it is about.
  if (commit?.events[0]?.type === 'reviewed') return true;
  if (action.type === 'ask') return now.context === then.context;
  if (action.type === 'settle') return now.inFlight === then.inFlight;
  // The gates look at the program and the locks too.
  if (commit?.events[0]?.type === 'checked' && (now.program !== then.program || now.locked !== then.locked))
    return false;
  if (action.type === 'prove') return now.files === then.files && now.claims === then.claims;
  if (action.type === 'check') return now.files === then.files;
  return now === then;
}

/** The step whose commit the store refused. Resuming stores it, so that a reply is not paid for twice. */
const unsaved = new WeakMap<Journal, (now: RunState) => Commit | null>();

async function save(journal: Journal, prepare: (now: RunState) => Commit | null): Promise<void> {
  unsaved.set(journal, prepare);
  await journal.commit(prepare);
  unsaved.delete(journal);
}

/** Decide, perform, commit, apply, until the run stops. Start, resume and fork are all this loop. */
export async function drive(
  journal: Journal,
  given: Omit<Environment, 'record'>,
  hooks: DriveHooks = {},
): Promise<void> {
  const environment: Environment = { ...given, record: (event) => journal.commit(() => ({ events: [event] })) };
  await save(journal, unsaved.get(journal) ?? (() => null));
  await journal.commit((state) => (state.halt ? { events: [{ type: 'resumed' }] } : null));
  while (!environment.signal.aborted) {
    if (!isUnderway(journal.state) && !journal.state.context) await hooks.atRest?.();
    const { state } = journal;
    const action = decide(state, journal.kind);
    if (action.type === 'stop' || hooks.beforeStep?.(action) === false) return;
    const commit = await perform(action, state, journal.kind, environment).catch((error: unknown): Commit | null => {
      if (environment.signal.aborted) return null;
      if (error instanceof StorageFull) throw error;
      const message = messageOf(error);
      return { events: [{ type: 'halted', reason: 'error', message }] };
    });
    await save(journal, (now) => (stillApplies(action, commit, state, now) ? commit : null));
  }
}
