import { taskNameOf } from '../../experiments/benchmarks/built-in.ts';
import { MAX_PROBLEM_FILE_BYTES, readProblems, type Problem } from '../../experiments/benchmarks/humaneval.ts';
import type { SpecTask } from '../../experiments/benchmarks/plan.ts';
import { readGzippedText } from '../../sharing/gzipped-text.ts';
import { readSpec } from '../../sharing/spec-file.ts';

export async function readSpecFile(file: File, kind: string): Promise<SpecTask> {
  return { name: taskNameOf(file.name), spec: await readSpec(file), domain: kind };
}

export async function readProblemFile(file: File): Promise<Problem[]> {
  return readProblems(await readGzippedText(file, file.name, MAX_PROBLEM_FILE_BYTES), file.name);
}
