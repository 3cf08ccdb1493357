import { z } from 'zod';
import { keyOf, type Finding } from '../../run/findings.ts';
import { currentInstruction, type RunState } from '../../run/state.ts';
import { refusalForRequirements } from '../acceptance/hold.ts';
import { isGated } from '../access.ts';
import { refusalFor } from '../gates/enforce.ts';
import { runGates } from '../gates/index.ts';
import { strategyOf } from '../strategies/index.ts';
import { accept, describeIfRefused, refuseIfEarly, refuseIfHinted } from './completion.ts';
import { defineTool, failed, type Answer, type ToolUse } from './tool.ts';

export const NOT_DONE = 'not-done';
/** What a model puts in a parameter that it has no use for. */
const NOTHING = /^\P{L}*(none|nothing( (is|was) left( out| undone)?)?|no|n\/?a|null|false|not applicable)?\P{L}*$/iu;
const MAX_NOT_DONE = 600;

const input = z.object({ summary: z.string(), not_done: z.string().optional() });
type Input = z.infer<typeof input>;

/** What the model owns up to stays with the run, until an instruction that mends it is completed. */
function admitted(text: string, state: RunState): Finding[] {
  if (NOTHING.test(text)) return [];
  const { id = 0 } = currentInstruction(state) ?? {};
  const message = `The model could not do this: ${text.replaceAll(/\s+/g, ' ').trim().slice(0, MAX_NOT_DONE).toWellFormed()}`;
  return [{ kind: NOT_DONE, severity: 'caveat', message, subject: String(id), unit: 'thing', instruction: id }];
}

/** The gates look again, since the program and the locks may have changed since the check. */
async function passGates(
  { summary, not_done: notDone = '' }: Input,
  { state, kind, environment }: ToolUse,
): Promise<Answer> {
  const { check: report, files } = state;
  if (!report) throw new Error('A completion cannot be judged without a check.');
  const { read, syntax } = environment;
  const { findings: found, cleared } = await runGates(kind, { report, files, run: state, read, syntax });
  const mends = new Set(currentInstruction(state)?.mends);
  cleared.push(...[...mends].filter((key) => key.startsWith(`${NOT_DONE} `)));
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
    accepted: [...found.filter(({ instruction }) => instruction !== undefined), ...admitted(notDone, state)],
    cleared,
  });
}

export const completeInstruction = defineTool({
  name: 'complete_instruction',
  description:
    'Finish the instruction. The summary, of at most 150 words, is all that the next one is told of it. Give not_done only if part of it cannot be done here: the user is told.',
  group: null,
  schema: input,
  needsCheck: ({ state, role }) => isGated(state, role) || strategyOf(state).readsCheck?.(state) === true,
  run(given, use) {
    const { state } = use;
    const refusal = refuseIfEarly(state) ?? refuseIfHinted(state);
    if (refusal) return refusal;
    return isGated(state, use.role) ? passGates(given, use) : accept({ summary: given.summary });
  },
  describe: describeIfRefused,
});
