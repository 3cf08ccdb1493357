// The phases of a library experiment: design, evaluation and grading, then audit and revision.
import { auditor as auditorRole } from '../../machine/roles/auditor.ts';
import { resultOf } from '../../machine/roles/role.ts';
import { plainTextOf } from '../../util/text-of.ts';
import type { Agent, Job } from '../job.ts';
import type { GradingEnvironment } from '../environment.ts';
import { whyNotImportable } from '../tasks/admission.ts';
import { gradeSolution } from '../tasks/grading.ts';
import { auditRun, designRun, revisionRun, trialRun } from './briefs.ts';
import { gridOf, type Design, type Trial } from './grid.ts';
import type { Results } from '../outcomes.ts';
import { designedLibrary, libraryOf, outcomeOf, symptomsOf, type Outcome, type Symptom } from './outcomes.ts';
import type { Plan } from './plan.ts';
import { quickStartIn } from './quick-start.ts';

const settled = (outcome: Outcome): Promise<{ outcome: Outcome }> => Promise.resolve({ outcome });

function designJob(design: Design, environment: GradingEnvironment): Job {
  const { id, share, task, designer, revises } = design;
  const audits = revises?.feedback.flatMap(({ audit }) => audit ?? []) ?? [];
  return {
    id,
    share,
    model: designer.choice,
    needs: audits,
    begin({ results }) {
      if (!revises) return Promise.resolve({ run: designRun(design) });
      const findings = audits
        .flatMap((audit) => Object.values(outcomeOf('audit', results, audit)?.findings ?? {}))
        .filter((each) => each !== null);
      if (findings.length === 0) return settled({ kind: 'needless' });
      return Promise.resolve({ run: revisionRun(design, designedLibrary(revises.design, results).files, findings) });
    },
    // However the run ended, all that is asked is that the library imports.
    async conclude(state, { results }): Promise<Outcome> {
      const files = [...state.files];
      const readme = files.find(([path]) => /^readme(\.md)?$/i.test(path));
      return {
        kind: 'design',
        files,
        whyUnusable: await whyNotImportable(task, { ...designedLibrary(design, results), files }, environment),
        quickStart: readme ? quickStartIn(plainTextOf(await environment.read(readme[1]))) : null,
      };
    },
  };
}

function trialJob(trial: Trial, plan: Plan, environment: GradingEnvironment): Job {
  const { id, share, task, problem, implementer, design } = trial;
  return {
    id,
    share,
    model: implementer.choice,
    needs: design ? [design.id] : [],
    begin({ results }) {
      const designed = design && outcomeOf('design', results, design.id);
      if (design && !designed) return settled({ kind: 'needless' });
      if (!designed?.whyUnusable) return Promise.resolve({ run: trialRun(trial, libraryOf(trial, results), plan) });
      const untried = { files: [], metrics: null, passed: 0, total: problem.testCount, failures: [], whyEnded: null };
      return settled({ kind: 'trial', ...untried, reason: designed.whyUnusable });
    },
    async conclude(state, { results }): Promise<Outcome> {
      const grade = await gradeSolution(task, problem, libraryOf(trial, results), [...state.files], environment);
      return { kind: 'trial', ...grade, whyEnded: state.halt?.message ?? null };
    },
  };
}

function auditJob(id: string, trial: Trial, auditor: Agent): Job {
  const symptomsIn = (results: Results): Symptom[] => {
    const grade = outcomeOf('trial', results, trial.id);
    return grade ? symptomsOf(grade, trial.problem) : [];
  };
  return {
    id,
    share: trial.share,
    model: auditor.choice,
    needs: [trial.id],
    async begin(earlier) {
      const { results } = earlier;
      const [grade, library, symptoms] = [
        outcomeOf('trial', results, trial.id),
        libraryOf(trial, results),
        symptomsIn(results),
      ];
      if (!grade || !library || symptoms.length === 0) return settled({ kind: 'needless' });
      return {
        run: auditRun(trial, { library, grade, symptoms, events: await earlier.events(trial.id) }, auditor.choice),
      };
    },
    conclude({ program }, { results }) {
      const findings = symptomsIn(results).map(
        (symptom, index) => [symptom, resultOf(auditorRole, program[index])] as const,
      );
      return Promise.resolve<Outcome>({ kind: 'audit', findings: Object.fromEntries(findings) });
    },
  };
}

export function libraryJobs(plan: Plan, environment: GradingEnvironment): Job[] {
  const { designs, trials, revisions, retrials } = gridOf(plan);
  const { auditor } = plan;
  return [
    ...designs.map((design) => designJob(design, environment)),
    ...trials.map((trial) => trialJob(trial, plan, environment)),
    ...trials.flatMap((trial) => (auditor && trial.audit ? auditJob(trial.audit, trial, auditor) : [])),
    ...revisions.map((design) => designJob(design, environment)),
    ...retrials.map((trial) => trialJob(trial, plan, environment)),
  ];
}
