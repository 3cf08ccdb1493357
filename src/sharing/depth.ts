import { bundleOf, type RunBundle } from '../run/bundle.ts';
import type { ReadContent } from '../run/contents.ts';
import type { RunEvent } from '../run/events.ts';
import type { RunState } from '../run/state.ts';

/** How much of a run a link carries. */
export type Depth = 'spec' | 'files' | 'replay';

interface Source {
  title: string;
  events: readonly RunEvent[];
  state: RunState;
  read: ReadContent;
}

function withoutHistory(state: RunState): RunEvent[] {
  const { followUps, phase, program, check, checkIsCurrent, dropped, totals, halt } = state;
  return [
    { type: 'changed', by: 'model', files: [...state.files].map(([path, hash]) => ({ path, hash })) },
    {
      type: 'condensed',
      followUps: [...followUps],
      phase,
      program: program.map(({ text, outcome, summary }) => ({ text, outcome, summary })),
      check: checkIsCurrent ? check : null,
      dropped: [...dropped],
      totals,
      halt,
    },
  ];
}

export function atDepth(depth: Depth, { title, events, state, read }: Source): Promise<RunBundle> {
  const started: RunEvent = { type: 'started', spec: state.spec, settings: state.settings };
  const kept = depth === 'replay' ? events : depth === 'files' ? [started, ...withoutHistory(state)] : [started];
  return bundleOf(title, kept, read);
}
