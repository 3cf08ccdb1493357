// The phases of a benchmark: build, measure or grade, choose among samples, run the hidden tests, and judge.
import { maxIndex } from 'd3-array';
import type { CodeEnvironment } from '../../machine/environment.ts';
import { kindNamed } from '../../kinds/index.ts';
import type { Kind } from '../../kinds/kind.ts';
import { ACCEPTANCE } from '../../run/acceptance/files.ts';
import { changedPaths, type FileTree } from '../../run/contents.ts';
import { isWithin } from '../../run/paths.ts';
import { summarise } from '../../run/report.ts';
import { DEFAULT_SETTINGS, EXAMINER } from '../../run/settings.ts';
import { featuresOf, judgeRun } from '../evaluation/judge.ts';
import { measureRun } from '../evaluation/measures.ts';
import type { Agent, Earlier, Job } from '../job.ts';
import type { GradingEnvironment } from '../environment.ts';
import type { Tree } from '../tree.ts';
import { agreementScores } from './agreement.ts';
import { cellsOf, isProblem, type Cell } from './grid.ts';
import { scoreHidden, type HiddenScore } from './hidden-score.ts';
import { HUMANEVAL_KIND, specOf, whyFails } from './humaneval.ts';
import { METHODS } from './methods.ts';
import type { Results } from '../outcomes.ts';
import { chosenSample, outcomeOf, type Outcome } from './outcomes.ts';
import type { BenchmarkPlan } from './plan.ts';

/** The benchmark's own cap holds for all of its runs. */
const NO_CAP = { maxCost: null, maxCalls: null };

const kindFor = ({ subject }: Cell): Kind => (isProblem(subject) ? HUMANEVAL_KIND : kindNamed(subject.domain));
const specFor = ({ subject }: Cell): string => (isProblem(subject) ? specOf(subject) : subject.spec);
const filesOf = (job: string | null, results: Results): Tree => outcomeOf('sample', results, job)?.files ?? [];

/** The jobs after which it is known which files stand for the cell. */
const buildOf = ({ samples, choice }: Cell): string[] => (choice === null ? samples : [choice]);

function titleOf({ subject, method, seed }: Cell): string {
  return `${isProblem(subject) ? subject.id : subject.name}, ${METHODS[method].title}, seed ${seed}`;
}

function environmentFor(cell: Cell, environment: GradingEnvironment): CodeEnvironment {
  const { syntax, read, signal } = environment;
  return { runtime: environment.runtime(kindFor(cell)), syntax, read, signal };
}

function sampleJob(id: string, cell: Cell, environment: GradingEnvironment): Job {
  const { subject, model, share } = cell;
  const { settings: particular, program } = METHODS[cell.method];
  const settings = {
    ...DEFAULT_SETTINGS,
    ...NO_CAP,
    ...particular,
    kind: kindFor(cell).name,
    embeddedOnly: true,
    model: model.choice,
  };
  return {
    id,
    share,
    model: model.choice,
    needs: [],
    begin: () => Promise.resolve({ run: { title: titleOf(cell), spec: specFor(cell), settings, program } }),
    async conclude(state): Promise<Outcome> {
      const unexamined = state.program.find(({ role }) => role === EXAMINER)?.before?.files;
      const ended = {
        kind: 'sample' as const,
        files: [...state.files],
        whyEnded: state.halt?.message ?? null,
        verdict: summarise(state).verdict,
        ...(unexamined && { unexamined: [...unexamined] }),
      };
      return isProblem(subject)
        ? { ...ended, measures: null, heldOut: { whyFails: await whyFails(subject, ended.files, environment) } }
        : { ...ended, measures: await measureRun(state, environmentFor(cell, environment), true), heldOut: null };
    },
  };
}

function choiceJob(id: string, cell: Cell, environment: GradingEnvironment): Job {
  return {
    id,
    share: cell.share,
    model: cell.model.choice,
    needs: cell.samples,
    async begin({ results }): Promise<{ outcome: Outcome }> {
      const samples = cell.samples.map((sample) => filesOf(sample, results));
      const scores = await agreementScores(
        samples,
        kindFor(cell),
        DEFAULT_SETTINGS.checkSeconds,
        environmentFor(cell, environment),
      );
      return { outcome: { kind: 'choice', scores, chosen: maxIndex(scores) } };
    },
    conclude: () => Promise.reject(new Error('A choice has no run.')),
  };
}

function gradingJobs(cell: Cell, environment: GradingEnvironment): Job[] {
  const { grading: id, subject, share, model } = cell;
  const tests = !isProblem(subject) && subject.hiddenTests;
  if (id === null || !tests) return [];
  const score = (files: Tree): Promise<HiddenScore> =>
    scoreHidden(files, tests, kindFor(cell), environmentFor(cell, environment));
  const withoutExaminers = (files: Tree): FileTree => new Map(files.filter(([path]) => !isWithin(path, ACCEPTANCE)));
  async function begin({ results }: Earlier): Promise<{ outcome: Outcome }> {
    const { files = [], unexamined: before } = outcomeOf('sample', results, chosenSample(cell, results)) ?? {};
    const final = await score(files);
    const isRepaired = before && changedPaths(withoutExaminers(before), withoutExaminers(files)).length > 0;
    // A run that stopped before its examiner counts too, or the two means would be of different runs.
    const unexamined = isRepaired ? await score(before) : METHODS[cell.method].settings.acceptance ? final : null;
    return { outcome: { kind: 'grading', final, unexamined } };
  }
  const conclude = (): Promise<never> => Promise.reject(new Error('Grading has no run.'));
  return [{ id, share, model: model.choice, needs: buildOf(cell), begin, conclude }];
}

function judgingJob(id: string, cell: Cell, judge: Agent): Job {
  return {
    id,
    share: cell.share,
    model: judge.choice,
    needs: buildOf(cell),
    begin({ results }) {
      const files = filesOf(chosenSample(cell, results), results);
      return Promise.resolve({
        run: judgeRun({ title: titleOf(cell), spec: specFor(cell), files }, judge.choice, NO_CAP),
      });
    },
    conclude: (state) => Promise.resolve<Outcome>({ kind: 'judging', ...featuresOf(state) }),
  };
}

export function benchmarkJobs(plan: BenchmarkPlan, environment: GradingEnvironment): Job[] {
  return cellsOf(plan).flatMap((cell) => [
    ...cell.samples.map((id) => sampleJob(id, cell, environment)),
    ...(cell.choice === null ? [] : [choiceJob(cell.choice, cell, environment)]),
    ...gradingJobs(cell, environment),
    ...(cell.judging !== null && plan.judge ? [judgingJob(cell.judging, cell, plan.judge)] : []),
  ]);
}
