<script lang="ts">
  import type { LeftOut } from '../../run/left-out.ts';
  import { formatWhole } from './format.ts';

  const MAX_SHOWN = 1000;

  const { leftOut, count }: { leftOut: readonly LeftOut[]; count: number } = $props();
  const shown = $derived(leftOut.slice(0, MAX_SHOWN));
</script>

{#if count > 0}
  <details>
    <summary>{formatWhole(count)} left out of the import</summary>
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
    <ul tabindex="0" aria-label="Left out">
      {#each shown as { path, reason }, index (index)}<li><code>{path}</code> <small>{reason}</small></li>{/each}
      {#if count > shown.length}<li class="muted">and {formatWhole(count - shown.length)} more</li>{/if}
    </ul>
  </details>
{/if}

<style>
  ul {
    max-height: 200px;
    margin-top: 4px;
    overflow: auto;
  }
</style>
