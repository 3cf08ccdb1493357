import { scoreGrade } from '../../src/experiments/libraries/outcomes.ts';
import { gradeReference, openTask } from '../../src/experiments/tasks/admission.ts';
import { readTasks } from '../../src/experiments/tasks/task-folder.ts';
import { folderOf } from '../../src/experiments/tree.ts';
import type { Engine } from '../../src/engine/engine.ts';
import { stagingEnvironment } from '../../src/engine/experiments/execution.ts';
import type { EncodedFiles } from '../../src/engine/commands/api.ts';
import { decodeFiles } from '../../src/engine/commands/transport.ts';

/** Grades every solution in a task's folder, as a trial would be graded. */
export async function gradeReferences(engine: Engine, files: EncodedFiles, caseSeconds?: number) {
  const staging = stagingEnvironment(engine);
  const { confined } = staging;
  const limitsAsked = new Set<number>();
  // A test of a case that hangs need not sit out the whole limit, twice.
  if (caseSeconds)
    staging.confined = async (...given) => {
      const runtime = await confined(...given);
      const runCases = runtime.runCases.bind(runtime);
      runtime.runCases = (project, entry, cases, limits) => {
        limitsAsked.add(limits.seconds);
        return runCases(project, entry, cases, { ...limits, seconds: caseSeconds });
      };
      return runtime;
    };
  const graded = [];
  const notes: string[] = [];
  for (const source of readTasks(folderOf(decodeFiles(files)), '').tasks) {
    const { task, notes: more } = await openTask(source, staging);
    notes.push(...more);
    for (const problem of source.problems)
      for (const library of problem.solutions.keys()) {
        const grade = await gradeReference(task, problem, library, staging);
        const { metrics } = problem.reference;
        graded.push({ problem: problem.name, library, grade, score: metrics && scoreGrade(grade, metrics).score });
      }
  }
  return { graded, notes, limitsAsked: [...limitsAsked] };
}
