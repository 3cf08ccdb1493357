// The tool that ends an examination. It takes only tests that run, and that leave the project as sound as it was.
import { z } from 'zod';
import { isAcceptance, onlyAcceptance } from '../../run/acceptance/files.ts';
import type { Claim } from '../../run/acceptance/shapes.ts';
import { claimsById, strayFailures } from '../../run/acceptance/standing.ts';
import { fileOf, testsWith, type CheckReport } from '../../run/check.ts';
import type { EventOf } from '../../run/events.ts';
import { isNote, keyOf, withPlace, type Finding } from '../../run/findings.ts';
import { currentInstruction, type RunState } from '../../run/state.ts';
import { listed } from '../../util/listed.ts';
import { plural } from '../../util/plural.ts';
import { describeCheck, hasSeenFailure } from '../check-text.ts';
import { CodeReader } from '../code-reader.ts';
import { runGates } from '../gates/index.ts';
import { linesThatFit } from '../tokens.ts';
import { accept, describeIfRefused, refuseIfEarly, refuseIfHinted } from '../tools/completion.ts';
import { defineTool, failed, type Answer, type ToolUse } from '../tools/tool.ts';
import { noticeRoom } from '../window.ts';
import { checkSeen } from './blind.ts';
import { disturbances } from './others.ts';
import { testsNamed } from './test-ids.ts';

const MAX_REASON = 400;
const REFUSAL = 'acceptance';

const checks = z.array(
  z.object({ requirement: z.int(), tests: z.array(z.string()).nullish(), untestable: z.string().nullish() }),
);

/** What is `certain` holds up every submission, and what is `doubtful` does so once. */
interface Objections {
  certain: string[];
  doubtful: string[];
}

function claimsIn(given: z.infer<typeof checks>, state: RunState, objections: Objections): Claim[] {
  const { requirements: wanted = [], disputed } = currentInstruction(state)?.about ?? {};
  const earlier = claimsById(state);
  const ran = new Set(
    state.check?.tests.flatMap(({ id, outcome, isUnsupported }) => (outcome === 'skipped' || isUnsupported ? [] : id)),
  );
  return state.requirements.flatMap(({ id, text }): Claim[] => {
    const own = given.filter(({ requirement }) => requirement === id);
    if (!wanted.includes(id)) return [];
    // A ruling need not repeat what it leaves alone.
    const names = own.length > 0 ? own.flatMap(({ tests }) => tests ?? []) : (earlier.get(id)?.tests ?? []);
    const untestable = own
      .find((each) => each.untestable?.trim())
      ?.untestable?.trim()
      .slice(0, MAX_REASON)
      .toWellFormed();
    const found = names.map((name) => testsNamed(name, state).filter((each) => ran.has(each)));
    for (const name of names.filter((_, index) => found[index]?.length === 0))
      objections.certain.push(
        `No test that ran here has the id “${name}”. It may be misnamed, skipped, or need what this runtime lacks.`,
      );
    if (names.length === 0 && !untestable)
      objections.doubtful.push(`Requirement ${id} has neither tests nor a reason.`);
    const { struck, tests: had = [] } = (disputed && earlier.get(id)) ?? {};
    const undisputed = had.filter((each) => !disputed?.includes(each) && ran.has(each));
    const tests = [...new Set([...undisputed, ...found.flat()])];
    return [
      {
        requirement: id,
        text,
        tests,
        ...(tests.length === 0 && untestable && { untestable }),
        ...(struck && { struck }),
      },
    ];
  });
}

function objectToResults(claims: Claim[], state: RunState, report: CheckReport, { certain }: Objections): void {
  const others = [...claimsById(state).values()].filter(
    (each) => !claims.some(({ requirement }) => requirement === each.requirement),
  );
  const strays = strayFailures(state, [...others, ...claims]);
  for (const { id } of testsWith(report, 'failed'))
    if (id === fileOf(id) && isAcceptance(state, id))
      certain.push(
        `${id} fails as a whole. If it imports something that the project lacks, import that inside the test.`,
      );
    else if (strays.some((each) => each.id === id))
      certain.push(`“${id}” fails, and checks no requirement. Name it for one, or remove it.`);
  if (report.aborted !== null) certain.push('The check did not reach its end. Every test must end by itself.');
}

