import type { CheckReport } from '../run/check.ts';
import { hashOf } from '../run/contents.ts';
import type { ProjectFiles, Runtime } from '../run/runtime.ts';

function fingerprint(files: ProjectFiles, seconds: number, abilities: string | undefined): string {
  return hashOf(JSON.stringify([seconds, abilities, ...files]));
}

/** Models often return to files that they had before. Those are not checked again. */
export function rememberChecks(runtime: Runtime): Runtime {
  const reports = new Map<string, CheckReport>();
  return {
    describe: runtime.describe?.bind(runtime),
    run: (files, script, limits) => runtime.run(files, script, limits),
    async check(files, limits) {
      const key = fingerprint(files, limits.seconds, await runtime.describe?.(limits.signal));
      const report = reports.get(key) ?? (await runtime.check(files, limits));
      reports.set(key, report);
      return report;
    },
  };
}
