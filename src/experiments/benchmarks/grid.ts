// Tasks × methods × models × seeds. Stored benchmarks find their results by these ids, so they may never change.
import { identityOf, jobId, type Agent } from '../job.ts';
import type { Problem } from './humaneval.ts';
import { METHODS, type MethodName } from './methods.ts';
import type { BenchmarkPlan, SpecTask } from './plan.ts';

export const HUMANEVAL = 'HumanEval';

export interface Cell {
  /** HumanEval's problems share one. */
  task: string;
  subject: SpecTask | Problem;
  method: MethodName;
  model: Agent;
  /** From 1. */
  seed: number;
  share: number;
  /** The ids of its jobs. */
  samples: string[];
  /** Only where there are samples to choose from. */
  choice: string | null;
  /** Only for a task with hidden tests. */
  grading: string | null;
  judging: string | null;
  /** Those of the earlier judges, which are not run any more. */
  earlierJudgings: string[];
}

export const isProblem = (subject: Cell['subject']): subject is Problem => 'test' in subject;

export function cellsOf(plan: BenchmarkPlan): Cell[] {
  const { tasks, problems, methods, models, seeds, judge, earlierJudges = [] } = plan;
  // No model sees the hidden tests, so a build is kept when they are added or mended.
  const subjects = [
    ...tasks.map((task) => {
      const { hiddenTests, ...seen } = task;
      return [task, jobId(seen), hiddenTests ? jobId(hiddenTests) : null] as const;
    }),
    ...problems.map((problem) => [problem, jobId(problem), null] as const),
  ];
  const cells: Cell[] = [];
  // Seed by seed, so that a benchmark that stops early has a little of everything.
  for (let seed = 1; seed <= seeds; seed++)
    for (const [subject, subjectId, testsId] of subjects)
      for (const model of models)
        for (const method of methods) {
          const id = jobId('benchmark', subjectId, method, identityOf(model), seed);
          const samples = Array.from({ length: METHODS[method].samples }, (_, index) => jobId(id, 'sample', index));
          const choice = samples.length > 1 ? jobId(id, 'choice') : null;
          const judges = judge && !isProblem(subject) ? [judge, ...earlierJudges] : [];
          const [judging = null, ...earlierJudgings] = judges.map((each) => jobId(id, 'judge', identityOf(each)));
          const task = isProblem(subject) ? HUMANEVAL : subject.name;
          cells.push({
            task,
            subject,
            method,
            model,
            seed,
            share: cells.length,
            samples,
            choice,
            grading: testsId && jobId(id, 'hidden', testsId),
            judging,
            earlierJudgings,
          });
        }
  return cells;
}

export const jobsOfCell = ({ samples, choice, grading, judging }: Cell): string[] =>
  [...samples, choice, grading, judging].filter((id) => id !== null);
