// Tells the command of each step of a build, and waits until it is on disk. So a build that is killed loses no reply.
import { changedPaths, type FileTree } from '../../run/contents.ts';
import type { Commit } from '../../run/events.ts';
import { hashOf } from '../../run/hash.ts';
import { commitMessage, modeOf } from '../../sharing/git/revision.ts';
import { ActivityFeed } from '../activity.ts';
import { extrasOf, journeyTestsOf } from '../home/extras.ts';
import { Milestones, revisionsOf } from '../home/history.ts';
import type { Journal } from '../journal.ts';
import type { Logged, Progress, Report, ReportedCommit } from './api.ts';

export class Reporter {
  readonly #feed = new ActivityFeed();
  readonly #milestones = new Milestones();
  #told = 0;
  #sent: FileTree = new Map();
  #extras = new Map<string, string>();
  /** Lets the build go on. */
  acknowledge = (): void => undefined;

  /** `committed` is the position of the last git commit, and undefined without a repository. */
  constructor(
    private readonly journal: Journal,
    private readonly report: Report,
    private committed?: number,
  ) {
    journal.afterCommit = (commit) => this.#tell(commit);
  }

  /** For a run of which the command has nothing yet. It copies an imported project itself. */
  async begin(): Promise<void> {
    const { state, events, read } = this.journal;
    if (state.origin) this.#sent = state.files;
    const given = [...(state.origin ? [] : state.files.values())].map(
      async (hash) => [hash, await read(hash)] as const,
    );
    await this.#tell({ events: [...events], contents: new Map(await Promise.all(given)) }, [...this.#sent]);
  }

  /** For one whose log and files it has. */
  async rejoin(): Promise<void> {
    [this.#told, this.#sent] = [this.#feed.update(this.journal.events).length, this.journal.state.files];
    if (this.committed !== undefined)
      this.report({ extras: await this.#newExtras(), commits: await this.#newCommits() });
  }

  async end(): Promise<void> {
    const { fromOthers } = await this.journal.secrets();
    const hasSecrets = this.committed !== undefined && fromOthers.places;
    const lines = hasSecrets ? [`The commits are without the secrets in ${fromOthers.places}.`] : [];
    this.report({ lines, extras: await this.#newExtras() });
  }

  async #tell({ events, contents = new Map() }: Commit, imported: Logged['imported'] = []): Promise<void> {
    const { state, read } = this.journal;
    const items = this.#feed.update(this.journal.events);
    const lines = items.slice(this.#told).map((item) => (item.kind === 'heading' ? '' : '  ') + item.title);
    const files: Progress['files'] = [];
    for (const path of this.#sent === state.files ? [] : changedPaths(this.#sent, state.files)) {
      const hash = state.files.get(path);
      files.push([path, hash === undefined ? null : await read(hash)]);
    }
    [this.#told, this.#sent] = [items.length, state.files];
    const commits = await this.#newCommits();
    const extras = commits.length > 0 ? await this.#newExtras() : [];
    await new Promise<void>((resolve) => {
      this.acknowledge = resolve;
      this.report({ lines, files, extras, commits, logged: { events, contents: [...contents], imported } });
    });
  }

  async #newExtras(): Promise<Progress['extras']> {
    const { state, kind, read } = this.journal;
    const withheld = (await this.journal.secrets()).fromOthers;
    const now =
      this.committed === undefined ? await journeyTestsOf(state, read) : await extrasOf(state, kind, read, withheld);
    const before = this.#extras;
    this.#extras = new Map(now);
    const gone = [...before.keys()].filter((path) => !this.#extras.has(path) && !state.files.has(path));
    return [
      ...gone.map((path): [string, null] => [path, null]),
      ...now.filter(([path, text]) => before.get(path) !== text),
    ];
  }

  async #newCommits(): Promise<ReportedCommit[]> {
    const { journal, committed } = this;
    if (committed === undefined) return [];
    const all = this.#milestones.settled(journal.events);
    const first = all.findIndex(({ position }) => position > committed);
    if (first < 0) return [];
    const withheld = (await journal.secrets()).fromOthers;
    const { revisions, read, executable } = await revisionsOf(all.slice(Math.max(0, first - 1)), journal, withheld);
    const [commits, scripts] = [[] as ReportedCommit[], new Set(executable)];
    let before: FileTree = (first > 0 && revisions[0]?.files) || new Map();
    for (const [at, revision] of revisions.slice(first > 0 ? 1 : 0).entries()) {
      const changes: ReportedCommit['changes'] = [];
      for (const path of changedPaths(before, revision.files)) {
        const hash = revision.files.get(path) ?? null;
        const isOwn = all[first + at]?.state.files.has(path) ?? false;
        const text = hash === null || (isOwn && !withheld.places) ? null : await read(hash);
        const isLogged = text === null || (isOwn && hashOf(text) === hash);
        changes.push({
          path,
          mode: modeOf(path, scripts),
          hash,
          isExtra: !isOwn && !all[first + at - 1]?.state.files.has(path),
          ...(!isLogged && { text }),
        });
      }
      commits.push({ position: revision.position, message: commitMessage(revision, journal.id), changes });
      [before, this.committed] = [revision.files, revision.position];
    }
    return commits;
  }
}
