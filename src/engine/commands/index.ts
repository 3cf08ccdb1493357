import { strToU8 } from 'fflate';
import { bundleOf } from '../../run/bundle.ts';
import { shortTitleOf } from '../../run/title.ts';
import { packRun } from '../../sharing/run-file.ts';
import type { Engine } from '../engine.ts';
import { exportAs } from '../exports.ts';
import type { Session } from '../session.ts';
import type { BuildResult, Commands, Progress, Report } from './api.ts';
import { resultOf, startBuild } from './build.ts';
import { checkFolder } from './check.ts';
import { measureFolder } from './measure.ts';
import { Reporter } from './reporter.ts';
import { reopen } from './resume.ts';
import { encodedPieces, Inbox } from './transport.ts';

export interface CommandHost {
  onProgress: (progress: Progress) => void;
  /** Throws a message for the user if the URL cannot be used. */
  usePackageIndex: (url: string) => void;
  useNpmRegistry: (url: string) => void;
}

/** What the commands do, apart from reading arguments and files. */
export function createCommands(engine: Engine, host: CommandHost): Commands {
  let session: Session | undefined;
  let pieces: Generator<string, null> | undefined;
  const inbox = new Inbox();
  const stopper = new AbortController();
  const report: Report = (progress) =>
    host.onProgress({ lines: [], files: [], appended: [], extras: [], commits: [], ...progress });
  let reporter: Reporter | undefined;
  const run = async (): Promise<void> => (stopper.signal.aborted ? undefined : session?.run());

  async function finish(ended: Session, lines: string[] = []): Promise<BuildResult> {
    const { fallback } = engine.runtimes;
    report({ lines: [...lines, ...(fallback ? [fallback] : [])] });
    await reporter?.end();
    return resultOf(ended);
  }

  return {
    async build(request) {
      session = await startBuild(engine, request, inbox.take(), report);
      reporter = new Reporter(session.journal, report, request.git ? 0 : undefined);
      await reporter.begin();
      await run();
      return finish(session);
    },

    async resume(request) {
      const reopened = await reopen(engine, request, inbox.take());
      ({ session } = reopened);
      reporter = new Reporter(session.journal, report, request.committed);
      await reporter.rejoin();
      return finish(session, await reopened.goOn(run));
    },

    acknowledge: () => Promise.resolve().then(() => reporter?.acknowledge()),

    async stop() {
      stopper.abort(new Error('Interrupted.'));
      await session?.stop();
    },

    usePackageIndex: (url) => Promise.resolve(url).then(host.usePackageIndex),

    useNpmRegistry: (url) => Promise.resolve(url).then(host.useNpmRegistry),
    receive: (pieces) => Promise.resolve().then(() => inbox.add(pieces)),

    async startExport(form) {
      if (!session) throw new Error('Nothing has been built.');
      const { journal } = session;
      const { fromOthers, fromCopies } = await journal.secrets();
      if (form === 'run') {
        if (fromOthers.places) report({ lines: [`The run file is without the secrets in ${fromOthers.places}.`] });
        const run = await bundleOf(
          journal.state.title ?? shortTitleOf(journal.state.spec),
          journal.events,
          journal.read,
        );
        pieces = encodedPieces(packRun(fromOthers.fromRun(run)));
        return;
      }
      const content = await exportAs(
        form,
        { state: journal.state, kind: journal.kind, read: journal.read, runtimes: engine.runtimes },
        fromCopies,
      );
      pieces = encodedPieces([typeof content === 'string' ? strToU8(content) : content]);
    },

    exportedPiece: () => Promise.resolve().then(() => pieces?.next().value ?? null),

    check: (...options) => checkFolder(engine, inbox.takeWhole(), report, ...options),
    measure: (options) => measureFolder(engine, inbox.takeWhole(), options),

    benchInputs: async (text, name) => (await import('./bench.ts')).inputsOf(text, name),
    bench: async (request) => (await import('./bench.ts')).bench(engine, request, report, stopper.signal),
    merge: async (shards) => (await import('./merge.ts')).merge(shards, report),
  };
}
