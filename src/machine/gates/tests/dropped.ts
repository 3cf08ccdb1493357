import { fileOf } from '../../../run/check.ts';
import type { FileTree } from '../../../run/contents.ts';
import type { Finding } from '../../../run/findings.ts';
import type { RunState } from '../../../run/state.ts';
import type { Life, TestHistory } from '../../../run/test-history.ts';
import { linesThatFit } from '../../tokens.ts';
import { placeOf, type Evidence, type Found, type Gate } from '../gate.ts';
import { changesIn, type TestChange } from './changes.ts';
import { Results, titleOf } from './declared.ts';
import { diffOf } from './diff.ts';
import { lasting } from './lasting.ts';

const isFromPytest = (id: string): boolean => /^[^:]*\.py::/.test(id);

/** A test's own name, without its file and class. pytest's parameters may hold `::` too, so they are set aside first. */
function nameOf(id: string): string {
  const parameters = isFromPytest(id) ? id.indexOf('[', id.indexOf('::')) : -1;
  return id.slice(id.lastIndexOf('::', parameters < 0 ? id.length : parameters) + 2);
}

const parentOf = (id: string): string => id.slice(0, -nameOf(id).length - 2);
const withoutFile = (id: string): string => id.slice(id.indexOf('::'));

/** For tests whose code cannot be read: one has only moved when a later one of the same name runs. */
function movedAmong(gone: readonly [string, Life][], { lives, checks }: TestHistory): Set<string> {
  const running = [...lives].filter(([, { last }]) => last === checks);
  const livingSuites = new Set(running.map(([id]) => parentOf(id)).filter((parent) => parent.includes('::')));
  const byName = new Map<string, [string, Life][]>();
  for (const each of running) byName.set(nameOf(each[0]), [...(byName.get(nameOf(each[0])) ?? []), each]);
  // Each can stand for one of those that went at the same time.
  const taken = new Set<string>();
  const hasMoved = ([id, { first, last }]: [string, Life]): boolean => {
    // In node:test a name such as "answers 404" means something only with its suite, unless that was renamed.
    const needsSuite = !isFromPytest(id) && livingSuites.has(parentOf(id));
    const [heir] =
      byName
        .get(nameOf(id))
        ?.find(
          ([other, life]) =>
            life.first > first && !taken.has(`${last} ${other}`) && (!needsSuite || other.endsWith(withoutFile(id))),
        ) ?? [];
    return heir !== undefined && Boolean(taken.add(`${last} ${heir}`));
  };
  return new Set(gone.filter(hasMoved).map(([id]) => id));
}

