// Plants one mutant at a time, and finds out which tests fail because of it.
import pLimit from 'p-limit';
import { isBreaking, isExpectation } from '../../run/browsing.ts';
import { fileOf } from '../../run/check.ts';
import { hashOf } from '../../run/hash.ts';
import { withMutant, type Mutant } from '../../run/mutants.ts';
import type { Trials } from '../../run/runtime.ts';
import type { Syntax } from '../../run/syntax.ts';
import type { TrialResult, TrialRun } from '../../run/trials.ts';
import { plainTextOf } from '../../util/text-of.ts';
import { stemOf } from '../code-reader.ts';
import { isForTests } from '../layout.ts';
import { whyFailed } from '../transcript.ts';
import { sourcesOf, takeSurvey, type Subject, type Survey } from './survey.ts';

/** A test hangs when it takes this many times as long as it did, and so many seconds more. */
const HANG = { factor: 5, seconds: 1.5 };
/** So does one that takes the loops through this many times all the turns that they took. */
const ENDLESS = { factor: 20, turns: 50_000 };
const HAS_LOOP = /\bwhile\b|\bfor *\(.*;/;
/** Past this, the likeliest test file is tried ahead of the others. */
const LONG_SECONDS = 0.5;
/** Tests that take no longer than this in all are cheaper to run than to leave out. */
const NEGLIGIBLE_SECONDS = 0.02;

export interface Failure {
  id: string;
  /** The test found a wrong result. It did not merely meet an exception or a hang in the project's code. */
  isNoticed: boolean;
}

/** `void` is for a mutant that only breaks an import, or whose tests fail without it too. */
export type Effect = Failure[] | 'void';

async function withLoopProbes(path: string, text: string, syntax: Syntax): Promise<string> {
  return (HAS_LOOP.test(text) && (await syntax.probed(path, text, null))?.text) || text;
}

export class Planter {
  /** The keys of tests that are known to pass in their company. */
  readonly #sound = new Set<string>();
  readonly #controls = new Map<string, Promise<unknown>>();
  /** The previews share one bundler, and the page's focus. */
  readonly #inTurn = pLimit(1);
  readonly #byFile = new Map<string, string[]>();

  private constructor(
    private readonly subject: Subject,
    readonly trials: Trials,
    readonly survey: Survey,
  ) {
    for (const id of survey.seconds.keys()) {
      const inFile = this.#byFile.get(fileOf(id)) ?? [];
      this.#byFile.set(fileOf(id), inFile);
      inFile.push(id);
    }
  }

  /** Null if the runtime cannot run trials. Throws `NotSurveyed` if the tests do not end. */
  static async use<T>(subject: Subject, work: (planter: Planter) => Promise<T>): Promise<T | null> {
    const files = new Map(subject.files);
    for (const [path, text] of sourcesOf(subject)) files.set(path, await withLoopProbes(path, text, subject.syntax));
    const trials = await subject.runtime.openTrials?.(files);
    if (!trials) return null;
    try {
      return await work(new Planter(subject, trials, await takeSurvey(subject, trials)));
    } finally {
      trials.close();
    }
  }

  /** With `stopsAtFailure`, it gives at most the first failure. */
  async plant(mutant: Mutant, ids: readonly string[], stopsAtFailure: boolean, signal: AbortSignal): Promise<Effect> {
    const { files, syntax } = this.subject;
    const text = withMutant(plainTextOf(files.get(mutant.path) ?? ''), mutant);
    const guarded = new Map([[mutant.path, await withLoopProbes(mutant.path, text, syntax)]]);
    const changed = new Map([[mutant.path, text]]);
    const failures: Failure[] = [];
    for (const tests of this.#stagesOf(mutant, ids, stopsAtFailure)) {
      const effect = await this.#test(guarded, tests, stopsAtFailure, signal);
      if (effect === 'void') return effect;
      if (failures.push(...effect) > 0) break;
    }
    for (const id of ids.filter((each) => this.survey.journeys.has(each))) {
      if (stopsAtFailure && failures.length > 0) break;
      const failure = await this.#inTurn(() => this.#replay(changed, id, signal));
      if (failure === 'void') return failure;
      if (failure) failures.push(failure);
    }
    return failures;
  }

  async #replay(changed: Map<string, string>, id: string, signal: AbortSignal): Promise<Failure | 'void' | null> {
    const { files, runtime, limits } = this.subject;
    const { steps = [] } = this.survey.journeys.get(id) ?? {};
    signal.throwIfAborted();
    const visit = await runtime.browse?.(new Map([...files, ...changed]), steps, { ...limits, signal });
    if (!visit?.page && !visit?.done) return 'void';
    if (whyFailed(visit, steps) === null) return null;
    const step = steps[visit.done];
    return { id, isNoticed: step !== undefined && isExpectation(step) && !visit.problems.some(isBreaking) };
  }

  #stagesOf({ path }: Mutant, ids: readonly string[], stopsAtFailure: boolean): string[][] {
    const tests = ids.filter((id) => this.survey.seconds.has(id));
    const isItsOwn = (id: string): boolean => stemOf(fileOf(id)).includes(stemOf(path));
    const isStaged = stopsAtFailure && this.#secondsOf(tests) > LONG_SECONDS;
    const stages = isStaged ? [tests.filter(isItsOwn), tests.filter((id) => !isItsOwn(id))] : [tests];
    return stages.filter((stage) => stage.length > 0);
  }

  #withNeighbours(ids: readonly string[]): string[] {
    const wanted = new Set(ids);
    return [...new Set(ids.map(fileOf))].flatMap((path) => {
      const all = this.#byFile.get(path) ?? [];
      const others = all.filter((id) => !wanted.has(id));
      return this.#secondsOf(others) <= NEGLIGIBLE_SECONDS ? all : all.filter((id) => wanted.has(id));
    });
  }

  #secondsOf(ids: readonly string[]): number {
    return ids.reduce((sum, id) => sum + (this.survey.seconds.get(id) ?? 0), 0);
  }

  /** Null `tests` runs all, as the survey did. */
  async #run(
    changed: Map<string, string>,
    tests: string[] | null,
    stops: boolean,
    signal: AbortSignal,
  ): Promise<TrialRun> {
    const allowed = (usual = 0): number => HANG.factor * usual + HANG.seconds;
    const all = tests ?? [...this.survey.seconds.keys()];
    const testSeconds = new Map(all.map((id) => [id, allowed(this.survey.seconds.get(id))]));
    const seconds =
      allowed(this.survey.overhead + this.#secondsOf(all)) + HANG.seconds * (stops ? 1 : Math.min(all.length, 20));
    const paths = tests ? [...new Set(tests.map(fileOf))] : this.subject.paths;
    const maxTurns = ENDLESS.factor * this.survey.turns + ENDLESS.turns;
    const run = await this.trials.run(
      { changed, paths, tests, stopsAtFailure: stops, testSeconds, maxTurns },
      { seconds, signal },
    );
    const passed = new Set(run.results.flatMap(({ id, outcome }) => (outcome === 'passed' ? id : [])));
    // Tests that pass with a mutant are taken to pass without it.
    for (const [id, key] of keysOf(tests ?? [])) if (passed.has(id)) this.#sound.add(key);
    return run;
  }

  /** A test may lean on one that was left out, and then fails with no mutant at all. */
  async #passesWithout(id: string, among: string[], signal: AbortSignal): Promise<boolean> {
    const tests = among.slice(0, among.indexOf(id) + 1).filter((each) => fileOf(each) === fileOf(id));
    const key = keysOf(tests).get(id) ?? '';
    if (!this.#sound.has(key) && !this.#controls.has(key))
      this.#controls.set(key, this.#run(new Map(), tests, true, signal));
    await this.#controls.get(key);
    return this.#sound.has(key);
  }

  async #test(changed: Map<string, string>, ids: string[], stops: boolean, signal: AbortSignal): Promise<Effect> {
    const tests = this.#withNeighbours(ids);
    const run = await this.#run(changed, tests, stops, signal);
    const failed = run.results.flatMap(({ id, outcome }) => (outcome === 'failed' ? id : []));
    if (failed.length === 0 && !run.aborted) return [];
    const suspects = failed.map((whole) => tests.find((id) => id === whole || id.startsWith(`${whole}::`)));
    // The later ones first, since a run that shows one to be sound shows that of those before it too.
    for (const id of [...suspects, ...(failed.length === 0 ? [undefined] : [])].reverse())
      if (!(await this.#passesWithout(id ?? tests[0] ?? '', tests, signal)))
        return this.#effectOf(await this.#run(changed, null, false, signal), tests);
    return this.#effectOf(run, tests);
  }

  #effectOf({ results, aborted }: TrialRun, tests: string[]): Effect {
    const failed = results.filter(({ outcome }) => outcome === 'failed');
    const isNoticed = ({ path }: TrialResult): boolean => path !== null && isForTests(path, this.subject.layout);
    const own = failed.filter(({ id }) => this.survey.seconds.has(id));
    if (own.length > 0) return own.map((each) => ({ id: each.id, isNoticed: isNoticed(each) }));
    const hasBegun = results.some(({ id }) => this.survey.seconds.has(id));
    // What is left is a hang outside any test, a suite's hook, or an error that no test caught.
    const whole = failed.find(
      ({ id }) => tests.some((test) => test.startsWith(`${id}::`)) && (hasBegun || id !== fileOf(id)),
    );
    if (aborted === 'timeout' || whole) return [{ id: whole?.id ?? '', isNoticed: false }];
    return hasBegun && !aborted ? [] : 'void';
  }
}

/** For each test, what stands for it and for those of its file that run before it. */
function keysOf(tests: readonly string[]): Map<string, string> {
  let [key, path] = ['', ''];
  return new Map(
    tests.map((id) => {
      [key, path] = [hashOf((fileOf(id) === path ? key : '') + id), fileOf(id)];
      return [id, key];
    }),
  );
}
