import type { Finding } from '../../run/findings.ts';
import { tidyPath } from '../../run/paths.ts';
import type { ProjectFiles } from '../../run/runtime.ts';
import { asNodeCommand, commandsOf, START_SCRIPTS } from './commands.ts';
import { readManifest } from './manifest.ts';

const ENDINGS = ['', '.js', '.json', '/index.js', '/package.json'];
/** A build makes these, or an install brings them. */
const MADE_LATER = /^(dist|build|out|node_modules)\/|[$*]/;

/** The files that package.json has Node run, each with what names it. */
export function entryPoints(files: ProjectFiles): (readonly [what: string, path: string])[] {
  const manifest = readManifest(files);
  if (!manifest) return [];
  const started = START_SCRIPTS.flatMap((script) =>
    commandsOf(manifest.scripts, script).flatMap((words) => {
      const command = asNodeCommand(words);
      const isLoaded = command?.flags.some((flag) => /^(-e|-p|--eval|--print|--test|--run)$/.test(flag));
      const [file] = isLoaded ? [] : (command?.operands ?? []);
      return file ? [[`Its ${script} script`, tidyPath(file.text)] as const] : [];
    }),
  );
  return [...started, ...manifest.bin.map((path) => ['Its bin entry', tidyPath(path)] as const)];
}

/** No test loads the file that starts a project, so none notices that it is not there. */
export function missingEntryPoints(files: ProjectFiles): Finding[] {
  const isThere = (path: string): boolean =>
    path === '' || MADE_LATER.test(path) || ENDINGS.some((ending) => files.has(path + ending));
  return (/^(.*&& *)?vite build$|^$/.test(readManifest(files)?.scripts.build ?? '') ? entryPoints(files) : [])
    .filter(([, path]) => !isThere(path))
    .map(([what, path]) => {
      const message = `The project would not start. ${what} in package.json names ${path}, which does not exist.`;
      return {
        kind: 'incomplete',
        severity: 'caveat',
        message,
        path: 'package.json',
        subject: `${what} ${path}`,
        due: 'end',
      };
    });
}
