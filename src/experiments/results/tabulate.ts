// A library experiment's results as a result file.
import { max, mean } from 'd3-array';
import { reportUsage } from '../../run/report.ts';
import { jobId } from '../job.ts';
import { jobsIn, type Grid, type Trial } from '../libraries/grid.ts';
import type { Results } from '../outcomes.ts';
import { auditOnShow, outcomeOf, scoreGrade } from '../libraries/outcomes.ts';
import type { Agent } from '../job.ts';
import type { Plan } from '../libraries/plan.ts';
import type { LdbResult, LibraryRow, TrialRow } from './ldb-result.ts';

function describeAgent({ choice }: Agent): LdbResult['implementors'][string] {
  return { agent: 'tabwright', model: choice.model, reasoning: choice.effort };
}

export function libraryKey({ task, problem, condition, design, attempt }: Trial, { designers }: Plan): string {
  if (condition === 'no-library') return `${task.name}/no-library`;
  if (condition === 'production') return `${task.name}/existing/${problem.production ?? ''}`;
  if (!design) return `${task.name}/existing/${task.mine?.name ?? ''}@mine`;
  return `${task.name}/a${attempt}${designers.length > 1 ? `@${jobId(design.designer.label).slice(0, 8)}` : ''}`;
}

function libraryRow({ task, condition, design }: Trial, results: Results): LibraryRow {
  const spent = design && results.get(design.id)?.spent;
  const outcome = outcomeOf('design', results, design?.id ?? null);
  return {
    type: design ? 'authored' : condition === 'no-library' ? condition : 'existing',
    task: task.name,
    attempt: design?.attempt ?? null,
    cost: spent ? reportUsage(spent).cost : null,
    author: design && describeAgent(design.designer),
    incomplete_reason: outcome?.whyUnusable ?? null,
    designer: design?.designer.label ?? null,
    is_mine: condition === 'mine',
    quick_start: outcome?.quickStart ?? null,
  };
}

function trialRow(trial: Trial, library: string, results: Results): TrialRow {
  const result = results.get(trial.id);
  const grade = outcomeOf('trial', results, trial.id);
  const scored = grade && scoreGrade(grade, trial.problem.reference.metrics);
  const usage = result?.spent && reportUsage(result.spent);
  return {
    name: trial.id,
    task: trial.task.name,
    problem: trial.problem.name,
    library,
    implementor: trial.implementer.label,
    // A designed library is tried once, and its own attempt is in its key.
    attempt: trial.design ? 1 : trial.attempt,
    outcome: grade ? 'finished' : 'rerun',
    pass_rate: scored?.passRate ?? null,
    simplicity: mean(Object.values(scored?.ratios ?? {})) ?? null,
    score: scored?.score ?? null,
    input_tokens: usage?.inputTokens ?? null,
    output_tokens: usage?.outputTokens ?? null,
    elapsed: usage ? result.seconds : null,
    steps: usage?.calls ?? null,
    cost: usage?.cost ?? null,
    incomplete_reason: grade ? grade.reason : 'It has no result yet.',
    capped_simplicity: scored?.simplicity ?? null,
    audit: outcomeOf('audit', results, auditOnShow(trial, results))?.findings ?? null,
  };
}

export function tabulate(plan: Plan, grid: Grid, results: Results, startedAt: number): LdbResult {
  const libraries = new Map<string, LibraryRow>();
  const rowOf = (trial: Trial): TrialRow => {
    const key = libraryKey(trial, plan);
    if (!libraries.has(key)) libraries.set(key, libraryRow(trial, results));
    return trialRow(trial, key, results);
  };
  const jobs = jobsIn(grid).map(({ id }) => id);
  const complete = jobs.every((id) => results.has(id));
  const finishedAt = complete ? max(jobs, (id) => results.get(id)?.finishedAt) : undefined;
  const trials = grid.trials.map(rowOf);
  return {
    schema_version: 1,
    id: jobId(jobs),
    meta: {
      type: grid.designs.length > 0 ? 'experiment' : 'evaluation',
      started_at: new Date(startedAt).toISOString(),
      finished_at: finishedAt === undefined ? null : new Date(finishedAt).toISOString(),
      complete,
    },
    implementors: Object.fromEntries(plan.implementers.map((agent) => [agent.label, describeAgent(agent)])),
    libraries: Object.fromEntries(libraries),
    trials,
    revised_trials: grid.retrials.filter(({ id }) => !outcomeOf('needless', results, id)).map(rowOf),
  };
}
