import type { JobLimits, ProjectFiles, Trials } from '../../run/runtime.ts';
import type { Trial, TrialRun } from '../../run/trials.ts';
import { collectTrial } from '../sandbox/trial.ts';
import { LANES } from '../sandbox/turns.ts';
import type { Interpreter } from './interpreter.ts';
import type { TrialInput } from './jobs.ts';

/** Each lane has an interpreter that has compiled the project once, and is rolled back after every trial. */
export class PythonTrials implements Trials {
  readonly lanes = LANES;
  readonly #idle: Promise<Interpreter | null>[] = [];
  #isClosed = false;

  constructor(
    private readonly files: ProjectFiles,
    private readonly start: () => Promise<Interpreter>,
    private readonly onClose: () => void,
  ) {
    for (let lane = 0; lane < this.lanes; lane++) this.#idle.push(this.#startLane().catch(() => null));
  }

  async run({ changed, testSeconds, ...trial }: Trial, limits: JobLimits): Promise<TrialRun> {
    const interpreter = (await this.#idle.shift()) ?? (await this.#startLane());
    const input: TrialInput = { ...trial, files: new Map([...this.files, ...changed]) };
    try {
      return await collectTrial((options) => interpreter.sandbox.run('trial', input, options), limits, testSeconds);
    } finally {
      if (this.#isClosed) interpreter.sandbox.end();
      else
        this.#idle.push(
          interpreter
            .rollBack()
            .then(() => interpreter)
            .catch(() => null),
        );
    }
  }

  close(): void {
    this.#isClosed = true;
    for (const waiting of this.#idle.splice(0)) void waiting.then((interpreter) => interpreter?.sandbox.end());
    this.onClose();
  }

  async #startLane(): Promise<Interpreter> {
    const interpreter = await this.start();
    await interpreter.prepareForTrials(new Map([...this.files].filter(([path]) => path.endsWith('.py'))));
    return interpreter;
  }
}
