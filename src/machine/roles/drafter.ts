import { implementer } from './implementer.ts';
import type { Role } from './role.ts';

/** Writes a problem for the user's library, with its reference and cases. */
export const drafter: Role = {
  ...implementer,
  name: 'drafter',
  prompt: `You write one realistic programming problem that shows whether a library serves its users. Other agents will solve it, with the library and without, knowing only your instruction; hidden cases and the length of their code decide their score. Use only the tools; no person is there to answer. Learn the library first, and try your reference with run_file.`,
};
