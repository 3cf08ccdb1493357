// The models of an experiment, and how one is changed once it has begun.
import { plural } from '../util/plural.ts';
import type { ModelChoice } from '../run/settings.ts';
import { outcomeOf as benchmarkOutcome } from './benchmarks/outcomes.ts';
import { newBenchmark, type BenchmarkDocument } from './benchmarks/plan.ts';
import { listJobs, type ExperimentDocument } from './experiment.ts';
import { freeName } from './free-name.ts';
import { identityOf, type Agent } from './job.ts';
import { outcomeOf as libraryOutcome } from './libraries/outcomes.ts';
import type { Results } from './outcomes.ts';

export interface Member {
  role: 'designer' | 'implementer' | 'auditor' | 'builder' | 'judge';
  agent: Agent;
}

export function agentFor(choice: ModelChoice, takenLabels: readonly string[]): Agent {
  return { label: freeName(choice.effort ? `${choice.model} (${choice.effort})` : choice.model, takenLabels), choice };
}

export function membersOf(document: ExperimentDocument): Member[] {
  const as = (role: Member['role'], ...agents: (Agent | null)[]): Member[] =>
    agents.flatMap((agent) => (agent ? { role, agent } : []));
  if (document.kind === 'benchmarks')
    return [...as('builder', ...document.plan.models), ...as('judge', document.plan.judge)];
  const { designers, implementers, auditor } = document.plan;
  return [...as('designer', ...designers), ...as('implementer', ...implementers), ...as('auditor', auditor)];
}

/** Every run is judged afresh, and keeps its verdicts until then. */
export function withJudge({ plan, limits }: BenchmarkDocument, choice: ModelChoice): BenchmarkDocument {
  const { judge, earlierJudges = [] } = plan;
  if (!judge) return newBenchmark({ ...plan, judge: { label: choice.model, choice } }, limits);
  // Verdicts are kept by their judge's label, so the same model needs a new one to judge afresh.
  const label = `${choice.model}, round ${Number(/, round (\d+)$/.exec(judge.label)?.[1] ?? 1) + 1}`;
  return newBenchmark({ ...plan, judge: { label, choice }, earlierJudges: [judge, ...earlierJudges] }, limits);
}

function replaced(document: ExperimentDocument, { role, agent }: Member, choice: ModelChoice): ExperimentDocument {
  const isSame = identityOf({ ...agent, choice }) === identityOf(agent);
  const next = (others: Agent[]): Agent =>
    isSame
      ? { ...agent, choice }
      : agentFor(
          choice,
          others.map(({ label }) => label),
        );
  const among = (agents: Agent[]): Agent[] =>
    agents.map((each) => (each.label === agent.label ? next(agents.filter((other) => other !== each)) : each));
  if (document.kind === 'benchmarks') {
    const { plan } = document;
    if (role === 'builder') return { ...document, plan: { ...plan, models: among(plan.models) } };
    return isSame ? { ...document, plan: { ...plan, judge: next([]) } } : withJudge(document, choice);
  }
  const { plan } = document;
  if (role === 'designer') return { ...document, plan: { ...plan, designers: among(plan.designers) } };
  if (role === 'implementer') return { ...document, plan: { ...plan, implementers: among(plan.implementers) } };
  const earlier = isSame ? {} : { earlierAuditors: [agent, ...(plan.earlierAuditors ?? [])] };
  return { ...document, plan: { ...plan, auditor: next([]), ...earlier } };
}

/** Throws if results that were paid for would drop out of the tables. */
export function withModel(
  document: ExperimentDocument,
  member: Member,
  choice: ModelChoice,
  results: Results,
): ExperimentDocument {
  const { role, agent } = member;
  if (!membersOf(document).some((each) => each.role === role && identityOf(each.agent) === identityOf(agent)))
    throw new Error(`Another tab has changed the ${role}. Close this, and look again.`);
  const changed = replaced(document, member, choice);
  const kept = new Set(listJobs(changed).map(({ id }) => id));
  // An audit or a verdict stays on show until its successor has one.
  const stays = (id: string): boolean =>
    kept.has(id) || (libraryOutcome('audit', results, id) ?? benchmarkOutcome('judging', results, id)) !== null;
  const lost = listJobs(document).filter(({ id }) => results.get(id)?.spent && !stays(id)).length;
  if (lost > 0)
    throw new Error(
      `That would lose ${plural(lost, 'result')} of ${agent.label}. Keep its provider, model, window and effort, and change only its address, key or price; or start a new experiment.`,
    );
  return changed;
}
