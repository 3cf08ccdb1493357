import { scoreGrade } from '../../bench/libraries/outcomes.ts';
import { gradeReference, openTask } from '../../bench/tasks/admission.ts';
import { readTasks } from '../../bench/tasks/task-folder.ts';
import { folderOf } from '../../bench/tree.ts';
import type { Engine } from '../app/engine.ts';
import { workbenchOf } from '../experiments/sitting.ts';
import type { EncodedFiles, GradedReference } from './api.ts';
import { decodeFiles } from './transport.ts';

export async function gradeReferences(engine: Engine, files: EncodedFiles): Promise<GradedReference[]> {
  const workbench = workbenchOf(engine);
  const graded: GradedReference[] = [];
  for (const source of readTasks(folderOf(decodeFiles(files)), '').tasks) {
    const { task } = await openTask(source, workbench);
    for (const problem of source.problems)
      for (const library of problem.solutions.keys()) {
        const grade = await gradeReference(task, problem, library, workbench);
        const { metrics } = problem.reference;
        graded.push({ problem: problem.name, library, grade, score: metrics && scoreGrade(grade, metrics).score });
      }
  }
  return graded;
}
