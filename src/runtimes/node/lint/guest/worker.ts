import { serveJobs } from '../../../sandbox/serve-jobs.ts';
import type { LintInput } from '../jobs.ts';
import { Linter } from './linter.ts';

export default function serve(port: MessagePort): void {
  const linter = new Linter();
  serveJobs(port, { lint: (input: LintInput) => linter.lint(input) }, String);
}
