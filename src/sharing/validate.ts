// The check of every run that comes from outside. Nothing is stored or shown until the whole run has passed.
import type { RunBundle } from '../run/bundle.ts';
import type { Contents } from '../run/contents.ts';
import type { RunEvent } from '../run/events.ts';
import { apply, fold } from '../run/fold.ts';
import { readLog } from '../run/format.ts';
import { parseJson } from '../util/json.ts';
import { MAX_FILE_LENGTH, MAX_FILES } from '../run/paths.ts';
import type { RunState } from '../run/state.ts';
import { hashesIn } from '../run/steps.ts';
import { MAX_EVENTS } from './limits.ts';

const MAX_TITLE_LENGTH = 120;
/** About two seconds of folding. A real run of 50,000 events needs a tenth of it. */
const MAX_WORK = 1e9;
/** Copying an entry of a map or a set costs this many times an entry of an array. */
const MAP_COST = 40;

/** The activity says how the requirements stand after each examination and proof. */
const standingsWork = ({ requirements, claims, check, findings, evaluation }: RunState): number =>
  claims.reduce((sum, { tests }) => sum + 1 + tests.length, requirements.length + findings.length) +
  (check?.tests.length ?? 0) +
  (evaluation.features?.requirements.length ?? 0);

/** Roughly how many entries applying an event copies. A log can be crafted to make that sum quadratic. */
function workOf(state: RunState, { type }: RunEvent): number {
  const { context, effort, program, files, handEdited, locked, viewing, followUps } = state;
  const { accepted, acceptedFindings, origin, reviews, requirements, retired, claims, disputes } = state;
  const lists = (context?.messages.length ?? 0) + (context?.pending.length ?? 0) + effort.hints.length + program.length;
  const sets = handEdited.size * (1 + viewing.length) + viewing.length + locked.size + followUps.length;
  const tested = (accepted?.tests.length ?? 0) + (origin?.baseline?.narrowed?.tried.length ?? 0);
  const copied: Partial<Record<RunEvent['type'], number>> = {
    changed: files.size + program.length,
    rolledBack: files.size + program.length,
    completed: acceptedFindings.length,
    refused: effort.warned.size,
    required: requirements.length + retired.length,
    examined: type === 'examined' ? standingsWork(state) + disputes.length : 0,
    proved: type === 'proved' ? standingsWork(state) : 0,
    disputed: disputes.length,
    questioned: state.clarifications.length,
    clarified: state.clarifications.length,
    struck:
      type === 'struck' ? claims.reduce((sum, { tests, struck = [] }) => sum + 1 + tests.length + struck.length, 0) : 0,
    skipped: files.size + requirements.length + claims.length + disputes.length + state.handEdits.length,
    evaluated: state.lastJudged?.requirements.length ?? 0,
    checked: state.proof ? (state.check?.tests.length ?? 0) : 0,
    locked: state.findings.length,
    reviewed: reviews.size,
    baselined: tested,
    forked:
      type === 'forked' ? program.reduce((sum, { before }) => sum + (before?.accepted?.tests.length ?? 0), tested) : 0,
  };
  return lists + MAP_COST * (sets + (copied[type] ?? 0));
}

function requireFoldable(events: RunEvent[]): void {
  let state = fold(events.slice(0, 1));
  let work = 0;
  for (const [index, event] of events.slice(1).entries()) {
    try {
      state = apply(state, event);
    } catch (error) {
      throw new Error(`Event ${index + 2} of this run is out of place. ${(error as Error).message}`, { cause: error });
    }
    if (state.files.size > MAX_FILES) throw new Error(`This run has more than ${MAX_FILES} files.`);
    if ((work += workOf(state, event)) > MAX_WORK) throw new Error('This run’s history is too large to replay.');
  }
}

export interface Unchecked {
  title: string;
  /** JSON Lines. */
  log: string;
  /** Keyed by hashes that the caller has computed itself. */
  contents: Contents;
}

export function validateLog(log: string): RunEvent[] {
  const lines: string[] = [];
  for (const [line] of log.matchAll(/\S[^\n]*/g))
    if (lines.push(line) > MAX_EVENTS) throw new Error(`This run has more than ${MAX_EVENTS} events.`);
  const events = readLog(lines.map((line, index) => parseJson(line, `Event ${index + 1} of this run`)));
  requireFoldable(events);
  return events;
}

export function validateRun({ title, log, contents }: Unchecked): RunBundle {
  const events = validateLog(log);
  const given = new Set(hashesIn(events.filter((event) => event.type === 'changed' && event.by === 'given')));
  const named = hashesIn(events).map((hash) => {
    const content = contents.get(hash);
    if (content === undefined) throw new Error(`This run names a file (${hash.slice(0, 12)}…) that it does not hold.`);
    if (content.length > MAX_FILE_LENGTH && !given.has(hash))
      throw new Error(`This run holds a file of more than ${MAX_FILE_LENGTH} characters.`);
    return [hash, content] as const;
  });
  return { title: title.trim().slice(0, MAX_TITLE_LENGTH) || 'Untitled', events, contents: new Map(named) };
}