/** The gates that hold the builder hold the examiner too, for what its files have brought about. */
async function objectToFindings(report: CheckReport, use: ToolUse, objections: Objections): Promise<void> {
  const { state, kind, environment } = use;
  const { read, syntax } = environment;
  const before = new Set(currentInstruction(state)?.before?.findings.map(keyOf));
  if (state.findings.some((each) => each.severity !== 'note' && each.unit === 'test' && !before.has(keyOf(each))))
    objections.certain.push(
      'With your files there, tests of the project fail or do not run. Give yours other names, and have them leave no trace.',
    );
  else if (state.findings.some(({ severity }) => severity === 'failure'))
    objections.certain.push('With your files there, the project’s own checks fail.');
  const files = new Map([...state.files].filter(([path]) => isAcceptance(state, path)));
  const { tests } = onlyAcceptance(state, report);
  const own = { ...checkSeen(state, use.role, report), tests, notes: [], undeclared: report.undeclared };
  const failing = new Set(testsWith(own, 'failed').map(({ id }) => fileOf(id)));
  const { findings } = await runGates(kind, { report: own, files, run: null, read, syntax });
  // A lint error beside a failing test may only be of what the project lacks.
  const isOwnFault = (each: Finding): boolean =>
    !isNote(each) &&
    files.has(each.path ?? '') &&
    each.kind !== 'failed' &&
    !(each.kind === 'lint' && failing.has(each.path ?? ''));
  for (const each of findings.filter(isOwnFault))
    objections[each.severity === 'failure' ? 'certain' : 'doubtful'].push(withPlace(each));
}

function rulingsOf(claims: Claim[], state: RunState): EventOf<'examined'>['rulings'] {
  const { about, before } = currentInstruction(state) ?? {};
  const isUntouched = (id: string): boolean => before?.files.get(fileOf(id)) === state.files.get(fileOf(id));
  return about?.disputed?.map((test) => {
    const stands = isUntouched(test) && claims.some(({ tests }) => tests.includes(test));
    return { test, ruling: stands ? 'upheld' : 'amended' };
  });
}

function refuse(text: string, warned: string[], showsCheck: boolean): Answer {
  const effects = [{ type: 'refused', kind: REFUSAL, warned } as const];
  return { ...failed(`Not accepted. ${text}`), effects, ...(showsCheck && { showsCheck }) };
}

export const submitAcceptance = defineTool({
  name: 'submit_acceptance',
  description: 'Finish. For each requirement give the ids of its tests (path::name), or say why it is untestable.',
  group: null,
  schema: z.object({ checks }),
  needsCheck: () => true,
  async run({ checks: given }, use) {
    const { state, role } = use;
    const early = refuseIfEarly(state) ?? refuseIfHinted(state);
    if (early) return early;
    if (!state.check) throw new Error('An examination cannot be judged without a check.');
    const objections: Objections = { certain: [], doubtful: [] };
    const claims = claimsIn(given, state, objections);
    objectToResults(claims, state, state.check, objections);
    const code = new CodeReader(use.environment.syntax, use.environment.read, use.kind);
    objections.certain.push(...(await disturbances(state, state.check, code)));
    await objectToFindings(state.check, use, objections);

    const [seen, room] = [checkSeen(state, role, state.check), noticeRoom(state)];
    const warned = state.effort.warned.get(REFUSAL) ?? [];
    const all = [...objections.certain, ...objections.doubtful.filter((each) => !warned.includes(each))];
    const claimed = new Set(claims.flatMap(({ tests }) => tests));
    const failures = testsWith(state.check, 'failed').filter(({ id }) => claimed.has(id));
    const hasNotSeen =
      state.context?.feedbackDue === 'write' &&
      testsWith(seen, 'failed').some((each) => claimed.has(each.id) && !hasSeenFailure(state, each));
    if (all.length > 0 || hasNotSeen) {
      const ids = all.some((each) => each.startsWith('No test'))
        ? [
            `These ran: ${listed(
              seen.tests.map(({ id }) => id),
              40,
            )}.`,
          ]
        : [];
      const advice =
        'Mend a test that is at fault. One that follows the spec and fails stays as it is: submit it again.';
      const causes = linesThatFit([...all, ...ids], room) || 'Look once at the tests that fail.';
      const text = [causes, describeCheck(seen, room), advice].join('\n');
      return refuse(text, [...warned, ...objections.doubtful], true);
    }
    const summary = `${plural(claimed.size, 'test')}, of which ${failures.length} failed.`;
    const { effects = [], ...answer } = accept({ summary });
    const rulings = rulingsOf(claims, state);
    return { ...answer, effects: [{ type: 'examined', claims, ...(rulings && { rulings }) }, ...effects] };
  },
  describe: describeIfRefused,
});
