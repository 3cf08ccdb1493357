// The instructions by which a program extends itself: to examine, to repair, and to rule on a dispute.
import type { Extension } from '../../run/acceptance/next-step.ts';
import type { InstructionDraft } from '../../run/program.ts';
import { EXAMINER, REPAIRER } from '../../run/settings.ts';
import type { RunState } from '../../run/state.ts';
import { listed } from '../../util/listed.ts';

/** How many requirements one context examines, by its window. */
const BATCH = { least: 6, most: 25, tokensForEach: 1300 };
const REPAIRED_TOGETHER = 5;

function evenly(ids: readonly number[], most: number): number[][] {
  const size = Math.ceil(ids.length / Math.ceil(ids.length / most));
  return Array.from({ length: Math.ceil(ids.length / size) }, (_, index) =>
    ids.slice(index * size, (index + 1) * size),
  );
}

function naming(ids: readonly number[]): string {
  const [first = 0, last = 0] = [ids[0], ids.at(-1)];
  if (ids.length === 1) return `requirement ${first}`;
  return `requirements ${ids.length > 2 && last - first === ids.length - 1 ? `${first} to ${last}` : listed(ids.map(String), Infinity)}`;
}

export function instructionsFor(step: Extension, { settings }: RunState): InstructionDraft[] {
  const { requirements: all } = step;
  if (step.type === 'rule') {
    const about = { requirements: all, disputed: step.disputed };
    return [{ text: `Rule on the disputed tests of ${naming(all)}.`, role: EXAMINER, about }];
  }
  if (step.type === 'repair')
    return evenly(all, REPAIRED_TOGETHER).map((requirements) => ({
      text: `Repair ${naming(requirements)}.`,
      role: REPAIRER,
      about: { requirements, round: step.round },
    }));
  const { window } = settings.acceptance?.model ?? settings.model;
  const most = Math.min(BATCH.most, Math.max(BATCH.least, Math.floor(window / BATCH.tokensForEach)));
  return evenly(all, most).map((requirements, batch) => ({
    text: `Examine ${naming(requirements)}.`,
    role: EXAMINER,
    about: { requirements, batch },
  }));
}
