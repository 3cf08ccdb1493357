// The heavy parts of the app, each fetched once, when first wanted.
import { kindNamed } from '../../kinds/index.ts';
import type { RuntimeChoice } from '../../run/settings.ts';
import type { Engine } from '../../engine/engine.ts';
import { loading } from './loading.svelte.ts';
import type { Stores } from '../../storage/stores.ts';

let stores: Promise<Stores> | undefined;
let engine: Promise<Engine> | undefined;

export function loadStores(): Promise<Stores> {
  return (stores ??= import('../../storage/stores.ts').then(({ Stores }) => Stores.open()));
}

export function loadEngine(): Promise<Engine> {
  return (engine ??= Promise.all([import('./engine.ts'), loadStores()]).then(([{ createEngine }, opened]) =>
    createEngine(opened),
  ));
}

export async function loadMonaco(): Promise<typeof import('../run/editor/monaco.ts')> {
  loading.isLoadingEditor = true;
  try {
    return await import('../run/editor/monaco.ts');
  } finally {
    loading.isLoadingEditor = false;
  }
}

async function warm(choice: RuntimeChoice): Promise<void> {
  const [{ runtimes }, { label, toolchain }] = [await loadEngine(), kindNamed(choice.kind)];
  if (!toolchain) return;
  loading.starting = label;
  await runtimes.warm(choice).finally(() => (loading.starting = null));
}

/** Whatever fails here fails again, and is reported, when it is really needed. */
export function loadAhead(choice: RuntimeChoice): void {
  void Promise.allSettled([warm(choice), loadMonaco()]);
}
