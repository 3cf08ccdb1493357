// A whole build of a Node project on the engine, against a model server.
import { chooseModel } from '../../src/engine/commands/choose-model.ts';
import { summarise } from '../../src/run/report.ts';
import type { RunSettings } from '../../src/run/settings.ts';
import { newEngine } from './engine.ts';
import { SETTINGS } from './harness.ts';
import { KEY } from './model-server.ts';
import { nativeRuntime } from './native-runtime.ts';

interface Options extends Partial<Omit<RunSettings, 'model'>> {
  provider?: string;
  model?: string;
  key?: string;
  workspace?: string;
  /** Null leaves it to be found out. */
  window?: number | null;
}

export async function build(baseUrl: string, options: Options = {}) {
  const { provider = 'custom', model: name = 'scripted', key = KEY, workspace, window = 16_000, ...limits } = options;
  const engine = await newEngine({ runtime: nativeRuntime });
  const named = { baseUrl, provider, model: name, key, workspace, window: window ?? undefined };
  const model = await chooseModel(named, engine.keys);
  const session = await engine.create({ spec: 'Double.', settings: { ...SETTINGS, ...limits, kind: 'node', model } });
  await session.run();
  return { engine, session, journal: session.journal, summary: () => summarise(session.journal.state) };
}
