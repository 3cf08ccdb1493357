<!-- What keeps the run and its linked folder from being alike. -->
<script lang="ts">
  import { toasts } from '../../app/toasts.svelte.ts';
  import { getRun } from '../run-view.svelte.ts';
  import ClashDialog from './ClashDialog.svelte';
  import { getLink } from './link.svelte.ts';

  const MAX_SHOWN = 3;
  const run = getRun();
  const link = getLink();
  const { view, folder } = $derived(link);
  let comparing = $state<string | null>(null);
</script>

{#if view && folder && run.isOwn}
  {#if view.needsPermission}
    <div class="banner note warn row wrap" role="status">
      <p class="grow">The browser needs your word again before it keeps “{view.name}” up to date.</p>
      <button class="button" onclick={() => toasts.showIfFails(() => folder.askPermission())}>Reconnect</button>
      <button class="button" onclick={() => toasts.showIfFails(() => folder.unlink())}>Unlink</button>
    </div>
  {:else if view.trouble}
    <div class="banner note bad row wrap" role="alert">
      <p class="grow">“{view.name}” is not being kept up to date. {view.trouble}</p>
      <button class="button" onclick={() => toasts.showIfFails(() => folder.unlink())}>Unlink</button>
    </div>
  {/if}
  {#each view.clashes.slice(0, MAX_SHOWN) as path, at (path)}
    <div class="banner note warn row wrap" role="status" data-testid="clash">
      <p class="grow">
        <button class="link" onclick={() => run.open(path)}>{path}</button> has changed both here and in “{view.name}”.
        Neither has been overwritten.
        {#if at === MAX_SHOWN - 1 && view.clashes.length > MAX_SHOWN}There are {view.clashes.length - MAX_SHOWN} more.{/if}
      </p>
      <button class="button" onclick={() => (comparing = path)}>Compare and choose…</button>
    </div>
  {/each}
  {#if comparing !== null}<ClashDialog {folder} path={comparing} onclose={() => (comparing = null)} />{/if}
  {#each view.held.filter(({ isTracked }) => isTracked).slice(0, MAX_SHOWN) as { path, reason } (path)}
    <div class="banner note warn" role="status">
      Your change to {path} stays in “{view.name}”, and does not come in: {reason}.
    </div>
  {/each}
{/if}
