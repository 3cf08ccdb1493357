/* eslint-disable svelte/prefer-svelte-reactivity -- a cache that nothing shows */
import { SvelteMap } from 'svelte/reactivity';
import { freeName } from '../../../experiments/free-name.ts';
import { checkProblem, type Admission } from '../../../experiments/mine/check-problem.ts';
import { draftRun, mendingInstruction, readDraft } from '../../../experiments/mine/drafting.ts';
import { textOf } from '../../../experiments/mine/edits.ts';
import { emptyCase, readOwnLibrary, type OwnLibrary, type OwnProblem } from '../../../experiments/mine/own-library.ts';
import type { BroughtLibrary } from '../../../experiments/tasks/library-folder.ts';
import { readFiles } from '../../../run/contents.ts';
import { newId } from '../../../run/experiment-store.ts';
import { messageOf } from '../../../util/message-of.ts';
import { statusOf } from '../../../run/report.ts';
import type { ModelChoice } from '../../../run/settings.ts';
import { titleOf } from '../../../run/spec.ts';
import type { Session } from '../../../engine/session.ts';
import { addInstructions, configure } from '../../../engine/steering.ts';
import { asciiNameFor } from '../../../sharing/project-zip.ts';
import { loadEngine, loadStores } from '../../app/lazy.ts';
import { preferences } from '../../app/preferences.svelte.ts';
import { StoredLibrary } from './stored-library.svelte.ts';
import { stagingEnvironment } from '../../../engine/experiments/execution.ts';

/** A draft that is not admitted goes back to the model until it has had this many tries. */
const DRAFT_TRIES = 3;

/** They outlive their screen, so a draft goes on while the user looks elsewhere. */
const opened = new Map<string, Promise<OpenLibrary>>();

async function sessionOfDraft({ draft }: OwnProblem): Promise<Session> {
  const session = draft && (await (await loadEngine()).session(draft.run));
  if (!session) throw new Error('The draft’s run has been deleted.');
  return session;
}

/** One of the user's libraries, whose problems are being written, drafted and checked. */
export class OpenLibrary extends StoredLibrary {
  /** By the problem's id. */
  readonly busy = new SvelteMap<string, 'Checking' | 'Drafting'>();
  readonly complaints = new SvelteMap<string, string[]>();

  static get(id: string): Promise<OpenLibrary> {
    const open = async (): Promise<OpenLibrary> => {
      const stores = await loadStores();
      const stored = await stores.libraries.get(id);
      if (stored === undefined) throw new Error('This browser has no such library.');
      return new OpenLibrary(stores, readOwnLibrary(stored));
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
    const { libraries, tabs } = await loadStores();
    await libraries.delete(id);
    tabs.tell({ runId: id, type: 'changed' });
    opened.delete(id);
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
    this.save(problem);
    return problem.id;
  }

  edited(problem: OwnProblem): void {
    problem.admitted = null;
    this.save(problem);
  }

  /** A new version of the library. Its problems stay, and must be admitted again. */
  async replace(brought: BroughtLibrary): Promise<void> {
    const admitted = this.problems.filter((problem) => problem.admitted);
    if (!(await this.replaceSource({ ...this.source, ...brought, files: [...brought.files] }))) return;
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

  async modelOfDraft(problem: OwnProblem): Promise<ModelChoice> {
    return (await sessionOfDraft(problem)).journal.state.settings.model;
  }

  /** Also goes on after a reload or a fault, with another model if one is given. */
  finishDraft(problem: OwnProblem, model?: ModelChoice): Promise<void> {
    return this.#while('Drafting', problem, async () => {
      const session = await sessionOfDraft(problem);
      const { journal } = session;
      this.#setAsideHandwork(problem, readDraft(this.own, await readFiles(journal.state.files, journal.read)).written);
      if (model) await session.steer(configure({ ...journal.state.settings, model }, journal.state.settings));
      for (;;) {
        await session.run();
        const { files, halt, program } = journal.state;
        if (session.view.driver === 'another-tab') throw new Error('Another tab is drafting this problem.');
        const { written, complaint } = readDraft(this.own, await readFiles(files, journal.read));
        Object.assign(problem, written, { name: this.#freeName(problem, asciiNameFor(titleOf(written.instruction))) });
        this.edited(problem);
        if (statusOf(journal.state) !== 'complete') throw new Error(halt?.message ?? 'The draft’s run is paused.');
        const complaints = complaint === null ? await this.#check(problem) : [complaint];
        if (complaints.length === 0 || program.length >= DRAFT_TRIES) {
          problem.draft = { run: journal.id, isDone: true };
          this.save(problem);
          return complaints;
        }
        await session.steer(addInstructions([mendingInstruction(complaints)]));
      }
    });
  }

  /** The draft is about to overwrite the problem, so what the user has written there becomes a problem of its own. */
  #setAsideHandwork(problem: OwnProblem, drafted: Partial<OwnProblem>): void {
    const typed = $state.snapshot(problem);
    const drafts = [drafted, { instruction: '', reference: '', cases: [emptyCase()] }];
    if (drafts.some((draft) => textOf({ ...typed, ...draft }) === textOf(typed))) return;
    const names = this.problems.map(({ name }) => name);
    const copy = {
      ...typed,
      id: newId(),
      name: freeName(`${typed.name.slice(0, 45) || 'problem'}-by-hand`, names, '-'),
    };
    this.problems.push({ ...copy, draft: null });
    this.save(copy);
  }

  #freeName(problem: OwnProblem, wanted: string): string {
    const isTaken = this.problems.some(({ id, name }) => id !== problem.id && name === wanted);
    return isTaken ? `${wanted.slice(0, 50)}-${problem.id.slice(0, 4)}` : wanted;
  }

  async #check(problem: OwnProblem): Promise<string[]> {
    const checked = { ...$state.snapshot(problem), admitted: null };
    const { source, own } = this;
    const admission: Admission = await checkProblem(own, checked, stagingEnvironment(await loadEngine()));
    if (source !== this.source || textOf(problem) !== textOf(checked))
      throw new Error('The problem or the library changed during the check. Check it again.');
    problem.admitted = admission.admitted;
    this.save(problem);
    return admission.admitted ? [] : admission.complaints;
  }

  /** The form is locked meanwhile, so nothing that is typed here is overwritten. */
  async #while(doing: 'Checking' | 'Drafting', problem: OwnProblem, work: () => Promise<string[]>): Promise<void> {
    const { id } = problem;
    if (this.busy.has(id)) return;
    this.busy.set(id, doing);
    this.complaints.delete(id);
    this.complaints.set(id, await work().catch((error: unknown) => [messageOf(error)]));
    this.busy.delete(id);
  }
}
