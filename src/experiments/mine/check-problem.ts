import type { Metrics } from '../../scoring/metrics.ts';
import { gradeReference, openTask, whyPointless, type StagingEnvironment } from '../tasks/admission.ts';
import { toTask, type OwnLibrary, type OwnProblem, type TypedCase } from './own-library.ts';

export type Admission = { admitted: Metrics } | { admitted: null; complaints: string[] };

const expectsNothing = ({ compare, stdout, stderr, exitCode }: TypedCase): boolean =>
  compare === 'contains' && !(stdout + stderr).trim() && Number(exitCode) === 0;

/** A problem is admitted only when its reference uses the library, and passes cases that expect something. */
export async function checkProblem(
  own: OwnLibrary,
  problem: OwnProblem,
  staging: StagingEnvironment,
): Promise<Admission> {
  const refuse = (...complaints: string[]): Admission => ({ admitted: null, complaints });
  if (
    own.problems.some(({ id, name }) => id !== problem.id && name.toLowerCase() === problem.name.toLowerCase() && name)
  )
    return refuse(`Another problem is named ${problem.name}.`);
  let source;
  try {
    source = toTask(own, [problem]);
  } catch (error) {
    return refuse((error as Error).message);
  }
  const [stated] = source.problems;
  if (!stated) return refuse('The problem cannot be read.');
  const blank = problem.cases.findIndex(expectsNothing);
  if (blank >= 0)
    return refuse(`Case ${blank + 1} expects nothing. Give a line that its output must have, or remove it.`);
  const { task } = await openTask(source, staging);
  const { metrics, reason, failures } = await gradeReference(task, stated, own.name, staging);
  if (!metrics) return refuse(reason ?? '');
  if (failures.length > 0) return refuse(...failures.map(({ name, message }) => `${name}: ${message}`));
  const pointless = await whyPointless(task, stated, staging);
  return pointless === null ? { admitted: metrics } : refuse(`The problem is not admitted: ${pointless}`);
}
