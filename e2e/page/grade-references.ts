import { scoreGrade } from '../../src/experiments/libraries/outcomes.ts';
import { gradeReference, openTask } from '../../src/experiments/tasks/admission.ts';
import { readTasks } from '../../src/experiments/tasks/task-folder.ts';
import { folderOf } from '../../src/experiments/tree.ts';
import type { Engine } from '../../src/engine/engine.ts';
import { stagingEnvironment } from '../../src/engine/experiments/execution.ts';
import type { EncodedFiles, GradedReference } from '../../src/engine/commands/api.ts';
import { decodeFiles } from '../../src/engine/commands/transport.ts';

export async function gradeReferences(engine: Engine, files: EncodedFiles): Promise<GradedReference[]> {
  const staging = stagingEnvironment(engine);
  const graded: GradedReference[] = [];
  for (const source of readTasks(folderOf(decodeFiles(files)), '').tasks) {
    const { task } = await openTask(source, staging);
    for (const problem of source.problems)
      for (const library of problem.solutions.keys()) {
        const grade = await gradeReference(task, problem, library, staging);
        const { metrics } = problem.reference;
        graded.push({ problem: problem.name, library, grade, score: metrics && scoreGrade(grade, metrics).score });
      }
  }
  return graded;
}
