import type { ExperimentLimits } from '../../../experiments/job.ts';
import { prepare, type Choices } from '../../../experiments/libraries/prepare.ts';
import { loadEngine } from '../../app/lazy.ts';
import { storeNewExperiment } from '../../../engine/experiments/stored.ts';
import { stagingEnvironment } from '../../../engine/experiments/execution.ts';

/** Checks the tasks and stores the experiment. Resolves to its id. */
export async function createExperiment(
  { title, choices, limits }: { title: string; choices: Choices; limits: ExperimentLimits },
  signal: AbortSignal,
  onStep: (text: string) => void,
): Promise<string> {
  const engine = await loadEngine();
  const staging = stagingEnvironment(engine, signal);
  const { document } = await prepare(choices, limits, staging, onStep);
  signal.throwIfAborted();
  return storeNewExperiment(engine, title, document, staging.staged.contents);
}
