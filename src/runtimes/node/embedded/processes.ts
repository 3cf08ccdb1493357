// What node:test and Vitest share: each test file gets a process of its own, and the disk that the one before left.
import type { TestResult } from '../../../run/check.ts';
import type { JobLimits, ProjectFiles } from '../../../run/runtime.ts';
import { collectTests } from '../../sandbox/results.ts';
import { JobAborted, type JobOptions, type Sandbox } from '../../sandbox/sandbox.ts';
import type { NodeTestRun } from '../executor.ts';
import { PROJECT } from '../modules/paths.ts';
import workerSource from './guest/worker.ts?bundle';
import type { DiskChanges } from './jobs.ts';
import { SharedDisk } from './shared-files.ts';

export { workerSource };
export const WORKER_SOURCE = new Blob([workerSource]);

export interface TestProcesses {
  paths: readonly string[];
  take(index: number): Promise<Sandbox>;
  run(sandbox: Sandbox, index: number, disk: DiskChanges, options: JobOptions): Promise<unknown>;
}

export const diskWith = (files: ProjectFiles): DiskChanges =>
  new Map([...files].map(([path, content]) => [`${PROJECT}/${path}`, { kind: 'file', content }]));

function markedIfUnsupported(test: TestResult): TestResult {
  const isOurs = /embedded Node runtime|(with|in) this runtime/.test(`${test.message ?? ''}${test.detail ?? ''}`);
  return test.outcome === 'failed' && isOurs ? { ...test, isUnsupported: true } : test;
}

export async function inTurn(disk: SharedDisk, options: JobOptions, processes: TestProcesses): Promise<void> {
  // The limit is for the project's code, so waiting for a worker does not count.
  let { seconds } = options;
  for (const [index, path] of processes.paths.entries()) {
    const sandbox = await processes.take(index);
    const start = performance.now();
    disk.add(
      path,
      await processes.run(sandbox, index, disk.image, { ...options, seconds }).finally(() => sandbox.end()),
    );
    seconds -= (performance.now() - start) / 1000;
  }
}

export async function runInTurn(image: DiskChanges, limits: JobLimits, processes: TestProcesses): Promise<NodeTestRun> {
  const disk = new SharedDisk(image);
  const run: Sandbox['run'] = (_job, _input, options) =>
    inTurn(disk, options, processes).catch((error: unknown) => {
      const isTimeout = error instanceof JobAborted && error.reason === 'timeout';
      throw isTimeout ? new JobAborted('timeout', `Timed out after ${limits.seconds} s`) : error;
    });
  const result = await collectTests({ run }, null, limits);
  return { ...result, tests: result.tests.map(markedIfUnsupported), notes: [], findings: disk.findings() };
}
