import type { Metrics } from '../../scoring/metrics.ts';
import { gradeReference, openTask, type StagingEnvironment } from '../tasks/admission.ts';
import { toTask, type OwnLibrary, type OwnProblem } from './own-library.ts';

export type Admission = { admitted: Metrics } | { admitted: null; complaints: string[] };

/** A problem is admitted only when its reference passes its cases. */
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
  const { metrics, reason, failures } = await gradeReference(
    (await openTask(source, staging)).task,
    stated,
    own.name,
    staging,
  );
  if (!metrics) return refuse(reason ?? '');
  return failures.length > 0
    ? refuse(...failures.map(({ name, message }) => `${name}: ${message}`))
    : { admitted: metrics };
}
