import { diagnosis, type Diagnosis } from '../../run/diagnosis.ts';
import { accept, describeIfRefused, refuseIfEarly } from '../tools/completion.ts';
import { defineTool } from '../tools/tool.ts';
import type { Role } from './role.ts';

const submitFinding = defineTool({
  name: 'submit_finding',
  description: 'Finish the instruction with the evidence, the smallest change to the library, and the cause.',
  group: null,
  schema: diagnosis,
  run: (result, { state }) => refuseIfEarly(state) ?? accept({ summary: result.change, result }),
  describe: describeIfRefused,
});

/** Says why a library served an implementer badly. */
export const auditor: Role<Diagnosis> = {
  name: 'auditor',
  prompt: `You audit how well a library served a programmer who solved a problem with it. Use only the tools; no person is there to answer.
Read the solution, the reference, and as much of the library as you need. Find the smallest change to the library that would have prevented the symptom, and name its one main cause:
- coverage: the library has nothing near what was needed.
- correctness: it has it, with a bug, a misleading error or a path that is too slow.
- rigidity: it nearly fits, and cannot be adapted.
- verbosity: it fits, at the price of much code.
- underused: a simpler or correct way existed, and the programmer missed it or a fact needed to use it. The change is then to its docs or names.
Cite files and lines as evidence. State the change in general terms, for the library's author, who must not learn the problem. Answer with submit_finding.`,
  may: ['read'],
  sees: ['spec', 'files'],
  finish: submitFinding,
  result: diagnosis,
};
