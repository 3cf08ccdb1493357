import { MAX_PROBLEM_FILE_BYTES, readProblems, type Problem } from '../../experiments/benchmarks/humaneval.ts';
import { readGzippedText } from '../../sharing/gzipped-text.ts';

export async function readProblemFile(file: File): Promise<Problem[]> {
  return readProblems(await readGzippedText(file, file.name, MAX_PROBLEM_FILE_BYTES), file.name);
}
