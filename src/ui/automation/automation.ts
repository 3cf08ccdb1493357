import { base64 } from '@scure/base';
import type { JobLimits, ProjectFiles, Runtime } from '../../run/runtime.ts';
import { DEFAULT_SETTINGS } from '../../run/settings.ts';
import { cleanIndexUrl } from '../../runtimes/python/index-url.ts';
import type { Session } from '../../engine/session.ts';
import { detectDomain } from '../app/detect-domain.ts';
import type { Engine } from '../app/engine.ts';
import { preferences } from '../app/preferences.svelte.ts';
import type { Automation, EncodedFiles, Placement } from './api.ts';
import { chooseRuntime, EXPORTS, finishBuild, startBuild } from './build.ts';
import { measureFolder } from './measure-folder.ts';
import { decodeFiles } from './transport.ts';

async function prepareJob(
  engine: Engine,
  encoded: EncodedFiles,
  seconds = DEFAULT_SETTINGS.checkSeconds,
  placement: Placement = {},
): Promise<{ runtime: Runtime; files: ProjectFiles; limits: JobLimits }> {
  const files = decodeFiles(encoded);
  const domain = placement.domain ?? detectDomain([...files.keys()]);
  const runtime = await engine.runtimes.get(chooseRuntime({ ...placement, domain }));
  return { runtime, files, limits: { seconds, signal: new AbortController().signal } };
}

export function automate(engine: Engine): Automation {
  let session: Session | undefined;
  const stopper = new AbortController();
  return {
    async build(request) {
      session = await startBuild(engine, request);
      return finishBuild(engine, session);
    },

    async stop() {
      stopper.abort(new Error('Interrupted.'));
      await session?.stop();
    },

    usePackageIndex: (url) =>
      Promise.resolve(url)
        .then(cleanIndexUrl)
        .then((packageIndex) => preferences.update({ packageIndex })),

    warm: (domain) => engine.runtimes.warm(chooseRuntime({ domain })),

    async exported(kind) {
      if (!session) throw new Error('Nothing has been built.');
      return base64.encode(await EXPORTS[kind](session.journal));
    },

    async coverage(encoded) {
      const { runtime, files, limits } = await prepareJob(engine, encoded);
      return (await runtime.coverage?.(files, limits)) ?? null;
    },

    async check(encoded, seconds, placement) {
      const { runtime, files, limits } = await prepareJob(engine, encoded, seconds, placement);
      return runtime.check(files, limits);
    },

    async run(encoded, script, seconds, placement) {
      const { runtime, files, limits } = await prepareJob(engine, encoded, seconds, placement);
      return runtime.run(files, script, limits);
    },

    measure: (encoded, options) => measureFolder(decodeFiles(encoded), options),

    benchInputs: async (text, name) => (await import('./bench.ts')).inputsOf(text, name),
    bench: async (request) => (await import('./bench.ts')).bench(engine, request, stopper.signal),
    merge: async (shards) => (await import('./merge.ts')).merge(shards),
    gradeReferences: async (files) => (await import('./grade-references.ts')).gradeReferences(engine, files),
  };
}
