// The Vitest command in a project's test script.
import type { ProjectFiles } from '../../../run/runtime.ts';
import { testCommandsOf, type Word } from '../commands.ts';
import { readManifest } from '../manifest.ts';

const WITH_VALUE = /^(-c|--(config|environment|dir|reporter|outputFile|testTimeout|pool|maxWorkers))$/;
const HARMLESS =
  /^(-w|--(run|watch|no-watch|silent|reporter|outputFile|no-color|color|passWithNoTests|coverage|maxWorkers|no-file-parallelism))$/;

export interface VitestCommand {
  /** As they were given, less those that would keep it from ending or reporting. */
  args: string[];
  /** A test file's path must hold one of these, if there are any. */
  filters: string[];
  configFile: string | undefined;
  /** Options that its flags set. */
  options: Record<string, unknown>;
  variables: Record<string, string>;
  hasCoverage: boolean;
  /** The other commands of `npm test`. */
  others: Word[][];
}

/** Null if `npm test` does not run Vitest. A project that has no test script yet runs it if it declares it. */
export function vitestCommandOf(files: ProjectFiles): VitestCommand | null {
  const { scripts = {}, dependencies = {} } = readManifest(files) ?? {};
  const commands = testCommandsOf(scripts.test?.trim() || !('vitest' in dependencies) ? scripts : { test: 'vitest' });
  const all = commands.map((words) => words.map(({ text }) => text));
  const words = all.find((each) => /^((\w+=\S*|npx|cross-env) )*vitest( |$)/.test(each.join(' ')));
  if (!words) return null;
  const at = words.indexOf('vitest');
  const variables = words.slice(0, at).flatMap((word) => (word.includes('=') ? [word.split(/=(.*)/s, 2)] : []));
  const command: VitestCommand = {
    args: [],
    filters: [],
    configFile: undefined,
    options: {},
    variables: Object.fromEntries(variables) as Record<string, string>,
    hasCoverage: words.includes('--coverage'),
    others: commands.filter((_, index) => all[index] !== words),
  };
  const rest = words.slice(/^(run|watch|dev)$/.test(words[at + 1] ?? '') ? at + 2 : at + 1);
  for (let word; (word = rest.shift()) !== undefined;) {
    const [flag = '', joined] = word.split(/=(.*)/s);
    const value = joined ?? (WITH_VALUE.test(flag) ? rest.shift() : undefined);
    if (HARMLESS.test(flag)) continue;
    if (!word.startsWith('-')) command.filters.push(word);
    else if (/^(-c|--config)$/.test(flag)) command.configFile = value?.replace(/^\.\//, '');
    else command.options[flag.replace(/^-+/, '')] = value === undefined ? true : Number(value) || value;
    if (word.startsWith('-')) command.args.push(value === undefined ? flag : `${flag}=${value}`);
  }
  return command;
}
