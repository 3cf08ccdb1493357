// The page's part of `tabwright build`.
import { base64 } from '@scure/base';
import { strToU8 } from 'fflate';
import { bundleOf } from '../../run/bundle.ts';
import { countPreexisting } from '../../run/check.ts';
import { changedPaths, type FileTree } from '../../run/contents.ts';
import { plural } from '../../util/plural.ts';
import { summarise } from '../../run/report.ts';
import { DEFAULT_SETTINGS, type RuntimeChoice } from '../../run/settings.ts';
import { specFrom, titleOf } from '../../run/spec.ts';
import type { Journal } from '../../engine/journal.ts';
import type { Session } from '../../engine/session.ts';
import { importProject, type ImportedProject } from '../../sharing/imported-project.ts';
import { writeRunFile } from '../../sharing/run-file.ts';
import { detectDomain } from '../app/detect-domain.ts';
import type { Engine } from '../app/engine.ts';
import { keyFinder } from '../app/key-finder.ts';
import { readLimits } from '../model/limits.ts';
import { ActivityFeed } from '../run/activity.ts';
import { epubOf, patchOf } from '../run/export.ts';
import type { BuildRequest, BuildResult, Placement, Progress } from './api.ts';
import { chooseModel } from './choose-model.ts';
import { report } from './transport.ts';

const MAX_NAMED = 50;

export const EXPORTS = {
  run: async ({ state, events, read }: Journal) => writeRunFile(await bundleOf(titleOf(state.spec), events, read)),
  patch: async ({ state, read }: Journal) => strToU8(await patchOf(state, read)),
  epub: ({ state, read }: Journal) => epubOf(state, read),
} satisfies Record<string, (journal: Journal) => Promise<Uint8Array>>;

export function chooseRuntime({ domain = DEFAULT_SETTINGS.domain, runtime }: Placement): RuntimeChoice {
  return { domain, ...(domain === 'node' && { embeddedOnly: runtime !== 'webcontainer' }) };
}

/** Reports after every commit, so that the command has the files so far however the run ends. */
function reportProgress(journal: Journal): () => Promise<void> {
  const feed = new ActivityFeed();
  let [told, sent]: [number, FileTree] = [0, journal.state.files];
  let reporting = Promise.resolve();
  journal.subscribe(() => {
    const items = feed.update(journal.events);
    const lines = items.slice(told).map((item) => (item.kind === 'heading' ? '' : '  ') + item.title);
    told = items.length;
    const [before, now] = [sent, (sent = journal.state.files)];
    const paths = before === now ? [] : changedPaths(before, now);
    reporting = reporting.then(async () => {
      const files: Progress['files'] = [];
      for (const path of paths) {
        const hash = now.get(path);
        files.push([path, hash === undefined ? null : await journal.read(hash)]);
      }
      report({ lines, files });
    });
  });
  return () => reporting;
}

function describeImport({ files, leftOut }: ImportedProject): string[] {
  const named = leftOut.slice(0, MAX_NAMED).map(({ path, reason }) => `  left out ${path}: ${reason}`);
  const more = leftOut.length > MAX_NAMED ? [`  and ${leftOut.length - MAX_NAMED} more`] : [];
  return [`Imported ${plural(files.length, 'file')}.`, ...named, ...more];
}

export async function startBuild(engine: Engine, request: BuildRequest): Promise<Session> {
  const { files: given = [], leftOut } = request.project ?? {};
  const spec = specFrom(base64.decode(request.spec));
  const {
    maxCost = DEFAULT_SETTINGS.maxCost,
    maxCalls = DEFAULT_SETTINGS.maxCalls,
    checkSeconds = DEFAULT_SETTINGS.checkSeconds,
    domain = detectDomain(given.map(([path]) => path)),
  } = request;
  const limits = readLimits({ ...DEFAULT_SETTINGS, maxCost, maxCalls, checkSeconds });
  const model = await chooseModel(request);
  const runtime = chooseRuntime({ ...request, domain });
  // What fails here fails again, and is reported, at the first check.
  engine.runtimes.warm(runtime).catch(() => undefined);
  const cap = model.price
    ? `the cap is $${String(maxCost)}`
    : `its price is unknown, so the limit is ${String(maxCalls)} calls`;
  report({ lines: [`${model.model} has a window of ${model.window}; ${cap}.`] });

  const files = new Map(
    given.map(([path, content]) => [path, { read: () => Promise.resolve(base64.decode(content)) }]),
  );
  const project = leftOut && (await importProject({ files, leftOut }, keyFinder()));
  const session = await engine.create({
    ...project,
    spec,
    settings: { ...DEFAULT_SETTINGS, ...limits, ...runtime, model },
  });
  if (project) report({ lines: describeImport(project), copied: project.files.map(([path]) => path) });
  return session;
}

export async function finishBuild(engine: Engine, session: Session): Promise<BuildResult> {
  const reported = reportProgress(session.journal);
  await session.run();
  await reported();
  const { failure } = engine.runtimes.containers;
  if (failure) report({ lines: [`The embedded Node runtime was used, since ${failure}.`] });
  const { state } = session.journal;
  const { origin, check, halt } = state;
  return {
    summary: summarise(state),
    message: halt?.message ?? session.view.trouble?.message ?? null,
    ...(origin && {
      imported: { old: countPreexisting(check), isPartial: check?.isPartial ?? false, notes: check?.notes ?? [] },
    }),
  };
}
