// The command's engine, in the browser that the command starts.
import '../../util/no-eval.ts';
import type { Commands } from '../../engine/commands/api.ts';
import { createCommands } from '../../engine/commands/index.ts';
import { Engine } from '../../engine/engine.ts';
import { BrowserRuntimes } from '../../runtimes/browser-runtimes.ts';
import { cleanRegistryUrl, DEFAULT_REGISTRY } from '../../runtimes/node/registry/registry-url.ts';
import { cleanIndexUrl, DEFAULT_INDEX } from '../../runtimes/python/index-url.ts';
import { measure } from '../../scoring/measure.ts';
import { MemoryKeys } from '../../storage/memory-keys.ts';
import { Stores } from '../../storage/stores.ts';
import { BrowserTabs } from '../../storage/tabs.ts';
import { syntax } from '../../syntax/in-worker.ts';
import { withoutSavingFiles } from './unsaved-store.ts';

/** Provided by the command. */
declare const tabwrightProgress: (json: string) => void;

export async function startEngine(): Promise<{ engine: Engine; commands: Commands }> {
  let [packageIndex, npmRegistry] = [DEFAULT_INDEX, DEFAULT_REGISTRY];
  const { runs, experiments, copies } = await Stores.open();
  const engine = new Engine({
    stores: { runs: withoutSavingFiles(runs), experiments, copies, persist: () => undefined },
    runtimes: new BrowserRuntimes({
      index: { url: () => packageIndex, onProgress: () => undefined },
      registry: { url: () => npmRegistry, onProgress: () => undefined },
      allowsContainers: () => true,
    }),
    syntax,
    keys: new MemoryKeys(),
    openTabs: () => new BrowserTabs(),
    measure,
  });
  const commands = createCommands(engine, {
    onProgress: (progress) => tabwrightProgress(JSON.stringify(progress)),
    usePackageIndex: (url) => (packageIndex = cleanIndexUrl(url)),
    useNpmRegistry: (url) => (npmRegistry = cleanRegistryUrl(url)),
  });
  return { engine, commands };
}
