<script lang="ts">
  import { admittedIn, readOwnLibrary, type OwnLibrary } from '../../../experiments/mine/own-library.ts';
  import type { BroughtLibrary } from '../../../experiments/tasks/library-folder.ts';
  import { plural } from '../../../util/plural.ts';
  import { LANGUAGE_NAMES } from '../../../scoring/metrics.ts';
  import { loadStores } from '../../app/lazy.ts';
  import { toasts } from '../../app/toasts.svelte.ts';
  import Dialog from '../../parts/Dialog.svelte';
  import Failure from '../../parts/Failure.svelte';
  import { fileDrops } from '../../parts/file-drops.ts';
  import Menu from '../../parts/Menu.svelte';
  import Waiting from '../../parts/Waiting.svelte';
  import LabNav from '../../parts/LabNav.svelte';
  import { libraryHref } from '../links.ts';
  import LibrarySource, { chosenLibrary } from './LibrarySource.svelte';
  import { OpenLibrary } from './open-library.svelte.ts';

  const list = async (): Promise<OwnLibrary[]> =>
    (await (await loadStores()).libraries.all()).map(readOwnLibrary).sort((a, b) => a.name.localeCompare(b.name));
  let listing = $state.raw(list());
  let doomed = $state.raw<OwnLibrary | null>(null);

  async function add(brought: BroughtLibrary): Promise<void> {
    location.hash = libraryHref(await OpenLibrary.create(brought));
  }

  async function remove(id: string): Promise<void> {
    await OpenLibrary.delete(id);
    listing = list();
  }
</script>

<svelte:head><title>My libraries · Tabwright</title></svelte:head>

<main class="page" {@attach fileDrops((event) => toasts.showIfFails(async () => add(await chosenLibrary(event))))}>
  <div>
    <div class="row wrap">
      <h1 class="grow">Lab</h1>
      <span class="muted">Bring one from</span>
      <LibrarySource onbrought={add} />
    </div>
    <LabNav current="My libraries" />
    {#await listing}
      <Waiting text="Reading your libraries…" />
    {:then libraries}
      {#if libraries.length === 0}
        <div class="card">
          <div class="empty">
            <h2>Can agents use your library?</h2>
            <p>
              Drop it here as a folder, a zip or a wheel: pure Python, TypeScript or JavaScript. Then write problems for
              it, or have a model draft them. It stays in this browser, but for what the models read.
            </p>
          </div>
        </div>
      {:else}
        <ul class="card list">
          {#each libraries as own (own.id)}
            <li class="row">
              <a class="grow" href={libraryHref(own.id)}>
                <strong class="clipped">{own.name}</strong>
                <small>
                  {LANGUAGE_NAMES[own.language]} · {plural(own.files.length, 'file')} · {plural(
                    admittedIn(own).length,
                    'problem',
                  )}
                </small>
              </a>
              <Menu label="Actions for {own.name}" items={[{ text: 'Delete…', run: () => (doomed = own) }]} />
            </li>
          {/each}
        </ul>
      {/if}
    {:catch error}
      <Failure title="Your libraries could not be read" {error} />
    {/await}
  </div>
</main>

{#if doomed}
  {const { id, name } = $derived(doomed)}
  <Dialog
    title="Delete this library?"
    width={420}
    action={{ label: 'Delete', run: () => remove(id) }}
    onclose={() => (doomed = null)}
  >
    <p class="prose">{name} and its problems will be removed from this browser. Experiments keep their own copies.</p>
  </Dialog>
{/if}
