// The engine's part of `tabwright build`.
import { base64 } from '@scure/base';
import { kindFromSpec, lacksFor } from '../../kinds/from-spec.ts';
import { kindNamed } from '../../kinds/index.ts';
import { dropped } from '../../machine/gates/tests/dropped.ts';
import { untested } from '../../machine/gates/untested.ts';
import { GUESSED_PRICE, isHosted } from '../../models/hosted.ts';
import { standingsOf } from '../../run/acceptance/standing.ts';
import { countPreexisting } from '../../run/check.ts';
import { readLimits } from '../../run/limits.ts';
import { summarise } from '../../run/report.ts';
import { DEFAULT_ACCEPTANCE, DEFAULT_SETTINGS, type Acceptance } from '../../run/settings.ts';
import { numberOf, type RunState } from '../../run/state.ts';
import { findingsOf } from '../../run/verdict.ts';
import { importProject, type ImportedProject } from '../../sharing/imported-project.ts';
import { specIn } from '../../sharing/spec-file.ts';
import { plural } from '../../util/plural.ts';
import type { Engine } from '../engine.ts';
import { keyFinder } from '../key-finder.ts';
import type { Session } from '../session.ts';
import type { BuildRequest, BuildResult, Report } from './api.ts';
import { chooseModel } from './choose-model.ts';
import { chooseRuntime } from './placement.ts';

const MAX_NAMED = 50;

function describeImport({ files, leftOut }: ImportedProject): string[] {
  const named = leftOut.slice(0, MAX_NAMED).map(({ path, reason }) => `  left out ${path}: ${reason}`);
  const more = leftOut.length > MAX_NAMED ? [`  and ${leftOut.length - MAX_NAMED} more`] : [];
  const advice = leftOut[0]?.isSecret ? ['  --include-secret PATH brings in a file with a secret.'] : [];
  return [`Imported ${plural(files.length, 'file')}.`, ...named, ...more, ...advice];
}

function importReceived(
  { keys }: Engine,
  { executable, withSecrets, ...project }: NonNullable<BuildRequest['project']>,
  given: ReadonlyMap<string, () => Uint8Array>,
): Promise<ImportedProject> {
  const files = new Map(
    [...given].map(([path, read]) => [path, { read: () => Promise.resolve(read()), isExecutable: executable[path] }]),
  );
  return importProject({ ...project, files }, keyFinder(keys), withSecrets);
}

async function acceptanceOf(request: BuildRequest, { keys }: Engine): Promise<Acceptance | null> {
  const { acceptance = true, examinerModel: model, repairs = DEFAULT_ACCEPTANCE.repairs } = request;
  if (!acceptance) return null;
  return { repairs, ...(model !== undefined && { model: await chooseModel({ ...request, model }, keys) }) };
}

export async function startBuild(
  engine: Engine,
  request: BuildRequest,
  given: ReadonlyMap<string, () => Uint8Array>,
  report: Report,
): Promise<Session> {
  const spec = await specIn(base64.decode(request.spec));
  const {
    maxCost = DEFAULT_SETTINGS.maxCost,
    maxCalls = DEFAULT_SETTINGS.maxCalls,
    checkSeconds = DEFAULT_SETTINGS.checkSeconds,
  } = request;
  const limits = readLimits({ ...DEFAULT_SETTINGS, maxCost, maxCalls, checkSeconds });
  const model = await chooseModel(request, engine.keys);
  const acceptance = await acceptanceOf(request, engine);
  const kind = request.kind ?? (request.project ? undefined : kindFromSpec(spec, { byName: true })?.name);
  const runtime = chooseRuntime({ ...request, kind }, [...given.keys()]);
  // What fails here fails again, and is reported, at the first check.
  engine.runtimes.warm(runtime).catch(() => undefined);
  const cap = model.price
    ? `the cap is $${String(maxCost)}`
    : isHosted(model)
      ? `its price is unknown, so the cap of $${String(maxCost)} counts $${GUESSED_PRICE.input} in and $${GUESSED_PRICE.output} out for a million tokens`
      : `its price is unknown, so the limit is ${String(maxCalls)} calls`;
  const told = kind === request.kind ? [] : [`The spec asks for the kind ${runtime.kind}. --domain chooses another.`];
  report({
    lines: [
      `${model.model} has a window of ${model.window}; ${cap}.`,
      ...told,
      ...lacksFor(spec, kindNamed(runtime.kind)),
    ],
  });

  const project = request.project && (await importReceived(engine, request.project, given));
  const session = await engine.create({
    ...project,
    id: request.run,
    spec,
    settings: { ...DEFAULT_SETTINGS, ...limits, ...runtime, model, ...(acceptance && { acceptance }) },
  });
  if (project) report({ lines: describeImport(project) });
  return session;
}

function detailsOf(state: RunState): BuildResult['details'] {
  const { acceptedFindings, origin, check } = state;
  const { tests: failed, lint: errors } = countPreexisting(check);
  return {
    droppedTests: acceptedFindings.flatMap(({ kind, subject = '' }) => (kind === dropped.kind ? subject : [])),
    untestedInstructions: acceptedFindings.flatMap(({ kind, instruction = 0 }) =>
      kind === untested.kind ? numberOf(state, instruction) : [],
    ),
    ...(origin && { baseline: { failed, errors }, partial: check?.isPartial ?? false }),
  };
}

export function resultOf(session: Session): BuildResult {
  const { state } = session.journal;
  const mutation = state.proof?.mutation;
  return {
    summary: summarise(state),
    findings: findingsOf(state),
    requirements: standingsOf(state).map(({ id, text, status, tests }) => ({ id, text, status, tests })),
    isExamined: state.settings.acceptance !== undefined,
    ...(mutation && { mutation: { tried: mutation.tried, caught: mutation.caught } }),
    message: state.halt?.message ?? session.view.trouble?.message ?? null,
    details: detailsOf(state),
  };
}
