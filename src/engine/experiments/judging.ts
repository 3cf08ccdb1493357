// The judges of one state of a run. Each is a stored run of its own, found again by what it judges.
import pLimit from 'p-limit';
import { featuresOf, judgeRun, tally } from '../../experiments/evaluation/judge.ts';
import { jobId, type RunStart } from '../../experiments/job.ts';
import { StagedContents } from '../../experiments/tree.ts';
import { wholeSpec } from '../../machine/spec-file.ts';
import { readFiles, sortedPaths } from '../../run/contents.ts';
import { hashOf } from '../../run/hash.ts';
import { newId } from '../../run/experiment-store.ts';
import type { ModelChoice, RunSettings } from '../../run/settings.ts';
import { programIsFinished, type RunState } from '../../run/state.ts';
import type { Engine } from '../engine.ts';
import type { Session } from '../session.ts';
import { configure, keepEvaluation } from '../steering.ts';

export type JudgeLimits = Pick<RunSettings, 'maxCost' | 'maxCalls'>;

export interface JudgedRun {
  session: Session;
  /** The verdicts also go into the log of a run of the user's own, and so are shared with it. */
  isOwn: boolean;
}

const verdictsOf = ({ journal }: Session): number => tally(featuresOf(journal.state)).judged;
const hasResult = (judge: Session): boolean => programIsFinished(judge.journal.state) && verdictsOf(judge) > 0;

export class Judging {
  /** The oldest first. */
  #judges: Session[] = [];
  #unsubscribe: (() => void)[] = [];
  #listener: (() => void) | null = null;
  readonly #inTurn = pLimit(1);
  readonly #judged: RunState;
  /** The id of every judge of these files begins with it. */
  readonly #prefix: string;

  constructor(
    private readonly engine: Engine,
    private readonly run: JudgedRun,
  ) {
    const judged = (this.#judged = run.session.journal.state);
    const files = sortedPaths(judged.files).map((path) => [path, judged.files.get(path)]);
    this.#prefix = hashOf(JSON.stringify([wholeSpec(judged), files])).slice(0, 12);
  }

  /** The one that can be paused, resumed or changed. */
  get latest(): Session | null {
    return this.#judges.at(-1) ?? null;
  }

  /** Whose verdicts count: the latest to finish with any, or else the one that has the most. */
  get best(): Session | null {
    return (
      this.#judges.findLast(hasResult) ?? this.#judges.toSorted((a, b) => verdictsOf(a) - verdictsOf(b)).at(-1) ?? null
    );
  }

  /** Reports each change, whichever screen or tab drives the judge, until the returned function is called. */
  follow(listener: () => void): () => void {
    this.#listener = listener;
    const unlisten = this.engine.tabs.listen(({ runId, type }) => {
      if (type === 'changed' && runId.startsWith(this.#prefix)) void this.refresh();
    });
    void this.refresh();
    return () => {
      this.#listener = null;
      unlisten();
      this.#watch(this.#judges);
    };
  }

  /** Finds the stored judges, and puts a new result in the place of the old. */
  refresh(): Promise<void> {
    const settling = this.#inTurn(async () => {
      await this.#find();
      const { best } = this;
      if (!best || !hasResult(best) || best.view.driver) return;
      await this.#keepVerdictsOf(best);
      await this.#delete(this.#judges.slice(0, this.#judges.indexOf(best)));
    });
    // Another tab may be doing the same. The verdicts are safe in the judge's log, and the next visit tries again.
    return settling.catch(() => undefined);
  }

  /** Resolves when the new judge stops. */
  async start(title: string, model: ModelChoice, limits: JudgeLimits): Promise<void> {
    const { engine } = this;
    let judged: Promise<void> | undefined;
    const begin = async (): Promise<void> => {
      await this.#find();
      if (this.latest?.view.driver) return;
      const begun = await this.#runOfJudge(title, model, limits);
      const { best } = this;
      await this.#delete(this.#judges.filter((judge) => judge !== best || verdictsOf(judge) === 0));
      // An id is never used again, since another tab may still hold the log that had it.
      const judge = await engine.create({ ...begun, id: this.#prefix + newId().slice(0, 6) });
      judged = judge.run();
      await this.#find();
    };
    await engine.tabs.exclusively(`${this.#prefix}start`, () => this.#inTurn(begin));
    await judged;
    await this.refresh();
  }

  /** Resolves when the judge stops. */
  async resume(): Promise<void> {
    await this.latest?.run();
    await this.refresh();
  }

  /** The verdicts so far stay. */
  async configure(changes: Partial<RunSettings>): Promise<void> {
    const { latest } = this;
    if (!latest) throw new Error('The judge’s run has been deleted.');
    const { settings } = latest.journal.state;
    await latest.steer(configure({ ...settings, ...changes }, settings));
  }

  /** A judge may be another provider's, and needs no secret, so its copy of the project has none. */
  async #runOfJudge(title: string, model: ModelChoice, limits: JudgeLimits): Promise<RunStart> {
    const { journal } = this.run.session;
    const withheld = (await journal.secrets()).fromOthers;
    const staged = new StagedContents();
    const files = staged.put(
      await readFiles(withheld.fromTree(this.#judged.files), withheld.fromContents(journal.read)),
    );
    const { hide } = withheld.mask;
    const requirements = this.#judged.requirements.map(({ text }) => hide(text));
    const subject = { title: hide(title), spec: hide(wholeSpec(this.#judged)), files, requirements };
    return { ...judgeRun(subject, model, limits), contents: staged.contents };
  }

  async #find(): Promise<void> {
    const rows = (await this.engine.store.rows()).filter(
      ({ id, received }) => id.startsWith(this.#prefix) && !received,
    );
    const ids = rows.sort((a, b) => a.createdAt - b.createdAt).map(({ id }) => id);
    const judges = (await Promise.all(ids.map((id) => this.engine.session(id)))).filter((judge) => judge !== null);
    await Promise.all(judges.map((judge) => judge.refresh()));
    this.#watch(judges);
  }

  #watch(judges: Session[]): void {
    for (const unsubscribe of this.#unsubscribe) unsubscribe();
    this.#judges = judges;
    this.#unsubscribe = (this.#listener ? judges : []).map((judge) => {
      let { driver } = judge.view;
      return judge.subscribe(() => {
        if (driver && !judge.view.driver) void this.refresh();
        ({ driver } = judge.view);
        this.#listener?.();
      });
    });
    this.#listener?.();
  }

  async #keepVerdictsOf({ journal }: Session): Promise<void> {
    const { session, isOwn } = this.run;
    const features = featuresOf(journal.state);
    const isKept = ({ evaluation }: RunState): boolean => jobId(evaluation.features) === jobId(features);
    if (!isOwn || isKept(session.journal.state)) return;
    const keeping = keepEvaluation({ features }, this.#judged);
    await session.steer({ ...keeping, prepare: (state) => (isKept(state) ? null : keeping.prepare(state)) });
  }

  async #delete(judges: Session[]): Promise<void> {
    for (const { journal } of judges) await this.engine.delete(journal.id);
    if (judges.length > 0) this.#watch(this.#judges.filter((judge) => !judges.includes(judge)));
  }
}
