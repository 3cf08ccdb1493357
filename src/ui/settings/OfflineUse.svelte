<script lang="ts">
  import { offline } from '../app/offline.svelte.ts';
  import { toasts } from '../app/toasts.svelte.ts';
  import { formatBytes } from '../parts/format.ts';

  const { copy } = $derived(offline);
</script>

<section class="card" aria-label="Offline use">
  <h2>Offline use</h2>
  {#if offline.isUnavailable}
    <p class="muted">This browser has not let Tabwright save itself, so it works only while its host can be reached.</p>
  {:else if !copy?.isKnown}
    <p class="muted">Looking at what is saved…</p>
  {:else}
    {const saved = $derived(`${formatBytes(copy.savedBytes)} of ${formatBytes(copy.totalBytes)}`)}
    <p class="muted" role="status">
      {#if copy.isWhole}
        <strong class="good">Everything is saved</strong>
        ({formatBytes(copy.totalBytes)}), and Tabwright works offline with a model on your machine.
        {#if copy.wantsEverything}Each new version is saved too.{/if}
      {:else if copy.isSaving}
        Saving everything. You can go on working meanwhile.
      {:else}
        Tabwright saves each of its parts when you first use it, and those work offline. So far that is {saved}.
      {/if}
    </p>
    {#if copy.failure && !copy.isWhole}
      <p class="note warn" role="alert">
        {#if copy.failure === 'no-room'}
          There is not enough room for another {formatBytes(copy.missingBytes)}, so nothing more was kept. Free some
          disk space, then try again.
        {:else}
          The download stopped. What has arrived is kept, and the rest follows when you are back online.
        {/if}
      </p>
    {/if}
    <div class="row wrap">
      {#if copy.isSaving}
        <progress class="grow" aria-label="Saving for offline use" value={copy.savedBytes} max={copy.totalBytes}
        ></progress>
        <small>{saved}</small>
      {:else if !copy.isWhole || !copy.wantsEverything}
        <button class="button" onclick={() => toasts.showIfFails(() => copy.saveEverything())}>
          Save everything for offline use
        </button>
        <small>{formatBytes(copy.missingBytes)} to download</small>
      {/if}
    </div>
    {#if copy.wantsEverything}
      <div>
        <button class="link" onclick={() => toasts.showIfFails(() => copy.saveOnlyUsed())}>
          {copy.isWhole ? 'Free this space, and save only what I use' : 'Cancel, and save only what I use'}
        </button>
      </div>
    {/if}
  {/if}
</section>

<style>
  .row:empty {
    display: none;
  }

  small {
    font-variant-numeric: tabular-nums;
  }
</style>
