import { LIBRARY_FOLDER } from '../../run/confinement.ts';
import { isWithin } from '../../run/paths.ts';
import { completeInstruction } from '../tools/complete-tool.ts';
import type { Role } from './role.ts';

/** Solves a problem with a library that it cannot change. An experiment gives it a prompt of its own. */
export const implementer: Role = {
  name: 'implementer',
  prompt: 'Do what the spec and the instruction ask, using only the tools. No person is there to answer.',
  may: ['read', 'write', 'run'],
  sees: ['spec', 'files'],
  whyReadOnly: (path) => (isWithin(path.toLowerCase(), LIBRARY_FOLDER) ? `${LIBRARY_FOLDER}/ is read-only` : null),
  finish: completeInstruction,
};
