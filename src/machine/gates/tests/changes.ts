// What has become of each test that the run has ever had. Moving, renaming, splitting and parametrising lose nothing.
import type { FileTree } from '../../../run/contents.ts';
import type { RunState } from '../../../run/state.ts';
import { STRENGTH, type Assertion, type DeclaredTest, type Step } from '../../../run/syntax.ts';
import type { TestHistory, Version } from '../../../run/test-history.ts';
import { isCode } from '../../code-reader.ts';
import { isForTests } from '../../layout.ts';
import { historyIn, type Evidence } from '../gate.ts';
import { covers, keeps, wayTo, type Likeness, type Naming } from './compare.ts';
import { idsByTest, Results } from './declared.ts';
import { namingBetween } from './naming.ts';

/** The user's own tests, and those that have passed, are held to what they say. One that never passed may be corrected. */
export type Standing = 'user' | 'passed' | 'failed';

export interface Located {
  path: string;
  test: DeclaredTest;
}

export interface Loss {
  before: Step | undefined;
  after: Step | undefined;
}

/** One earlier version of a test, beside the present. */
export interface TestChange extends Located {
  standing: Standing;
  /** Those that it ran under then. */
  ids: string[];
  /** The test that runs under its name now. */
  heir: Located | undefined;
  /** Its own text or its helpers' is not what it was. */
  isRewritten: boolean;
  losses: Loss[];
  corrections: Loss[];
}

const lastName = ({ name }: DeclaredTest): string => name.slice(name.lastIndexOf('::') + 1);
const signature = ({ assertions, steps }: DeclaredTest): string =>
  [...assertions, ...steps].map(({ text, term }) => `${text} ${term.size}`).join('\n');

/** The project's tests that run now, in the files that differ from an earlier state of it. */
interface Present {
  naming: Naming;
  /** Those that had no namesake in their file then. */
  arrivals: Located[];
  /** What the tests have gained since. */
  assertions: Assertion[];
  steps: Step[];
}

class Tracker {
  readonly history: TestHistory;
  readonly #results: Results;
  readonly #presents = new Map<FileTree, Promise<Present>>();
  readonly #running = new Map<string, Promise<DeclaredTest[]>>();

  constructor(
    private readonly evidence: Evidence,
    private readonly run: RunState,
  ) {
    this.history = historyIn(evidence, run);
    this.#results = new Results(evidence.report);
  }

