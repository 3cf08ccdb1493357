import { scoreGrade } from '../../experiments/libraries/outcomes.ts';
import { gradeReference, openTask } from '../../experiments/tasks/admission.ts';
import { readTasks } from '../../experiments/tasks/task-folder.ts';
import { folderOf } from '../../experiments/tree.ts';
import type { Engine } from '../app/engine.ts';
import { stagingEnvironment } from '../experiments/sitting.ts';
import type { EncodedFiles, GradedReference } from './api.ts';
import { decodeFiles } from './transport.ts';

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
