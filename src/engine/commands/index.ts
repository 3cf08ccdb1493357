import { strToU8 } from 'fflate';
import { bundleOf } from '../../run/bundle.ts';
import { titleOf } from '../../run/spec.ts';
import { packRun } from '../../sharing/run-file.ts';
import type { Engine } from '../engine.ts';
import { exportAs } from '../exports.ts';
import type { Session } from '../session.ts';
import type { Commands, Progress, Report } from './api.ts';
import { finishBuild, startBuild } from './build.ts';
import { checkFolder } from './check.ts';
import { measureFolder } from './measure.ts';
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
  const report: Report = (progress) => host.onProgress({ lines: [], copied: [], files: [], appended: [], ...progress });
  return {
    async build(request) {
      session = await startBuild(engine, request, inbox.take(), report);
      return finishBuild(engine, session, report, stopper.signal);
    },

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
        const run = await bundleOf(titleOf(journal.state.spec), journal.events, journal.read);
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
