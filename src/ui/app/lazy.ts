// The heavy parts of the app, each fetched once, when first wanted.
import type { RuntimeChoice } from '../../run/settings.ts';
import type { Engine } from './engine.ts';
import { loading } from './loading.svelte.ts';
import type { Stores } from './stores.ts';

let stores: Promise<Stores> | undefined;
let engine: Promise<Engine> | undefined;

export function loadStores(): Promise<Stores> {
  return (stores ??= import('./stores.ts').then(({ Stores }) => Stores.open()));
}

export function loadEngine(): Promise<Engine> {
  return (engine ??= Promise.all([import('./engine.ts'), loadStores()]).then(
    ([{ Engine }, opened]) => new Engine(opened),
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

/** Whatever fails here fails again, and is reported, when it is really needed. */
export function loadAhead(choice: RuntimeChoice): void {
  void Promise.allSettled([loadEngine().then(({ runtimes }) => runtimes.warm(choice)), loadMonaco()]);
}
