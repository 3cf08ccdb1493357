import { z } from 'zod';
import { keyOf } from '../../run/findings.ts';
import { currentInstruction } from '../../run/state.ts';
import { refusalForRequirements } from '../acceptance/hold.ts';
import { isGated } from '../access.ts';
import { refusalFor } from '../gates/enforce.ts';
import { runGates } from '../gates/index.ts';
import { strategyOf } from '../strategies/index.ts';
import { accept, describeIfRefused, refuseIfEarly, refuseIfHinted } from './completion.ts';
import { defineTool, failed, type Answer, type ToolUse } from './tool.ts';

/** The gates look again, since the program and the locks may have changed since the check. */
async function passGates(summary: string, { state, kind, environment }: ToolUse): Promise<Answer> {
  const { check: report, files } = state;
  if (!report) throw new Error('A completion cannot be judged without a check.');
  const { read, syntax } = environment;
  const { findings: found, cleared } = await runGates(kind, { report, files, run: state, read, syntax });
  const mends = new Set(currentInstruction(state)?.mends);
  const unmended = state.acceptedFindings.filter((each) => mends.has(keyOf(each)) && !cleared.includes(keyOf(each)));
  const refusal = refusalFor([...found, ...unmended], report, state, kind) ?? refusalForRequirements(state);
  if (refusal) {
    const { text, showsCheck, ...refused } = refusal;
    const effects = [{ type: 'refused', ...refused } as const];
    return { ...failed(`Not accepted. ${text}`), effects, ...(showsCheck && { showsCheck }) };
  }
  return accept({
    summary,
    findings: found.filter(({ instruction }) => instruction === undefined),
    accepted: found.filter(({ instruction }) => instruction !== undefined),
    cleared,
  });
}

export const completeInstruction = defineTool({
  name: 'complete_instruction',
  description: 'Finish the instruction. The summary, of at most 150 words, is all that the next one is told of it.',
  group: null,
  schema: z.object({ summary: z.string() }),
  needsCheck: ({ state, role }) => isGated(state, role) || strategyOf(state).readsCheck?.(state) === true,
  run({ summary }, use) {
    const { state } = use;
    const refusal = refuseIfEarly(state) ?? refuseIfHinted(state);
    if (refusal) return refusal;
    return isGated(state, use.role) ? passGates(summary, use) : accept({ summary });
  },
  describe: describeIfRefused,
});
