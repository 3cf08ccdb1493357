/* eslint-disable svelte/prefer-svelte-reactivity -- a cache that nothing shows */
import { SvelteMap } from 'svelte/reactivity';
import { checkProblem, type Admission } from '../../../experiments/mine/check-problem.ts';
import { draftRun, mendingInstruction, readDraft } from '../../../experiments/mine/drafting.ts';
import { emptyCase, readOwnLibrary, type OwnLibrary, type OwnProblem } from '../../../experiments/mine/own-library.ts';
import type { BroughtLibrary } from '../../../experiments/tasks/library-folder.ts';
import { readFiles } from '../../../run/contents.ts';
import { newId } from '../../../run/experiment-store.ts';
import { messageOf } from '../../../util/message-of.ts';
import { statusOf } from '../../../run/report.ts';
import type { ModelChoice } from '../../../run/settings.ts';
import { titleOf } from '../../../run/spec.ts';
import { addInstructions } from '../../../engine/steering.ts';
import { asciiNameFor } from '../../../sharing/project-zip.ts';
import { loadEngine, loadStores } from '../../app/lazy.ts';
import { preferences } from '../../app/preferences.svelte.ts';
import { toasts } from '../../app/toasts.svelte.ts';
import { stagingEnvironment } from '../../../engine/experiments/execution.ts';

/** A draft that is not admitted goes back to the model until it has had this many tries. */
const DRAFT_TRIES = 3;

/** They outlive their screen, so a draft goes on while the user looks elsewhere. */
const opened = new Map<string, Promise<OpenLibrary>>();

/** One of the user's libraries, being edited. Each change is stored at once. */
export class OpenLibrary {
  source: Omit<OwnLibrary, 'problems'>;
  problems: OwnProblem[];
  /** By the problem's id. */
  readonly busy = new SvelteMap<string, 'Checking' | 'Drafting'>();
  readonly complaints = new SvelteMap<string, string[]>();

  private constructor({ problems, ...source }: OwnLibrary) {
    this.source = $state.raw(source);
    this.problems = $state(problems);
  }

  static get(id: string): Promise<OpenLibrary> {
    const open = async (): Promise<OpenLibrary> => {
      const stored = await (await loadStores()).libraries.get(id);
      if (stored === undefined) throw new Error('This browser has no such library.');
      return new OpenLibrary(readOwnLibrary(stored));
    };
    const library = opened.get(id) ?? open();
    opened.set(id, library);
    library.catch(() => opened.delete(id));
    return library;
  }

  static async create(brought: BroughtLibrary): Promise<string> {
    const own: OwnLibrary = { ...brought, format: 1, id: newId(), files: [...brought.files], problems: [] };
    void navigator.storage.persist();
    await (await loadStores()).libraries.save(own);
    return own.id;
  }

  static async delete(id: string): Promise<void> {
    await (await loadStores()).libraries.delete(id);
    opened.delete(id);
  }

  get own(): OwnLibrary {
    return { ...this.source, problems: $state.snapshot(this.problems) };
  }

  add(draft: OwnProblem['draft'] = null): string {
    const problem = {
      id: newId(),
      name: '',
      instruction: '',
      reference: '',
      cases: [emptyCase()],
      admitted: null,
      draft,
    };
    this.problems.push(problem);
    this.#save(problem);
    return problem.id;
  }

  edited(problem: OwnProblem): void {
    problem.admitted = null;
    this.#save(problem);
  }

  remove({ id }: OwnProblem): void {
    const others = (problems: OwnProblem[]): OwnProblem[] => problems.filter((problem) => problem.id !== id);
    this.problems = others(this.problems);
    this.#store((own) => ({ ...own, problems: others(own.problems) }));
  }

  /** A new version of the library. Its problems stay, and must be admitted again. */
  async replace(brought: BroughtLibrary): Promise<void> {
    const source = (this.source = { ...this.source, ...brought, files: [...brought.files] });
    const admitted = this.problems.filter((problem) => problem.admitted);
    for (const problem of admitted) problem.admitted = null;
    this.#store(({ problems }) => ({
      ...source,
      problems: problems.map((problem) => ({ ...problem, admitted: null })),
    }));
    for (const problem of admitted) await this.check(problem);
  }

  check(problem: OwnProblem): Promise<void> {
    return this.#while('Checking', problem, () => this.#check(problem));
  }

  /** Resolves to the new problem's id as soon as its run has begun. */
  async draft(wish: string, model: ModelChoice): Promise<string> {
    const run = draftRun(this.own, wish, { ...preferences.value.defaults, model });
    const { journal } = await (await loadEngine()).create(run);
    return this.add({ run: journal.id, isDone: false });
  }

  /** Also goes on after a reload or a fault. */
  finishDraft(problem: OwnProblem): Promise<void> {
    return this.#while('Drafting', problem, async () => {
      const { draft } = problem;
      const session = draft && (await (await loadEngine()).session(draft.run));
      if (!session) throw new Error('The draft’s run has been deleted.');
      const { journal } = session;
      for (;;) {
        await session.run();
        const { files, halt, program } = journal.state;
        const { written, complaint } = readDraft(this.own, await readFiles(files, journal.read));
        Object.assign(problem, written, { name: this.#freeName(problem, asciiNameFor(titleOf(written.instruction))) });
        if (statusOf(journal.state) !== 'complete') throw new Error(halt?.message ?? 'The draft’s run is paused.');
        const complaints = complaint === null ? await this.#check(problem) : [complaint];
        if (complaints.length === 0 || program.length >= DRAFT_TRIES) {
          draft.isDone = true;
          return complaints;
        }
        await session.steer(addInstructions([mendingInstruction(complaints)]));
      }
    });
  }

  #freeName(problem: OwnProblem, wanted: string): string {
    const isTaken = this.problems.some(({ id, name }) => id !== problem.id && name === wanted);
    return isTaken ? `${wanted.slice(0, 50)}-${problem.id.slice(0, 4)}` : wanted;
  }

  async #check(problem: OwnProblem): Promise<string[]> {
    const checked = { ...$state.snapshot(problem), admitted: null };
    const admission: Admission = await checkProblem(this.own, checked, stagingEnvironment(await loadEngine()));
    problem.admitted = admission.admitted;
    return admission.admitted ? [] : admission.complaints;
  }

  /** The form is locked meanwhile, so a admission is always of what it shows. */
  async #while(doing: 'Checking' | 'Drafting', problem: OwnProblem, work: () => Promise<string[]>): Promise<void> {
    const { id } = problem;
    if (this.busy.has(id)) return;
    this.busy.set(id, doing);
    this.complaints.delete(id);
    this.complaints.set(id, await work().catch((error: unknown) => [messageOf(error)]));
    this.busy.delete(id);
    this.#save(problem);
  }

  #save(problem: OwnProblem): void {
    const saved = $state.snapshot(problem);
    this.#store((own) => {
      const at = own.problems.findIndex(({ id }) => id === saved.id);
      return { ...own, problems: at < 0 ? [...own.problems, saved] : own.problems.with(at, saved) };
    });
  }

  #store(change: (own: OwnLibrary) => OwnLibrary): void {
    void toasts.showIfFails(async () =>
      (await loadStores()).libraries.update(this.source.id, (stored) => change(readOwnLibrary(stored))),
    );
  }
}
