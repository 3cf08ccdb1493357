// Features %: a judge is a run of its own, with one instruction for each requirement.
import { UNCHECKED_KIND } from '../../kinds/index.ts';
import { readRequirements } from '../../machine/acceptance/from-spec.ts';
import { judge } from '../../machine/roles/judge.ts';
import { resultOf } from '../../machine/roles/role.ts';
import { MAX_REQUIREMENTS } from '../../run/acceptance/shapes.ts';
import type { Features } from '../../run/evaluation.ts';
import { DEFAULT_SETTINGS, type ModelChoice, type RunSettings } from '../../run/settings.ts';
import type { RunState } from '../../run/state.ts';
import type { RunStart } from '../job.ts';
import type { Tree } from '../tree.ts';

export const isJudge = ({ role }: RunSettings): boolean => role === judge.name;

export interface Judged {
  title: string;
  spec: string;
  files: Tree;
  /** The run's own, if it has any. */
  requirements?: readonly string[];
}

/** Empty if the judge has to list them itself. */
function requirementsIn(spec: string): string[] {
  const { requirements, form } = readRequirements(spec);
  return form === 'document' ? [] : requirements.map(({ text }) => text);
}

export function judgeRun(
  { title, spec, files, requirements = [] }: Judged,
  model: ModelChoice,
  limits: Pick<RunSettings, 'maxCost' | 'maxCalls'>,
): RunStart {
  return {
    title: `Features of ${title}`,
    spec,
    settings: {
      ...DEFAULT_SETTINGS,
      ...limits,
      kind: UNCHECKED_KIND.name,
      role: judge.name,
      maxReplies: judge.maxReplies * MAX_REQUIREMENTS,
      model,
      maxInstructions: MAX_REQUIREMENTS,
    },
    program: requirements.length > 0 ? [...requirements] : requirementsIn(spec),
    files,
  };
}

/** The verdicts of a judge's run, as far as it has got. */
export function featuresOf({ program, settings }: RunState): Features {
  const requirements = program.map((instruction) => ({
    text: instruction.text,
    verdict: resultOf(judge, instruction),
  }));
  return { judge: settings.model.model, requirements };
}

export interface Tally {
  implemented: number;
  judged: number;
  total: number;
  /** Of those that were judged, from 0 to 1. Null if none was. */
  share: number | null;
}

export function tally({ requirements }: Features): Tally {
  const verdicts = requirements.flatMap((each) => each.verdict ?? []);
  const implemented = verdicts.filter((each) => each.implemented).length;
  const judged = verdicts.length;
  return { implemented, judged, total: requirements.length, share: judged === 0 ? null : implemented / judged };
}

export function instructionsForMissing({ requirements }: Features): string[] {
  return requirements.flatMap(({ text, verdict: found }) => {
    if (found?.implemented !== false) return [];
    const places = found.evidence.map(({ path, line }) => `${path}:${line}`).join(', ');
    return `Meet this requirement in full: ${text}\nA review found: ${found.reason.slice(0, 600).toWellFormed()}${places && ` (${places})`}`;
  });
}
