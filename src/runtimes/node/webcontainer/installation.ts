import type { ProjectFiles } from '../../../run/runtime.ts';
import { textOf } from '../../../util/text-of.ts';
import { dependenciesOf, workspacesOf } from '../workspaces.ts';

const NETWORK_FAULT = /\bcode (ENOTFOUND|EAI_AGAIN|ECONN\w+|ETIMEDOUT|ERR_SOCKET_TIMEOUT|E5\d\d)\b/;

/** The project's dependencies cannot be installed as they are declared. */
export class InstallFailed extends Error {}

/** The files that decide what `npm install` fetches, and nothing else, so that other edits need no install. */
export function installationFiles(files: ProjectFiles): [name: string, text: string][] {
  const dependencies = Object.entries(dependenciesOf(files)).sort(([a], [b]) => (a < b ? -1 : 1));
  if (dependencies.length === 0) return [];
  // A lock file that knows of workspaces does not fit this one flat list.
  const lock = workspacesOf(files).length > 0 ? undefined : files.get('package-lock.json');
  const manifest = JSON.stringify({ private: true, dependencies: Object.fromEntries(dependencies) });
  return [
    ['package.json', manifest],
    ...(lock === undefined ? [] : [['package-lock.json', textOf(lock)] as [string, string]]),
  ];
}

/** A registry that is out of reach is no fault of the project's, so the model is not asked to mend it. */
export function installError(output: string): Error {
  const fault = NETWORK_FAULT.exec(output)?.[1];
  if (fault)
    return new Error(
      `npm could not reach its registry (${fault}). Check your connection, or turn WebContainers off in Settings.`,
    );
  const errors = [...output.matchAll(/npm (?:error|ERR!) +(\S.*)/g)].map(([, line]) => line).slice(0, 3);
  return new InstallFailed(`npm install failed: ${(errors.join('; ') || output.trim()).slice(0, 500)}`);
}
