// A reporter for the real Vitest, which leaves its tree of tasks in ../vitest.json.
import { writeFileSync } from 'node:fs';
import type { Task, TaskError } from '../../vitest/results.ts';

interface FileTask extends Task {
  filepath: string;
}

interface Vitest {
  snapshot: { summary: { added: number } };
}

const plainError = ({ name, message, stack, diff }: TaskError): TaskError => ({ name, message, stack, diff });

function plain({ type, name, mode, tasks, location, result }: Task): Task {
  const { state = '', errors, note } = result ?? {};
  return {
    type,
    name,
    mode,
    location,
    tasks: tasks?.map(plain),
    result: result && { state, note, errors: errors?.map(plainError) },
  };
}

export default class Reporter {
  #vitest: Vitest | undefined;

  onInit(vitest: Vitest): void {
    this.#vitest = vitest;
  }

  /** Up to Vitest 3. */
  onFinished(files: FileTask[], errors: (TaskError & { VITEST_TEST_PATH?: string })[]): void {
    const report = {
      root: process.cwd(),
      files: files.map((file) => ({ path: file.filepath, task: plain(file) })),
      errors: errors.map((error) => ({ path: error.VITEST_TEST_PATH ?? files[0]?.filepath, error: plainError(error) })),
      unstored: this.#vitest?.snapshot.summary.added ?? 0,
    };
    writeFileSync('../vitest.json', JSON.stringify(report));
  }

  onTestRunEnd(modules: { task: FileTask }[], errors: TaskError[]): void {
    this.onFinished(
      modules.map(({ task }) => task),
      errors,
    );
  }
}