  async changes(): Promise<TestChange[]> {
    const { code, files, layout } = this.evidence;
    const { origin, handEdits } = this.run;
    const isTestCode = (path: string): boolean => isCode(path) && isForTests(path, layout);
    const theirs = new Map<string, FileTree[]>();
    for (const { path, after } of handEdits) theirs.set(path, [...(theirs.get(path) ?? []), after]);
    const imported = origin ? code.changed(origin.files, files).filter((path) => origin.files.has(path)) : [];
    const paths = new Set([...this.history.versions.keys(), ...[...imported, ...theirs.keys()].filter(isTestCode)]);

    const found: TestChange[] = [];
    for (const path of [...paths].filter(isCode).sort()) {
      if (this.#results.of(path)?.outcome === 'failed' || this.#results.isHidden(path)) continue;
      const known = this.history.versions.get(path) ?? [];
      const unchecked = [...(origin?.files.has(path) ? [origin.files] : []), ...(theirs.get(path) ?? [])]
        .filter((tree) => tree.has(path) && !known.some((version) => version.files.get(path) === tree.get(path)))
        .map((tree): Version => ({ files: tree, passed: new Set(), failed: new Set() }));
      for (const version of [...unchecked, ...known]) {
        const changed = code.changed(version.files, files).filter(isTestCode);
        const mayMatter = changed.length > 0 ? await code.withHelpers(version.files, path) : [];
        const isAffected = changed.some((each) => mayMatter.includes(each) || layout.testSetup?.test(each));
        if (isAffected) found.push(...(await this.#compare(path, version, known)));
      }
    }
    return found;
  }

  #runningIn(path: string): Promise<DeclaredTest[]> {
    const { code, files } = this.evidence;
    const running =
      this.#running.get(path) ??
      code
        .tests(files, path)
        .then((tests) =>
          [...this.#results.byTest(path, tests ?? [])].flatMap(([test, ids]) => (ids.length > 0 ? test : [])),
        );
    this.#running.set(path, running);
    return running;
  }

  async #readPresent(then: FileTree): Promise<Present> {
    const { code, files, layout } = this.evidence;
    const present: Present = {
      naming: await namingBetween(then, files, code, layout),
      arrivals: [],
      assertions: [],
      steps: [],
    };
    for (const path of code.changed(then, files).filter((each) => this.#results.in(each).length > 0)) {
      const earlier = new Map((await code.tests(then, path))?.map((test) => [test.name, test]));
      for (const test of await this.#runningIn(path)) {
        const old = earlier.get(test.name);
        const gained = <T extends Step>(now: T[], before: T[] = []): T[] =>
          now.filter((step) => !before.some(({ term }) => covers(term, step.term, present.naming, true)));
        if (!old) present.arrivals.push({ path, test });
        present.assertions.push(...gained(test.assertions, old?.assertions));
        present.steps.push(...gained(test.steps, old?.steps));
      }
    }
    return present;
  }

  /** The names of the tests that the user wrote or changed to be as they are in this version, and of those that they have changed since. */
  async #authorship(path: string, { files }: Version): Promise<{ theirs: Set<string>; superseded: Set<string> }> {
    const { code } = this.evidence;
    const signatures = async (tree: FileTree): Promise<Map<string, string>> =>
      new Map((await code.tests(tree, path))?.map((test) => [test.name, signature(test)]));
    const [here, helpers] = [await signatures(files), await code.withHelpers(files, path)];
    const [theirs, superseded] = [new Set<string>(), new Set<string>()];
    const imported = this.run.origin?.files.get(path) === files.get(path);
    for (const name of imported ? here.keys() : []) theirs.add(name);
    for (const edit of this.run.handEdits.filter((each) => helpers.includes(each.path))) {
      const [before, after] = [await signatures(edit.before), await signatures(edit.after)];
      const checkedAfter =
        this.history.versions.get(path)?.findIndex((each) => each.files.get(path) === edit.after.get(path)) ?? -1;
      const at = this.history.versions.get(path)?.findIndex((each) => each.files === files) ?? -1;
      for (const [name, text] of here) {
        if (before.get(name) === after.get(name)) continue;
        if (after.get(name) === text) theirs.add(name);
        else if (before.has(name) && (checkedAfter < 0 || at < checkedAfter || edit.path !== path))
          superseded.add(name);
      }
    }
    return { theirs, superseded };
  }

  async #compare(path: string, version: Version, all: readonly Version[]): Promise<TestChange[]> {
    const tests = (await this.evidence.code.tests(version.files, path)) ?? [];
    const presenting = this.#presents.get(version.files) ?? this.#readPresent(version.files);
    this.#presents.set(version.files, presenting);
    const [present, { theirs, superseded }] = [await presenting, await this.#authorship(path, version)];
    const running = new Map((await this.#runningIn(path)).map((test) => [test.name, test]));
    const ran = idsByTest(tests, new Set([...version.passed, ...version.failed]));
    const laterFailures = idsByTest(
      tests,
      all.slice(all.indexOf(version)).flatMap(({ failed }) => [...failed]),
    );
    const isUnchecked = version.passed.size + version.failed.size === 0;

    return [...ran].flatMap(([test, ids]): TestChange[] => {
      const wasToRun = test.isCertain && (version.failed.has(path) || (isUnchecked && theirs.has(test.name)));
      if ((ids.length === 0 && !wasToRun) || superseded.has(test.name)) return [];
      const hasPassed = ids.length > 0 && ids.every((id) => version.passed.has(id));
      const standing = theirs.has(test.name) ? 'user' : hasPassed ? 'passed' : 'failed';
      const own = running.get(test.name);
      const heir = own ? { path, test: own } : present.arrivals.find((each) => lastName(each.test) === lastName(test));
      const hasFailedSince = (laterFailures.get(test)?.length ?? 0) > 0;
      const likeness =
        standing === 'user'
          ? hasPassed || ids.length === 0
            ? 'extended'
            : 'exact'
          : hasFailedSince && hasPassed
            ? 'extended'
            : 'alike';
      const isRewritten = !own || signature(own) !== signature(test);
      return [
        { path, test, standing, ids, heir, isRewritten, ...lossesOf(test, heir?.test, present, standing, likeness) },
      ];
    });
  }
}

function lossesOf(
  test: DeclaredTest,
  heir: DeclaredTest | undefined,
  { naming, arrivals, assertions, steps }: Present,
  standing: Standing,
  likeness: Likeness,
): Pick<TestChange, 'losses' | 'corrections'> {
  const unused = new Set(heir?.assertions);
  const real = test.assertions.filter(({ strength }) => strength > STRENGTH.none);
  // The closest match is sought first, so that a looser one does not take another's place.
  const stillLost = (lost: Assertion[], how: Likeness): Assertion[] =>
    lost.filter((before) => {
      const isMatch = (after: Assertion): boolean => keeps(before, after, naming, how);
      const match = unused.values().next().done ? undefined : [...unused].find(isMatch);
      if (match) unused.delete(match);
      const strict = how === 'alike' ? 'extended' : how;
      return (
        !match && ![...(heir?.assertions ?? []), ...assertions].some((after) => keeps(before, after, naming, strict))
      );
    });
  const lost = stillLost(stillLost(real, 'exact'), likeness);

  const [losses, corrections]: [Loss[], Loss[]] = [[], []];
  const elsewhere = new Set(standing === 'failed' ? assertions.filter((each) => !heir?.assertions.includes(each)) : []);
  for (const before of lost) {
    const subject = before.term.items.map((item) => wayTo(item)?.[0]).find(Boolean);
    const isOnSubject = ({ term }: Assertion): boolean =>
      term.items.some((item) => subject && wayTo(item)?.[0] === subject);
    const isAsStrong = (after: Assertion): boolean =>
      after.strength >= before.strength && (before.isConditional || !after.isConditional);
    const own = [...unused].sort((a, b) => Number(isOnSubject(b)) - Number(isOnSubject(a)));
    const others = heir ? [] : [...elsewhere].filter(isOnSubject);
    const correction = standing === 'failed' ? [...own, ...others].find(isAsStrong) : undefined;
    const after = correction ?? own[0];
    if (after) for (const pool of [unused, elsewhere]) pool.delete(after);
    (correction ? corrections : losses).push({ before, after });
  }

  // What a test does matters as much as what it asserts, where it is the user's or asserts nothing.
  if (losses.length === 0 && (standing === 'user' || (real.length === 0 && !heir))) {
    const [had, has] = [test.steps, heir?.steps ?? []];
    const isAmong = (step: Step, others: readonly Step[]): boolean =>
      others.some(({ term }) => covers(step.term, term, naming, likeness === 'exact'));
    const isStatement = (step: Step): boolean => !step.isKept || real.length === 0;
    const before = had.find((step) => isStatement(step) && !isAmong(step, [...has, ...steps]));
    const after = has.find(
      (step) => isStatement(step) && !had.some(({ term }) => covers(term, step.term, naming, true)),
    );
    if (before || (after && likeness === 'exact')) losses.push({ before, after });
  }
  // One that says nothing that we can read lives on only as the very same text.
  const isCopied = arrivals.some((each) => signature(each.test) === signature(test));
  if (!heir && real.length + test.steps.length === 0 && !isCopied)
    losses.push({ before: test.assertions[0], after: undefined });
  return { losses, corrections };
}

const tracked = new WeakMap<Evidence, Promise<{ history: TestHistory; changes: TestChange[] }>>();

/** The oldest version of each test comes first. */
export function changesIn(evidence: Evidence, run: RunState): Promise<{ history: TestHistory; changes: TestChange[] }> {
  const known = tracked.get(evidence);
  if (known) return known;
  const tracker = new Tracker(evidence, run);
  const found = tracker.changes().then((changes) => ({ history: tracker.history, changes }));
  tracked.set(evidence, found);
  return found;
}
