// Turns Vitest's tree of tasks into results, with the ids that `Executor` describes.
import type { TestResult } from '../../../run/check.ts';

const MAX_MESSAGE = 300;
const MAX_DETAIL = 4000;
// eslint-disable-next-line no-control-regex -- terminal codes begin with a control character
const COLOURS = /\u001B\[[\d;]*m/g;
const FOREIGN_FRAME = /^ +at .*(node_modules|blob:|node:|<anonymous>|data:).*$\n?/gm;
const OWN_FRAME = /^\s+at (?:.*\(|async )?([^/:()\s][^:()]*):(\d+):\d+\)?$/m;

export interface TaskError {
  name?: string;
  message?: string;
  stack?: string;
  diff?: string;
}

export interface Task {
  type: string;
  name: string;
  mode: string;
  tasks?: Task[];
  location?: { line: number };
  result?: { state: string; errors?: TaskError[]; note?: string };
}

export function describeErrors(errors: readonly TaskError[], root: string): Partial<TestResult> {
  const tidy = (text = ''): string =>
    text
      .replaceAll(COLOURS, '')
      .replaceAll(FOREIGN_FRAME, '')
      .replaceAll(`file://${root}/`, '')
      .replaceAll(`${root}/`, '')
      .trim();
  const [{ name = 'Error', message = '', stack, diff } = {}] = errors;
  const frames = tidy(
    stack
      ?.match(/^ +at .*/gm)
      ?.join('\n')
      .replace(/^/, '\n'),
  ).replace(/^at /, '    at ');
  const [, path, line] = OWN_FRAME.exec(frames) ?? [];
  // Testing Library prints the whole page, which must not push the place out.
  const words = [tidy(`${name}: ${message}`), tidy(diff)]
    .filter(Boolean)
    .join('\n')
    .slice(0, MAX_DETAIL - 1000);
  return {
    message: tidy(`${name}: ${message}`)
      .replace(/\n\n[^]*/, '')
      .replaceAll(/\s+/g, ' ')
      .slice(0, MAX_MESSAGE),
    detail: `${words}\n${frames}`.slice(0, MAX_DETAIL).trimEnd(),
    ...(path && { path, line: Number(line) }),
  };
}

export function idsIn(file: Task, path: string): Map<Task, string> {
  const [ids, counts] = [new Map<Task, string>(), new Map<string, number>()];
  const visit = (task: Task, id: string): void => {
    const count = task.type === 'test' ? (counts.get(id) ?? 0) + 1 : 1;
    if (task.type === 'test') counts.set(id, count);
    ids.set(task, count > 1 ? `${id} (${count})` : id);
    for (const child of task.tasks ?? []) visit(child, `${id}::${child.name}`);
  };
  visit(file, path);
  return ids;
}

/** A suite or a file has a result only if it fails by itself. */
export function resultOf(
  { type, mode, location, result }: Task,
  id: string,
  path: string,
  root: string,
): TestResult | null {
  const place = { id, path, line: location?.line ?? null };
  if (result?.state === 'fail' && (type === 'test' || result.errors?.length))
    return { ...place, outcome: 'failed', ...describeErrors(result.errors ?? [], root) };
  if (type !== 'test') return null;
  if (result?.state === 'pass') return { ...place, outcome: 'passed' };
  const isSkipped = /^(skip|todo)$/.test(result?.state ?? mode);
  return isSkipped
    ? { ...place, outcome: 'skipped', ...(result?.note && { message: result.note }) }
    : { ...place, outcome: 'failed', message: 'The test did not finish.' };
}

/** An error that no test caught fails the whole run, even if every test has passed. */
export function unhandledResult(error: TaskError, path: string, root: string): TestResult {
  const described = describeErrors([error], root);
  return {
    id: path,
    path,
    line: null,
    outcome: 'failed',
    ...described,
    message: `Unhandled ${described.message ?? ''}`,
  };
}
