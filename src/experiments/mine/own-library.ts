// A library that the user has brought, with the problems written for it, as the form holds them.
import { parse, quote } from 'shell-quote';
import { stringify } from 'yaml';
import { z } from 'zod';
import { LIBRARY_FOLDER } from '../../run/confinement.ts';
import { fieldsOf, parseJson } from '../../util/json.ts';
import { movedInto } from '../../run/paths.ts';
import { metrics } from '../../scoring/metrics.ts';
import { MAIN_FILE } from '../../scoring/sources.ts';
import type { Case } from '../tasks/cases.ts';
import { CASES_FILE } from '../tasks/grading.ts';
import type { BroughtLibrary } from '../tasks/library-folder.ts';
import { readTasks, type TaskSource } from '../tasks/task-folder.ts';
import { language } from '../tasks/task.ts';
import type { Folder } from '../tree.ts';

const typedCase = z.object({
  name: z.string(),
  /** As in a shell. */
  args: z.string(),
  stdin: z.string(),
  files: z.array(z.object({ path: z.string(), text: z.string() })),
  compare: z.enum(['exact', 'json', 'contains']),
  stdout: z.string(),
  /** Each line must be in it. */
  stderr: z.string(),
  exitCode: z.string(),
});
export type TypedCase = z.infer<typeof typedCase>;

const ownProblem = z.object({
  id: z.string(),
  name: z.string(),
  instruction: z.string(),
  reference: z.string(),
  cases: z.array(typedCase),
  /** The reference's metrics, from when it passed its cases. Any edit takes them away. */
  admitted: metrics.nullable(),
  /** The run in which a model drafts it, or drafted it. */
  draft: z.object({ run: z.string(), isDone: z.boolean() }).nullable(),
});
export type OwnProblem = z.infer<typeof ownProblem>;

const ownLibrary = z.object({
  format: z.literal(1),
  id: z.string(),
  name: z.string(),
  language,
  files: z.array(z.tuple([z.string(), z.string()])),
  requirements: z.array(z.string()),
  problems: z.array(ownProblem),
});
export type OwnLibrary = z.infer<typeof ownLibrary>;

export const readOwnLibrary = (stored: unknown): OwnLibrary => fieldsOf(ownLibrary, stored, 'A stored library');

export const asBrought = (own: OwnLibrary): BroughtLibrary => ({ ...own, files: new Map(own.files) });

export function emptyCase(): TypedCase {
  return { name: '', args: '', stdin: '', files: [], compare: 'exact', stdout: '', stderr: '', exitCode: '0' };
}

const linesIn = (text: string): string[] => text.split('\n').filter((line) => line.trim());

function toCase(typed: TypedCase, index: number): Case {
  const name = typed.name.trim() || `Case ${index + 1}`;
  const args = parse(typed.args, (variable) => `$${variable}`).map((word) => {
    if (typeof word === 'string') return word;
    if ('pattern' in word) return word.pattern;
    throw new Error(`${name}: put quotes around arguments with characters such as |, > or #.`);
  });
  if (!/^\s*\d{0,3}\s*$/.test(typed.exitCode))
    throw new Error(`${name}: the exit code must be a number from 0 to 255.`);
  const [stdout, stderr] = [linesIn(typed.stdout), linesIn(typed.stderr)];
  return {
    name,
    ...(args.length > 0 && { args }),
    ...(typed.stdin && { stdin: typed.stdin }),
    ...(typed.files.length > 0 && {
      files: Object.fromEntries(typed.files.map(({ path, text }) => [path.trim(), text])),
    }),
    exit_code: Number(typed.exitCode),
    ...(typed.compare === 'exact' && { stdout: typed.stdout }),
    ...(typed.compare === 'json' && {
      stdout_json: parseJson(typed.stdout, `${name}: the expected output`) as Case['stdout_json'],
    }),
    ...(typed.compare === 'contains' && stdout.length > 0 && { stdout_has: stdout }),
    ...(stderr.length > 0 && { stderr_has: stderr }),
  };
}

export function toTypedCase(given: Case): TypedCase {
  if (given.env ?? given.files_after) throw new Error(`${given.name}: env and files_after cannot be used here.`);
  const asJson = (value: unknown): string => (value === undefined ? '' : JSON.stringify(value, null, 1));
  const compare = given.stdout !== undefined ? 'exact' : given.stdout_json !== undefined ? 'json' : 'contains';
  return {
    name: given.name,
    args: quote(given.args ?? []),
    stdin: given.stdin ?? asJson(given.stdin_json),
    files: Object.entries(given.files ?? {}).map(([path, text]) => ({ path, text })),
    compare,
    stdout: given.stdout ?? (asJson(given.stdout_json) || (given.stdout_has ?? []).join('\n')),
    stderr: (given.stderr_has ?? []).join('\n'),
    exitCode: String(given.exit_code ?? 0),
  };
}

function problemFiles({ name, language: written }: OwnLibrary, problem: OwnProblem): [string, string][] {
  const entry = MAIN_FILE[written];
  if (!/^[a-z\d][\w-]{0,59}$/i.test(problem.name))
    throw new Error('Name the problem with letters, digits and hyphens.');
  if (!problem.instruction.trim()) throw new Error('Say what the program must do.');
  if (!problem.reference.trim()) throw new Error('Write the reference.');
  if (problem.cases.length === 0) throw new Error('Add at least one case.');
  const asFile = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;
  // An implementer would have no other way to know.
  const naming = problem.instruction.includes(entry) ? '' : `\nThe program is \`${entry}\`.\n`;
  const files: [string, string][] = [
    ['instruction.md', `${problem.instruction.trim()}\n${naming}`],
    [`solution/${name}/${entry}`, problem.reference],
    [`tests/${CASES_FILE}`, asFile({ entry, cases: problem.cases.map(toCase) })],
  ];
  if (problem.admitted)
    files.push(['tests/static_reference.json', asFile({ library: name, metrics: problem.admitted })]);
  return movedInto(files, `evaluation/${problem.name}`);
}

export const admittedIn = ({ problems }: OwnLibrary): OwnProblem[] => problems.filter(({ admitted }) => admitted);

/** As a task's folder, which `tabwright bench` takes too. Throws a message for a problem that is not filled in. */
export function toTaskFolder(own: OwnLibrary, problems = admittedIn(own)): Folder {
  const stated = { library_name: own.name, language: own.language, problems: problems.map(({ name }) => name) };
  return new Map([
    ['task.yaml', stringify(stated)],
    ...movedInto(own.files, LIBRARY_FOLDER),
    ...problems.flatMap((problem) => problemFiles(own, problem)),
  ]);
}

export function toTask(own: OwnLibrary, problems?: OwnProblem[]): TaskSource {
  const {
    tasks: [task],
    refused,
  } = readTasks(toTaskFolder(own, problems), own.name);
  if (!task) throw new Error(`${own.name} cannot be used: ${refused[0]?.reason ?? ''}.`);
  return task;
}
