import type { Session } from './session.ts';

/** So that going back to a run is quick. */
const RECENT = 5;

/** One session for each run. One that nothing uses any more is freed, with its log and its files. */
export class Sessions {
  readonly #open = new Map<string, WeakRef<Session>>();
  readonly #opening = new Map<string, Promise<Session | null>>();
  #recent: Session[] = [];

  add(session: Session): Session {
    this.#open.set(session.journal.id, new WeakRef(session));
    this.#recent = [session, ...this.#recent.filter((each) => each !== session)].slice(0, RECENT);
    return session;
  }

  /** `open` is called only if the run has no session yet. */
  async get(id: string, open?: () => Promise<Session | null>): Promise<Session | null> {
    const known = this.#open.get(id)?.deref();
    if (known) return this.add(known);
    const opening =
      this.#opening.get(id) ??
      open?.()
        .then((session) => session && this.add(session))
        .finally(() => this.#opening.delete(id));
    if (opening) this.#opening.set(id, opening);
    return opening ?? null;
  }

  close(session: Session): void {
    session.close();
    this.#open.delete(session.journal.id);
    this.#recent = this.#recent.filter((each) => each !== session);
  }
}
