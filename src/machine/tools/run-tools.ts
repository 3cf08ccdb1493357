import { z } from 'zod';
import { testsWith, type TestResult } from '../../run/check.ts';
import { readProject } from '../../run/contents.ts';
import { isWithin, tidyPath } from '../../run/paths.ts';
import { textOf } from '../../util/text-of.ts';
import { checkSeen, filesSeen } from '../acceptance/blind.ts';
import { describeCheck, knownNotes } from '../check-text.ts';
import { warningsIn } from '../gates/enforce.ts';
import type { KindRules } from '../kind.ts';
import { fitsIn, takeTokens } from '../tokens.ts';
import { noticeRoom } from '../window.ts';
import { noSuchFile } from './near-miss.ts';
import { defineTool, failed, lineFrom, ok } from './tool.ts';

export const runTests = defineTool({
  name: 'run_tests',
  description: 'Get the lint and test results with tracebacks, those under `paths` first.',
  group: 'test',
  schema: z.object({ paths: z.array(z.string()).optional() }),
  needsCheck: () => true,
  // The whole suite always runs: a test that passes alone and fails among the others still blocks completion.
  run({ paths = [] }, { state, kind, role, room }) {
    if (!state.check) throw new Error('There is no check to show.');
    const check = checkSeen(state, role, state.check);
    const wanted = paths.map(tidyPath);
    const isUnder = (id: string, path: string): boolean =>
      isWithin(id, path) || id.startsWith(`${path}::`) || id.startsWith(`${path}[`);
    const rank = (id: string): number => (wanted.some((path) => isUnder(id, path)) ? 0 : 1);
    const isWanted = ({ id, isPreexisting }: TestResult): boolean => !isPreexisting || rank(id) === 0;
    const failures = testsWith(check, 'failed')
      .filter(isWanted)
      .sort((a, b) => rank(a.id) - rank(b.id));
    const empty = wanted.filter((path) => !check.tests.some((test) => isUnder(test.id, path)));
    const lines = [
      empty.length > 0 && `No test ran from ${empty.join(', ')}.`,
      ...(role.isBlind ? [] : warningsIn(state, kind, noticeRoom(state) / 2)),
      describeCheck(check, Math.min(room * 0.8, noticeRoom(state) * 2), { failures, known: knownNotes(state) }),
    ];
    return { ...ok(lines.filter(Boolean).join('\n')), showsCheck: true };
  },
  describe: (_, { text }) => ({ icon: 'read', title: 'Read the test results', detail: text }),
});

/** Keeps both ends of long output: a traceback comes last. */
function bothEnds(output: string, budget: number): string {
  if (fitsIn(output, budget)) return output;
  const head = takeTokens(output, budget / 3);
  let tailLength = Math.floor(budget * 3);
  while (!fitsIn(output.slice(-tailLength), budget / 2)) tailLength = Math.floor(tailLength * 0.7);
  return `${head}\n[output cut]\n${output.slice(Math.max(head.length, output.length - tailLength))}`;
}

/** A script with no extension is taken on trust, unless its first line names another program. */
function isScriptFor({ command, script }: NonNullable<KindRules['toolchain']>, path: string, text: string): boolean {
  const interpreter = /^#!.*/.exec(text)?.[0];
  return script.test(path) || (interpreter?.includes(command) ?? !/[^/]\.[^/.]+$/.test(path));
}

export const runFile = defineTool({
  name: 'run_file',
  description: 'Run a script and get its output. Files that it writes are discarded.',
  group: 'run',
  schema: z.object({ path: z.string(), args: z.array(z.string()).optional(), stdin: z.string().optional() }),
  async run({ path: given, args = [], stdin = '' }, { state, kind, role, environment, room }) {
    const [path, seen, { toolchain }] = [tidyPath(given), filesSeen(state, role, kind), kind];
    if (!seen.has(path)) return failed(`${path}: ${noSuchFile(path, seen)}.`);
    const files = await readProject(state.files, environment.read);
    if (toolchain && !isScriptFor(toolchain, path, textOf(files.get(path) ?? '')))
      return failed(
        `Nothing ran: ${path} is not a ${toolchain.command} script, and only those can run in this project.`,
      );
    const limits = { seconds: state.settings.checkSeconds, signal: environment.signal };
    const { output, exitCode, aborted } = await environment.runtime.run(files, { path, args, stdin }, limits);
    const shown = bothEnds(output, Math.min(room, noticeRoom(state) * 2) - 60) || '(no output)';
    return (exitCode === 0 ? ok : failed)(`${aborted ?? `Exit code ${String(exitCode)}.`}\n${shown}`);
  },
  describe: ({ path }, answer) => ({
    icon: 'run',
    title: `Ran ${path}: ${lineFrom(answer, 'run').title}`,
    detail: answer.text,
  }),
});
