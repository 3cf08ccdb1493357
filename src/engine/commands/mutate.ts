// The engine's part of `tabwright check --mutate`.
import { Planter } from '../../machine/mutation/planter.ts';
import { trySample } from '../../machine/mutation/sample.ts';
import { NotSurveyed, type Subject } from '../../machine/mutation/survey.ts';
import { describeMutation } from '../../run/acceptance/findings.ts';
import type { CheckReport } from '../../run/check.ts';
import type { Finding } from '../../run/findings.ts';
import { describeMutant } from '../../run/mutants.ts';
import { plainTextOf } from '../../util/text-of.ts';
import type { MutationScore } from './api.ts';

interface Planted {
  mutation: MutationScore;
  findings: Finding[];
}

function notPlanted(why: string): Planted {
  const message = `No fault was planted. ${why}`;
  return { mutation: { tried: 0, caught: 0 }, findings: [{ kind: 'mutation', severity: 'note', message }] };
}

export async function plantFaults(subject: Subject, seconds: number, { aborted }: CheckReport): Promise<Planted> {
  if (aborted !== null) return notPlanted('The check did not reach its end.');
  const { files, limits } = subject;
  try {
    const mutation = await Planter.use(subject, (planter) => trySample(planter, { ...limits, seconds }));
    if (!mutation) return notPlanted('This runtime cannot do that.');
    const survivors = mutation.survivors.map((mutant): Finding => {
      const { path, line } = mutant;
      const message = `No test failed when ${describeMutant(mutant, plainTextOf(files.get(path) ?? ''))}.`;
      return { kind: 'survived', severity: 'note', message, path, line };
    });
    const summary: Finding = { kind: 'mutation', severity: 'note', message: describeMutation(mutation) };
    return { mutation: { tried: mutation.tried, caught: mutation.caught }, findings: [...survivors, summary] };
  } catch (error) {
    if (error instanceof NotSurveyed) return notPlanted(error.message);
    throw error;
  }
}
