import { bundleOf, type RunBundle } from '../run/bundle.ts';
import { changedPaths, type FileTree, type ReadContent } from '../run/contents.ts';
import { RUN_FORMAT, type EventOf, type RunEvent } from '../run/events.ts';
import type { RunState } from '../run/state.ts';
import { specAlone } from './spec-link.ts';

/** How much of a run a link carries. */
export type Depth = 'spec' | 'files' | 'replay';

interface Source {
  title: string;
  events: readonly RunEvent[];
  state: RunState;
  read: ReadContent;
}

function changeFrom(before: FileTree, after: FileTree, by: EventOf<'changed'>['by']): RunEvent {
  return {
    type: 'changed',
    by,
    files: changedPaths(before, after).map((path) => ({ path, hash: after.get(path) ?? null })),
  };
}

/** An imported project keeps its first state, so that the reader can still have the patch. */
function filesOf({ origin, files }: RunState): RunEvent[] {
  if (!origin) return [changeFrom(new Map(), files, 'model')];
  const { files: _files, baseline: _baseline, leftOut, ...imported } = origin;
  return [
    changeFrom(new Map(), origin.files, 'given'),
    { type: 'imported', ...imported, leftOut: [...leftOut] },
    changeFrom(origin.files, files, 'model'),
  ];
}

function withoutHistory(state: RunState): RunEvent[] {
  const { followUps, phase, program, check, checkIsCurrent, findings, acceptedFindings, totals, halt, evaluation } =
    state;
  return [
    ...filesOf(state),
    {
      type: 'condensed',
      followUps: [...followUps],
      clarifications: [...state.clarifications],
      phase,
      program: program.map(({ before: _before, after: _after, isDeclined: _declined, ...instruction }) => instruction),
      check: checkIsCurrent ? check : null,
      findings: checkIsCurrent ? [...findings] : [],
      acceptedFindings: [...acceptedFindings],
      requirements: [...state.requirements],
      retired: [...state.retired],
      claims: [...state.claims],
      disputes: [...state.disputes],
      proof: state.proof,
      lastJudged: state.lastJudged,
      totals,
      halt,
    },
    ...((evaluation.measures ?? evaluation.features) ? [{ type: 'evaluated' as const, ...evaluation }] : []),
  ];
}

export function atDepth(depth: Depth, { title, events, state, read }: Source): Promise<RunBundle> {
  const { spec, settings, isChecked } = state;
  const started: RunEvent = { type: 'started', format: RUN_FORMAT, spec, settings, isChecked };
  const kept =
    depth === 'replay' ? events : depth === 'files' ? [started, ...withoutHistory(state)] : [specAlone(events, state)];
  return bundleOf(title, kept, read);
}
