import { base64 } from '@scure/base';
import { strToU8 } from 'fflate';
import { bundleOf } from '../../run/bundle.ts';
import { titleOf } from '../../run/spec.ts';
import { writeRunFile } from '../../sharing/run-file.ts';
import type { Engine } from '../engine.ts';
import { exportAs } from '../exports.ts';
import type { Session } from '../session.ts';
import type { Commands, Progress, Report } from './api.ts';
import { finishBuild, startBuild } from './build.ts';
import { checkFolder } from './check.ts';
import { measureFolder } from './measure.ts';
import { decodeFiles } from './transport.ts';

export interface CommandHost {
  onProgress: (progress: Progress) => void;
  /** Throws a message for the user if the URL cannot be used. */
  usePackageIndex: (url: string) => void;
}

/** What the commands do, apart from reading arguments and files. */
export function createCommands(engine: Engine, host: CommandHost): Commands {
  let session: Session | undefined;
  const stopper = new AbortController();
  const report: Report = (progress) => host.onProgress({ lines: [], copied: [], files: [], appended: [], ...progress });
  return {
    async build(request) {
      session = await startBuild(engine, request, report);
      return finishBuild(engine, session, report);
    },

    async stop() {
      stopper.abort(new Error('Interrupted.'));
      await session?.stop();
    },

    usePackageIndex: (url) => Promise.resolve(url).then(host.usePackageIndex),

    async exported(form) {
      if (!session) throw new Error('Nothing has been built.');
      const { journal } = session;
      const content = await (form === 'run'
        ? bundleOf(titleOf(journal.state.spec), journal.events, journal.read).then(writeRunFile)
        : exportAs(form, journal));
      return base64.encode(typeof content === 'string' ? strToU8(content) : content);
    },

    check: (...folder) => checkFolder(engine, ...folder),
    measure: (encoded, options) => measureFolder(engine, decodeFiles(encoded), options),

    benchInputs: async (text, name) => (await import('./bench.ts')).inputsOf(text, name),
    bench: async (request) => (await import('./bench.ts')).bench(engine, request, report, stopper.signal),
    merge: async (shards) => (await import('./merge.ts')).merge(shards, report),
  };
}
