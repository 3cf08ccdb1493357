// Every design and trial of a plan, with its id.
import { SCORER_VERSION } from '../../scoring/metrics.ts';
import { identityOf, jobId, type Agent } from '../job.ts';
import type { Problem, Task } from '../tasks/task.ts';
import type { Condition, Plan } from './plan.ts';

export interface Design {
  id: string;
  task: Task;
  designer: Agent;
  attempt: number;
  share: number;
  /** For a revision: the design that it starts from, and the trials whose audits the designer is told of. */
  revises: { design: Design; feedback: Trial[] } | null;
}

export interface Trial {
  id: string;
  task: Task;
  problem: Problem;
  implementer: Agent;
  condition: Condition;
  design: Design | null;
  attempt: number;
  share: number;
  /** The id of its audit, if it may get one. */
  audit: string | null;
  /** Those of the earlier auditors, which are not run any more. */
  earlierAudits: string[];
}

export interface Grid {
  designs: Design[];
  trials: Trial[];
  revisions: Design[];
  /** The held-out problems again, with the revised libraries. */
  retrials: Trial[];
}

/** Every second problem is kept out of the designer's feedback. */
export function isHeldOut(task: Task, problem: Problem): boolean {
  return task.problems.indexOf(problem) % 2 === 1;
}

/** Hashing thousands of ids takes a noticeable time, and several views want them. */
const grids = new WeakMap<Plan, Grid>();

export function gridOf(plan: Plan): Grid {
  const grid = grids.get(plan) ?? layOut(plan);
  grids.set(plan, grid);
  return grid;
}

function layOut(plan: Plan): Grid {
  const grid: Grid = { designs: [], trials: [], revisions: [], retrials: [] };
  const { prompts, auditor, earlierAuditors = [] } = plan;
  const [withLibrary, withoutLibrary] = [prompts.withLibrary, prompts.withoutLibrary].map((prompt) =>
    jobId(prompt, plan.trialReplies, SCORER_VERSION),
  );
  const auditorIds = (auditor ? [auditor, ...earlierAuditors] : []).map((each) => jobId(identityOf(each)).slice(0, 8));
  const attempts = Array.from({ length: plan.attempts }, (_, index) => index + 1);
  const shares = { designs: 0, others: 0 };

  for (const task of plan.tasks) {
    const taskId = jobId(task.name, task.language, task.forbidden);
    const libraryIds = { production: jobId(task.production), mine: jobId(task.mine), 'no-library': '', designed: '' };

    const trialsOf = (condition: Condition, attempt: number, design: Design | null, problems: Problem[]): Trial[] =>
      problems.flatMap((problem) =>
        plan.implementers.map((implementer) => {
          const hasLibrary = condition !== 'no-library';
          const library = [condition, design?.id ?? libraryIds[condition], hasLibrary ? withLibrary : withoutLibrary];
          const id = jobId('trial', taskId, problem.id, library, identityOf(implementer), attempt);
          const [audit = null, ...earlierAudits] =
            hasLibrary && !design?.revises ? auditorIds.map((each) => id + each) : [];
          const share = design?.share ?? shares.others++;
          return { id, task, problem, implementer, condition, design, attempt, share, audit, earlierAudits };
        }),
      );

    for (const attempt of attempts) {
      for (const designer of plan.conditions.includes('designed') ? plan.designers : []) {
        const id = jobId('design', taskId, task.libraryName, task.brief, identityOf(designer), attempt);
        const design: Design = { id, task, designer, attempt, share: shares.designs++, revises: null };
        const trials = trialsOf('designed', attempt, design, task.problems);
        grid.designs.push(design);
        grid.trials.push(...trials);
        const heldOut = task.problems.filter((problem) => isHeldOut(task, problem));
        if (!plan.revises || !auditor || heldOut.length === 0) continue;
        const feedback = trials.filter(({ problem }) => !heldOut.includes(problem));
        const revision = {
          ...design,
          id: jobId(
            'revision',
            id,
            feedback.map(({ audit }) => audit),
          ),
          revises: { design, feedback },
        };
        grid.revisions.push(revision);
        grid.retrials.push(...trialsOf('designed', attempt, revision, heldOut));
      }
      for (const condition of plan.conditions.filter((each) => each !== 'designed'))
        grid.trials.push(...trialsOf(condition, attempt, null, task.problems));
    }
  }
  return grid;
}

export function jobsIn({ designs, trials, revisions, retrials }: Grid): { id: string; share: number }[] {
  const audits = trials.flatMap(({ audit, share }) => (audit === null ? [] : { id: audit, share }));
  return [...designs, ...trials, ...audits, ...revisions, ...retrials];
}
