<script lang="ts">
  import { toasts } from '../app/toasts.svelte.ts';
  import { formatBytes } from '../parts/format.ts';

  const measure = (): Promise<[StorageEstimate, boolean]> =>
    Promise.all([navigator.storage.estimate(), navigator.storage.persisted()]);
  let use = $state.raw(measure());

  async function persist(): Promise<void> {
    if (!(await navigator.storage.persist()))
      toasts.show('The browser declined. It usually agrees for a site that you bookmark or visit often.');
    use = measure();
  }
</script>

{#await use then [{ usage = 0, quota = 0 }, isPersistent]}
  <p class="muted" data-testid="storage">
    This site stores {formatBytes(usage)} of the {formatBytes(quota)} that the browser allows.
    {#if isPersistent}
      The browser has promised to keep it.
    {:else}
      The browser may clear it when the disk is nearly full.
      <button class="link" onclick={persist}>Ask it not to</button>
    {/if}
  </p>
{/await}
