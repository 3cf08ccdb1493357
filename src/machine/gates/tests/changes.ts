// What has become of each test that the run has ever had. Moving, renaming, splitting and parametrising lose nothing.
import { isAcceptance } from '../../../run/acceptance/files.ts';
import type { FileTree } from '../../../run/contents.ts';
import type { RunState } from '../../../run/state.ts';
import type { DeclaredTest, Step } from '../../../run/syntax.ts';
import type { TestHistory } from '../../../run/test-history.ts';
import { isCode } from '../../code-reader.ts';
import { isForTests } from '../../layout.ts';
import type { Evidence } from '../gate.ts';
import { historyIn } from './history.ts';
import { covers, subjectOf } from './compare.ts';
import { Results } from './declared.ts';
import { formsOf, signatureOf, type Form } from './forms.ts';
import { lossesOf, type Located, type Losses, type Present } from './losses.ts';
import { namingBetween } from './naming.ts';

/** One earlier form of a test, beside the present. */
export interface TestChange extends Form, Losses {
  path: string;
  /** The test that runs under its name now. */
  heir: Located | undefined;
  isRewritten: boolean;
}

const lastName = ({ name }: DeclaredTest): string => name.slice(name.lastIndexOf(':') + 1);

class Tracker {
  readonly history: TestHistory;
  readonly #results: Results;
  readonly #presents = new Map<FileTree, Promise<Present>>();
  readonly #running = new Map<string, Promise<DeclaredTest[]>>();
  readonly #defined = new Map<string, Promise<boolean>>();

  constructor(
    private readonly evidence: Evidence,
    private readonly run: RunState,
  ) {
    this.history = historyIn(evidence, run);
    this.#results = new Results(evidence.report);
  }

  async changes(): Promise<TestChange[]> {
    const { code, files } = this.evidence;
    const { origin, handEdits } = this.run;
    const given = [...(origin ? code.changed(origin.files, files) : []), ...handEdits.map(({ path }) => path)];
    const paths = new Set([
      ...this.history.versions.keys(),
      ...given.filter((path) => isForTests(path, this.evidence.layout) && !isAcceptance(this.run, path)),
    ]);
    const found: TestChange[] = [];
    for (const path of [...paths].filter(isCode).sort()) {
      const isHidden = this.#results.of(path)?.outcome === 'failed' || this.#results.isHidden(path);
      if (isHidden || !(await this.#mayHaveChanged(path))) continue;
      const running = new Map((await this.#runningIn(path)).map((test) => [test.name, test]));
      for (const form of await formsOf(path, this.run, this.history, code))
        found.push(await this.#compare(path, form, running.get(form.test.name)));
    }
    return found;
  }

  #isTestCode(path: string): boolean {
    return this.evidence.code.mayHelpTests(path) || (isCode(path) && this.history.versions.has(path));
  }

  /** Spares reading the test files of a large project that the run has left alone. */
  async #mayHaveChanged(path: string): Promise<boolean> {
    const { code, files, layout } = this.evidence;
    const { origin, handEdits } = this.run;
    const trees = [
      ...(origin ? [origin.files] : []),
      ...handEdits.flatMap((edit) => (edit.path === path ? [edit.after] : [])),
      ...(this.history.versions.get(path) ?? []).map((version) => version.files),
    ];
    for (const then of trees.filter((tree) => tree.has(path))) {
      const changed = code.changed(then, files).filter((each) => this.#isTestCode(each));
      if (changed.some((each) => each === path || layout.testSetup?.test(each))) return true;
      const helpers = changed.length > 0 ? await code.withHelpers(then, path) : [];
      if (helpers.some((each) => changed.includes(each))) return true;
    }
    return false;
  }

  #runningIn(path: string): Promise<DeclaredTest[]> {
    const { code, files } = this.evidence;
    const ran = (tests: DeclaredTest[] | null): DeclaredTest[] =>
      [...this.#results.byTest(path, tests ?? [])].flatMap(([test, ids]) => (ids.length > 0 ? test : []));
    const running = this.#running.get(path) ?? code.tests(files, path).then(ran);
    this.#running.set(path, running);
    return running;
  }

  async #readPresent(then: FileTree): Promise<Present> {
    const { code, files, layout } = this.evidence;
    const naming = await namingBetween(then, files, code, layout);
    const present: Present = { naming, arrivals: [], assertions: [], steps: [] };
    const gained = <T extends Step>(now: T[], before: T[] = []): T[] =>
      now.filter((step) => !before.some(({ term }) => covers(term, step.term, naming, true)));
    for (const path of code.changed(then, files).filter((each) => this.#results.in(each).length > 0)) {
      const earlier = new Map((await code.tests(then, path))?.map((test) => [test.name, test]));
      for (const test of await this.#runningIn(path)) {
        const old = earlier.get(test.name);
        if (old && signatureOf(old) === signatureOf(test)) continue;
        if (!old) present.arrivals.push({ path, test });
        present.assertions.push(...gained(test.assertions, old?.assertions));
        present.steps.push(...gained(test.steps, old?.steps));
      }
    }
    return present;
  }

  async #isDefined(name: string): Promise<boolean> {
    const { code, files } = this.evidence;
    for (const path of [...files.keys()].filter((each) => isCode(each) && !isForTests(each, this.evidence.layout))) {
      const outline = (await code.text(files, path))?.includes(name) ? await code.outline(files, path) : null;
      if (outline?.definitions.some((each) => each.name === name)) return true;
    }
    return false;
  }

  async #compare(path: string, form: Form, own: DeclaredTest | undefined): Promise<TestChange> {
    const same = own && signatureOf(own) === signatureOf(form.test) ? own : undefined;
    const presenting = this.#presents.get(form.files) ?? this.#readPresent(form.files);
    this.#presents.set(form.files, presenting);
    const present = await presenting;
    const heir = own
      ? { path, test: own }
      : present.arrivals.find(({ test }) => lastName(test) === lastName(form.test));
    const defined = new Set<string>();
    for (const name of same || form.hasPassed ? [] : form.test.assertions.flatMap((each) => subjectOf(each) ?? [])) {
      this.#defined.set(name, this.#defined.get(name) ?? this.#isDefined(name));
      if (await this.#defined.get(name)) defined.add(name);
    }
    const losses = same ? { losses: [], corrections: [] } : lossesOf(form, heir?.test, present, defined);
    return { ...form, ...losses, path, heir, isRewritten: !same };
  }
}

const tracked = new WeakMap<Evidence, Promise<{ history: TestHistory; changes: TestChange[] }>>();

/** The oldest form of each test comes first. */
export function changesIn(evidence: Evidence, run: RunState): Promise<{ history: TestHistory; changes: TestChange[] }> {
  const known = tracked.get(evidence);
  if (known) return known;
  const tracker = new Tracker(evidence, run);
  const found = tracker.changes().then((changes) => ({ history: tracker.history, changes }));
  tracked.set(evidence, found);
  return found;
}
