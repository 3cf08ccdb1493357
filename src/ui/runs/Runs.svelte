<script lang="ts">
  import type { RunRow } from '../../run/store.ts';
  import { loadStores } from '../app/lazy.ts';
  import Failure from '../parts/Failure.svelte';
  import { chosenIn, fileDrops } from '../parts/file-drops.ts';
  import FileButton from '../parts/FileButton.svelte';
  import Waiting from '../parts/Waiting.svelte';
  import RunListItem from './RunListItem.svelte';
  import StorageUse from './StorageUse.svelte';
  import { transfer } from './transfer.svelte.ts';
  import TransferStatus from './TransferStatus.svelte';

  const REFRESH_MS = 1000;
  /** Drawing hundreds at once would hold up the page. */
  const ROWS_A_FRAME = 25;

  let rows = $state.raw<RunRow[] | null>(null);
  let running = $state.raw<ReadonlySet<string> | null>(null);
  let drawn = $state(ROWS_A_FRAME);
  let failure = $state.raw<unknown>(null);

  async function refresh(): Promise<void> {
    try {
      const { runs, tabs } = await loadStores();
      const [stored, held] = await Promise.all([runs.rows(), tabs.running()]);
      // A row that is as it was is not drawn again.
      const known = new Map(rows?.map((row) => [JSON.stringify(row), row]));
      [rows, running] = [stored.map((row) => known.get(JSON.stringify(row)) ?? row), held];
      failure = null;
    } catch (error) {
      failure = error;
    }
  }

  async function importChosen(event: Event): Promise<void> {
    await transfer.open(chosenIn(event).files);
    await refresh();
  }

  $effect(() => {
    if (drawn >= (rows?.length ?? 0)) return;
    const frame = requestAnimationFrame(() => (drawn += ROWS_A_FRAME));
    return () => cancelAnimationFrame(frame);
  });

  // Polled, because a lock that a killed tab held is freed without any event.
  $effect(() => {
    void refresh();
    const timer = setInterval(refresh, REFRESH_MS);
    return () => clearInterval(timer);
  });
</script>

<svelte:head><title>Runs · Tabwright</title></svelte:head>

<main class="page" {@attach fileDrops(importChosen)}>
  <div>
    <div class="row wrap">
      <h1 class="grow">Runs</h1>
      <FileButton
        text="Import…"
        label="Run files"
        accept=".zip"
        multiple
        disabled={transfer.progress !== null}
        onchosen={importChosen}
      />
      <button class="button" disabled={transfer.progress !== null} onclick={() => transfer.backUp()}>
        Back up everything
      </button>
      <a class="button primary" href="#/">New build</a>
    </div>
    <TransferStatus />
    {#if failure}
      <Failure title="Your runs could not be read" error={failure} />
    {:else if !rows}
      <Waiting text="Reading your runs…" />
    {:else if rows.length === 0}
      <div class="card">
        <div class="empty">
          <h2>No runs yet</h2>
          <p>Each build is kept here, in this browser, with its files and its whole history.</p>
        </div>
      </div>
    {:else}
      <ul class="card list">
        {#each rows.slice(0, drawn) as row (row.id)}
          <RunListItem {row} isRunning={running?.has(row.id) ?? false} onchange={refresh} />
        {/each}
      </ul>
      {#key rows.length}<StorageUse />{/key}
    {/if}
  </div>
</main>

<style>
  h1 {
    min-width: fit-content;
  }
</style>
