// The engine's part of `tabwright resume`.
import { cleanKey, cleanWorkspace } from '../../models/endpoint.ts';
import { storedWithHash } from '../../run/binary.ts';
import type { Contents } from '../../run/contents.ts';
import { readLimits } from '../../run/limits.ts';
import { statusOf } from '../../run/report.ts';
import type { ModelChoice, RunSettings } from '../../run/settings.ts';
import { cleanSpec } from '../../run/spec.ts';
import { programIsFinished } from '../../run/state.ts';
import type { Engine } from '../engine.ts';
import { takeEdits } from '../home/take-edits.ts';
import { runtimeChoiceOf } from '../runtime-chooser.ts';
import type { Session } from '../session.ts';
import { configure, followUp, hint } from '../steering.ts';
import type { ResumeRequest } from './api.ts';
import { chooseModel, requireKey, requireWindow } from './choose-model.ts';

async function modelAfter(was: ModelChoice, request: ResumeRequest, { keys }: Engine): Promise<ModelChoice> {
  if (request.baseUrl ?? request.provider) return chooseModel(request, keys);
  if (request.model !== undefined && request.model !== was.model)
    return chooseModel({ ...request, provider: was.provider, baseUrl: was.baseUrl }, keys);
  requireKey(was.provider, request.key);
  keys.hold(was.baseUrl, cleanKey(request.key), cleanWorkspace(request.workspace ?? ''));
  return requireWindow({ ...was, window: request.window ?? was.window, effort: request.effort ?? was.effort });
}

async function settingsAfter(was: RunSettings, request: ResumeRequest, engine: Engine): Promise<RunSettings> {
  const {
    maxCost = was.maxCost,
    maxCalls = was.maxCalls,
    checkSeconds = was.checkSeconds,
    examinerModel,
    repairs,
  } = request;
  const model = await modelAfter(was.model, request, engine);
  const settings = { ...was, ...readLimits({ ...was, maxCost, maxCalls, checkSeconds }), model };
  if (!was.acceptance) {
    if ((examinerModel ?? repairs) !== undefined)
      throw new Error('This build has no examiner: it began with --no-acceptance.');
    return settings;
  }
  const { provider, baseUrl, window, effort } = model;
  // There is one key, and it is for the builder's endpoint.
  const kept = was.acceptance.model?.baseUrl === baseUrl ? was.acceptance.model : undefined;
  const named = { ...request, provider, baseUrl, window, effort: effort ?? undefined, model: examinerModel };
  const examiner = examinerModel === undefined ? kept : await chooseModel(named, engine.keys);
  return {
    ...settings,
    acceptance: { ...was.acceptance, repairs: repairs ?? was.acceptance.repairs, model: examiner },
  };
}

export interface Reopened {
  session: Session;
  /** Applies the flags and the edits, and builds. */
  goOn: (run: () => Promise<void>) => Promise<string[]>;
}

export async function reopen(
  engine: Engine,
  request: ResumeRequest,
  received: ReadonlyMap<string, () => Uint8Array>,
): Promise<Reopened> {
  const contents: Contents = new Map([...received].map(([hash, read]) => [hash, storedWithHash(read(), hash)]));
  const session = await engine.restore(request.run, { events: request.events, contents });
  const { state } = session.journal;
  const settings = await settingsAfter(state.settings, request, engine);
  const asked = request.request === undefined ? null : cleanSpec(request.request);
  engine.refuseKeysIn(JSON.stringify([asked, request.hint]));
  // What fails here fails again, and is reported, at the first check.
  engine.runtimes.warm(runtimeChoiceOf(state)).catch(() => undefined);

  async function goOn(run: () => Promise<void>): Promise<string[]> {
    // The same command, run again after it was cut short, asks for nothing more.
    const isRepeated = asked === state.followUps.at(-1) && statusOf(state) !== 'complete';
    if (JSON.stringify(settings) !== JSON.stringify(state.settings))
      await session.steer(configure(settings, state.settings));
    await session.steer(takeEdits(request.edits, contents));
    if (request.hint?.trim()) await session.steer(hint(request.hint));
    if (asked !== null && !isRepeated) {
      if (!programIsFinished(state)) await run();
      if (statusOf(session.journal.state) !== 'complete' && !programIsFinished(state))
        return [
          'The request has not been taken up, since the earlier work is not finished. Give it again when you resume.',
        ];
      await session.steer(followUp(asked));
    }
    await run();
    return [];
  }
  return { session, goOn };
}
