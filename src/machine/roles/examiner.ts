import { ACCEPTANCE, isAcceptance } from '../../run/acceptance/files.ts';
import { isOpen } from '../../run/acceptance/next-step.ts';
import { standingsOf } from '../../run/acceptance/standing.ts';
import { sortedPaths } from '../../run/contents.ts';
import { EXAMINER } from '../../run/settings.ts';
import { currentInstruction, type RunState } from '../../run/state.ts';
import { filesSeen } from '../acceptance/blind.ts';
import { submitAcceptance } from '../acceptance/submit.ts';
import { CodeReader, isWorthOutlining } from '../code-reader.ts';
import type { CodeEnvironment } from '../environment.ts';
import type { KindRules } from '../kind.ts';
import { clip, countTokens, fitsIn } from '../tokens.ts';
import { windowOf } from '../window.ts';
import type { Role } from './role.ts';

const MAX_README = 1500;
const MAX_MANIFEST = 400;
const MAX_OUTLINE = 5000;
/** After so many in a row have given nothing, the rest would most likely do the same. */
const MAX_IN_VAIN = 2;

const PROMPT = `You examine a finished project, to find out whether it meets its requirements. Use only the tools; no person is there to answer.
- You see the spec, the README and an outline of the code. Function bodies and the builder's tests are hidden. Do not try to read them.
- For each requirement, write a few short tests that use the project as a user would and assert exact results. Cover every clause, each limit from both sides, and each refusal. Where there can be many of a thing, make dozens in a loop, and check the first, a middle one and the last. Where a requirement holds for any such thing, try one in each state that the other requirements can put it in.
- Take what is right from the spec alone, never from what the project does. Where the spec leaves a choice, such as the words of a message, accept any.
- A failing test is a finding, so leave it failing unless the test itself is at fault. If a feature is missing, write the test that it would pass. Never skip one.
- A test counts only if it fails when a fault is planted in the code. It must also end by itself, stand alone, and use no new package.
- After each reply that changes files, your tests run and you get the result. Finish with submit_acceptance, which can follow your writes in one reply.`;

/** The files that the run changed come first, and the rest are left for it to view. */
async function outlineOf(state: RunState, kind: KindRules, code: CodeReader): Promise<string> {
  const isNew = (path: string): number => Number(state.origin?.files.get(path) !== state.files.get(path));
  const paths = sortedPaths(filesSeen(state, examiner, kind))
    .filter((path) => isWorthOutlining(path) && !isAcceptance(state, path))
    .sort((a, b) => isNew(b) - isNew(a));
  let [room, isWhole] = [Math.min(windowOf(state) / 6, MAX_OUTLINE), true];
  const parts: string[] = [];
  for (const path of paths) {
    const { text = '' } = (room > 0 && (await code.surface(state.files, path))) || {};
    const part = `==> ${path}\n${text}`;
    if (room <= 0 || !fitsIn(part, room)) isWhole = false;
    else if (text) room -= countTokens(parts[parts.push(part) - 1] ?? '');
  }
  return [...parts, ...(isWhole ? [] : ['[view_files gives the outline of the other files.]'])].join('\n');
}

function assignment(state: RunState): string[] {
  const { text = '', about } = currentInstruction(state) ?? {};
  const own = standingsOf(state).filter(({ id }) => about?.requirements.includes(id));
  const lines = own.map(
    ({ id, text: words, tests }) => `${id}. ${words}${about?.disputed ? ` (Its tests: ${tests.join(', ')})` : ''}`,
  );
  const disputes = state.disputes
    .filter((each) => isOpen(each) && about?.disputed?.includes(each.test))
    .map(({ test, reason }) => `The builder says that “${test}” is wrong: ${reason}`);
  const rule =
    'Read each disputed test beside the spec. The builder would gain from a weaker one, so take nothing on its word. Amend a test that asks what the spec does not, and leave every other as it is. Then submit these requirements with all their tests.';
  return [`${text}\n${lines.join('\n')}`, ...(about?.disputed ? [[...disputes, rule].join('\n')] : [])];
}

async function task(state: RunState, kind: KindRules, { syntax, read }: CodeEnvironment): Promise<string> {
  const code = new CodeReader(syntax, read, kind);
  const paths = sortedPaths(state.files);
  const quote = async (name: RegExp, room: number): Promise<string[]> => {
    const path = paths.find((each) => name.test(each));
    const text = path && (await code.text(state.files, path));
    return text ? [`==> ${path}\n${clip(text, Math.min(windowOf(state) / 10, room))}`] : [];
  };
  return [
    ...(await quote(/^readme(\.\w+)?$/i, MAX_README)),
    ...(await quote(/^package\.json$/, MAX_MANIFEST)),
    `The outline:\n${await outlineOf(state, kind, code)}`,
    ...assignment(state),
  ].join('\n\n');
}

/** Writes tests for the requirements from the outside, and rules on those that the builder disputes. */
export const examiner: Role = {
  name: EXAMINER,
  prompt: ({ prompts }) => `${PROMPT}\n${prompts.examiner ?? ''}`,
  task,
  may: ['read', 'write', 'test', 'run'],
  sees: ['spec', 'files'],
  isBlind: true,
  whyReadOnly: (path, state) =>
    isAcceptance(state, path) ? null : `you may write only your own files, in ${ACCEPTANCE}/`,
  finish: submitAcceptance,
  maxReplies: 25,
  isInVain({ program, current }) {
    const earlier = program.slice(
      Math.max(0, current - Math.min(MAX_IN_VAIN, program[current]?.about?.batch ?? 0)),
      current,
    );
    return (
      earlier.filter(({ role, outcome, isDeclined }) => role === EXAMINER && outcome === 'skipped' && !isDeclined)
        .length === MAX_IN_VAIN
    );
  },
};
