<!-- The ways to bring a library, or a new version of one. -->
<script lang="ts" module>
  import { isPartOfLibrary, readLibrary, type BroughtLibrary } from '../../../experiments/tasks/library-folder.ts';
  import { folderOf } from '../../../experiments/tree.ts';
  import { readChosenFiles } from '../../../sharing/chosen-files.ts';

  export async function chosenLibrary(event: Event): Promise<BroughtLibrary> {
    const { name, files } = await readChosenFiles(event, isPartOfLibrary);
    return readLibrary(folderOf(files), name);
  }
</script>

<script lang="ts">
  import { libraryOfRun } from '../../../engine/experiments/library-of-run.ts';
  import type { RunRow } from '../../../run/store.ts';
  import { loadStores } from '../../app/lazy.ts';
  import { toasts } from '../../app/toasts.svelte.ts';
  import Dialog from '../../parts/Dialog.svelte';
  import FileButton from '../../parts/FileButton.svelte';
  import { formatTime } from '../../parts/format.ts';

  const { onbrought }: { onbrought: (library: BroughtLibrary) => unknown } = $props();
  let rows = $state.raw<RunRow[] | null>(null);
  let picked = $state('');

  const open = (event: Event): Promise<boolean> =>
    toasts.showIfFails(async () => onbrought(await chosenLibrary(event)));

  async function listRuns(): Promise<void> {
    const stored = await (await loadStores()).runs.rows();
    if (!stored[0]) throw new Error('You have no runs yet.');
    [rows, picked] = [stored, stored[0].id];
  }

  async function useRun(): Promise<void> {
    const library = await libraryOfRun((await loadStores()).runs, picked);
    void toasts.showIfFails(() => onbrought(library));
  }
</script>

<FileButton text="Folder…" label="Library folder" folder onchosen={open} />
<FileButton text="Zip or wheel…" label="Library file" accept=".zip,.whl,.py" onchosen={open} />
<button class="button" onclick={() => toasts.showIfFails(listRuns)}>One of my runs…</button>

{#if rows}
  <Dialog
    title="Use a run’s files as a library"
    width={480}
    action={{ label: 'Use it', run: useRun }}
    onclose={() => (rows = null)}
  >
    <select class="input" aria-label="Run" bind:value={picked}>
      {#each rows as { id, title, updatedAt } (id)}<option value={id}>{title} ({formatTime(updatedAt)})</option>{/each}
    </select>
  </Dialog>
{/if}
