import type { Commit } from '../../run/events.ts';
import { apply } from '../../run/fold.ts';
import { withIds } from '../../run/program.ts';
import type { StrategyName } from '../../run/settings.ts';
import { programIsFinished, type RunState } from '../../run/state.ts';
import { reflexion } from './reflexion.ts';
import { replanner } from './replanner.ts';
import { selfRefine } from './self-refine.ts';
import type { Strategy } from './strategy.ts';

const STRATEGIES: Record<StrategyName, Strategy> = {
  'no-summaries': { dropsSummaries: true },
  'one-shot': { endsWhenFull: true },
  'self-refine': selfRefine,
  reflexion,
  replanner,
  agent: { outlastsSetbacks: true },
};

/** What a user asks for afterwards is planned and carried out in the usual way. */
export function strategyOf({ settings, followUps }: RunState): Strategy {
  return settings.strategy && followUps.length === 0 ? STRATEGIES[settings.strategy] : {};
}

/** In the same commit as the completion, so that a run never looks finished between two of its instructions. */
export function withNextInstruction(state: RunState, commit: Commit): Commit {
  const { next } = strategyOf(state);
  if (!next) return commit;
  const after = commit.events.reduce(apply, state);
  const draft = programIsFinished(after) ? next(after) : null;
  if (draft === null) return commit;
  return {
    ...commit,
    events: [...commit.events, { type: 'planned', instructions: withIds([draft], after), by: 'strategy' }],
  };
}
