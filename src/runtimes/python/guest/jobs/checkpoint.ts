import type { Job } from '../../../sandbox/serve-jobs.ts';
import type { InstallInput } from '../../jobs.ts';
import { memory } from '../boot.ts';
import { saveCheckpoint } from '../checkpoint.ts';
import { emscriptenOf } from '../emscripten.ts';
import { callMain, pyodide, threads } from '../python.ts';
import { listenForTaint } from '../taint.ts';
import { install } from './install.ts';

export function checkpointJobs(port: MessagePort): Record<string, Job> {
  let restore: (() => void) | null = null;
  return {
    install(input: InstallInput): Promise<void> {
      restore = null;
      listenForTaint(null);
      return install(input);
    },

    saveCheckpoint(): void {
      restore = saveCheckpoint(emscriptenOf(pyodide));
      // The page keeps the fact, since code that has reached JavaScript could make the worker deny it.
      listenForTaint(() => port.postMessage({ type: 'tainted' }));
    },

    async rollBack(): Promise<void> {
      if (!restore) throw new Error('There is no checkpoint');
      restore();
      threads.forget();
      memory.ranOut = false;
      await callMain('wake', {});
    },
  };
}