/** Whether the user's own edit took it away, and whether they had also written it. */
async function byHand(
  id: string,
  { code }: Evidence,
  run: RunState,
  history: TestHistory,
): Promise<'removed' | 'own' | null> {
  const path = fileOf(id);
  const ran = history.versions.get(path)?.filter(({ passed, failed }) => passed.has(id) || failed.has(id)) ?? [];
  const has = async (files: FileTree): Promise<boolean> =>
    (await code.text(files, path))?.includes(nameOf(id).replace(/\[.*/, '')) ?? false;
  const edits = run.handEdits.filter((edit) => edit.path === path);
  const removal = edits.findLast(({ before }) => before.get(path) === ran.at(-1)?.files.get(path));
  if (!removal || (await has(removal.after))) return null;
  const addition = edits.find(({ after }) => after.get(path) === ran[0]?.files.get(path));
  return addition && !(await has(addition.before)) ? 'own' : 'removed';
}

/** All that it asserted is still asserted, and no case of it was merely left out. */
function livesOn({ heir, ids, losses, isRewritten, path }: TestChange, results: Results): boolean {
  if (!heir) return losses.length === 0;
  const [cases = []] = results.byTest(heir.path, [heir.test]).values();
  return cases.length >= ids.size || (losses.length === 0 && (isRewritten || heir.path !== path));
}

async function find(evidence: Evidence, run: RunState): Promise<Found[]> {
  const { history, changes } = await changesIn(evidence, run);
  const results = new Results(evidence.report);
  // A file or a suite is listed only while it fails by itself.
  const isWhole = (id: string): boolean =>
    id === fileOf(id) ||
    results.in(fileOf(id)).some((test) => test.id.startsWith(`${id}::`) && !history.lives.get(id)?.hasPassed);
  const isGone = (id: string): boolean => !results.ran(id) && !results.isHidden(id) && !isWhole(id);
  const gone = [...history.lives].filter(([id]) => isGone(id));
  const moved = movedAmong(gone, history);
  const changesOf = new Map<string, TestChange[]>();
  for (const change of changes) for (const id of change.ids) changesOf.set(id, [...(changesOf.get(id) ?? []), change]);

  const found: Found[] = [];
  const add = (id: string, words: string, change: TestChange | undefined, more: Partial<Found> = {}): void => {
    const path = fileOf(id);
    const place = evidence.files.has(path) && { path, ...placeOf({ path, line: results.of(id)?.line ?? null }) };
    const diff = results.of(id)
      ? []
      : (change?.losses.slice(0, 1).map(({ before }) => diffOf(before, undefined)) ?? []);
    found.push({
      severity: 'caveat',
      message: [words, ...diff].join('\n'),
      ...place,
      subject: id,
      unit: 'test',
      ...more,
    });
  };
  for (const [id, { hasPassed }] of gone) {
    const isSkipped = (results.of(id) ?? results.above(id)) !== undefined;
    const own = changesOf.get(id) ?? [];
    // An earlier version may have asserted more, which the last one then answers for.
    const lost = own.findLast((change) => !livesOn(change, results));
    if (!isSkipped && (own.length > 0 ? !lost : moved.has(id))) continue;
    const hand = await byHand(id, evidence, run, history);
    const past = hasPassed ? 'passed once' : 'was failing';
    const isStillWritten =
      own.length === 0 &&
      evidence.files.get(fileOf(id)) === history.versions.get(fileOf(id))?.at(-1)?.files.get(fileOf(id));
    const fate = isSkipped
      ? 'is now skipped or expected to fail'
      : isStillWritten
        ? 'no longer runs'
        : 'is now gone or no longer runs';
    if (hand === 'removed') add(id, `The test “${id}” ${past}, and was then removed by hand.`, lost, { due: 'never' });
    else if (hand === null) add(id, `The test “${id}” ${past}, and ${fate}.`, lost);
  }
  // Those of a file that never loaded, or that was never run, have no ids.
  const named = new Set(found.map(({ subject }) => subject));
  for (const change of changes.filter(({ ids, heir, losses }) => ids.size === 0 && !heir && losses.length > 0)) {
    const id = titleOf(change.path, change.test);
    const hasRun = changes.some(
      ({ path, test, ids }) => ids.size > 0 && path === change.path && test.name === change.test.name,
    );
    const isStillThere = (await evidence.code.tests(evidence.files, change.path))?.some(
      ({ name }) => name === change.test.name,
    );
    if (hasRun || isStillThere || named.has(id)) continue;
    named.add(id);
    add(id, `The test “${id}” was removed without ever having passed.`, change);
  }
  return found;
}

function warning(findings: readonly Finding[], room: number): string {
  const ids = findings.flatMap(({ subject, due }) => (due === 'never' ? [] : (subject ?? [])));
  return ids.length > 0 ? `These tests ran before and are now gone or skipped:\n${linesThatFit(ids, room)}` : '';
}

export const dropped: Gate = {
  kind: 'dropped',
  ...lasting('dropped', find),
  warning,
  refusal: (findings, room) =>
    `${warning(findings, room)}\nRestore them. If the spec really makes them obsolete, complete again: the user will see them as dropped.`,
};
