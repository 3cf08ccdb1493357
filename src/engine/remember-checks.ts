import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { isProvisional, type CheckReport } from '../run/check.ts';
import type { ProjectFiles, Runtime } from '../run/runtime.ts';

function fingerprint(files: ProjectFiles, conditions: unknown): string {
  const hash = sha256.create().update(utf8ToBytes(JSON.stringify(conditions)));
  for (const [path, content] of files) {
    const bytes = typeof content === 'string' ? utf8ToBytes(content) : content;
    hash.update(utf8ToBytes(JSON.stringify([path, bytes.length]))).update(bytes);
  }
  return bytesToHex(hash.digest());
}

/** Models often return to files that they had before. Those are not checked again, unless the result may have been bad luck. */
export function rememberChecks(runtime: Runtime): Runtime {
  const reports = new Map<string, CheckReport>();
  return {
    describe: runtime.describe?.bind(runtime),
    run: (files, script, limits) => runtime.run(files, script, limits),
    browse: runtime.browse?.bind(runtime),
    openTrials: runtime.openTrials?.bind(runtime),
    async check(files, limits, scope) {
      const key = fingerprint(files, [limits.seconds, scope, await runtime.describe?.(limits.signal)]);
      const report = reports.get(key) ?? (await runtime.check(files, limits, scope));
      if (!isProvisional(report)) reports.set(key, report);
      return report;
    },
  };
}
