import { currentInstruction, type RunState } from '../../run/state.ts';
import { adviser } from './adviser.ts';
import { auditor } from './auditor.ts';
import { baseline, reader, stepper } from './baselines.ts';
import { builder } from './builder.ts';
import { drafter } from './drafter.ts';
import { examiner } from './examiner.ts';
import { implementer } from './implementer.ts';
import { judge } from './judge.ts';
import { planner } from './planner.ts';
import { repairer } from './repairer.ts';
import type { Role } from './role.ts';

export const ROLES: Role[] = [
  planner,
  builder,
  examiner,
  repairer,
  judge,
  adviser,
  implementer,
  auditor,
  drafter,
  baseline,
  reader,
  stepper,
];

function roleNamed(name: string): Role {
  const role = ROLES.find((each) => each.name === name);
  if (!role) throw new Error(`This run has the role “${name}”, which needs a newer Tabwright.`);
  return role;
}

/** Who is at work now. */
export function roleOf(state: RunState): Role {
  const role = roleNamed((currentInstruction(state) ?? state.settings).role);
  return state.phase === 'planning' ? (role.planner ?? planner) : role;
}
