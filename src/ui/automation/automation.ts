import { base64 } from '@scure/base';
import { bundleOf } from '../../run/bundle.ts';
import type { FileTree } from '../../run/contents.ts';
import { summarise } from '../../run/report.ts';
import type { JobLimits, ProjectFiles, Runtime } from '../../run/runtime.ts';
import { DEFAULT_SETTINGS, type RuntimeChoice } from '../../run/settings.ts';
import { cleanSpec, titleOf } from '../../run/spec.ts';
import { cleanIndexUrl } from '../../runtimes/python/index-url.ts';
import type { Journal } from '../../session/journal.ts';
import type { Session } from '../../session/session.ts';
import { writeRunFile } from '../../sharing/run-file.ts';
import { detectDomain } from '../app/detect-domain.ts';
import type { Engine } from '../app/engine.ts';
import { preferences } from '../app/preferences.svelte.ts';
import { readLimits } from '../model/limits.ts';
import { ActivityFeed } from '../run/activity.ts';
import type { Automation, EncodedFiles, Placement, Progress } from './api.ts';
import { chooseModel } from './choose-model.ts';
import { measureFolder } from './measure-folder.ts';
import { decodeFiles, report } from './transport.ts';

function chooseRuntime({ domain = DEFAULT_SETTINGS.domain, runtime }: Placement): RuntimeChoice {
  return { domain, ...(domain === 'node' && { embeddedOnly: runtime !== 'webcontainer' }) };
}

/** Reports after every commit, so that the command has the files so far however the run ends. */
function reportProgress(journal: Journal): () => Promise<void> {
  const feed = new ActivityFeed();
  let [told, sent]: [number, FileTree] = [0, new Map()];
  let reporting = Promise.resolve();
  journal.subscribe(() => {
    const items = feed.update(journal.events);
    const lines = items.slice(told).map((item) => (item.kind === 'heading' ? '' : '  ') + item.title);
    told = items.length;
    const [before, now] = [sent, (sent = journal.state.files)];
    const paths = before === now ? [] : [...new Set([...before.keys(), ...now.keys()])];
    reporting = reporting.then(async () => {
      const files: Progress['files'] = [];
      for (const path of paths) {
        const hash = now.get(path);
        if (hash !== before.get(path)) files.push([path, hash === undefined ? null : await journal.read(hash)]);
      }
      report({ lines, files });
    });
  });
  return () => reporting;
}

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
      const spec = cleanSpec(request.spec);
      const {
        maxCost = DEFAULT_SETTINGS.maxCost,
        maxCalls = DEFAULT_SETTINGS.maxCalls,
        checkSeconds = DEFAULT_SETTINGS.checkSeconds,
      } = request;
      const limits = readLimits({ ...DEFAULT_SETTINGS, maxCost, maxCalls, checkSeconds });
      const model = await chooseModel(request);
      const runtime = chooseRuntime(request);
      // What fails here fails again, and is reported, at the first check.
      engine.runtimes.warm(runtime).catch(() => undefined);
      const cap = model.price
        ? `the cap is $${String(maxCost)}`
        : `its price is unknown, so the limit is ${String(maxCalls)} calls`;
      report({
        lines: [`${model.model} has a window of ${model.window}; ${cap}.`],
      });

      session = await engine.create({ spec, settings: { ...DEFAULT_SETTINGS, ...limits, ...runtime, model } });
      const reported = reportProgress(session.journal);
      await session.run();
      await reported();
      const { failure } = engine.runtimes.containers;
      if (failure) report({ lines: [`The embedded Node runtime was used, since ${failure}.`] });
      const { state } = session.journal;
      return { summary: summarise(state), message: state.halt?.message ?? session.view.trouble?.message ?? null };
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

    async runFile() {
      if (!session) throw new Error('Nothing has been built.');
      const { state, events, read } = session.journal;
      return base64.encode(writeRunFile(await bundleOf(titleOf(state.spec), events, read)));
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
