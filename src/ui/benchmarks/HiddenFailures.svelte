<script lang="ts">
  import type { HiddenScore } from '../../experiments/benchmarks/hidden-score.ts';
  import { plural } from '../../util/plural.ts';
  import Dialog from '../parts/Dialog.svelte';

  const { title, score, onclose }: { title: string; score: HiddenScore; onclose: () => void } = $props();
  const failed = $derived(score.total - score.passed);
</script>

<Dialog {title} {onclose} width={720}>
  <p>
    This run passed {score.passed} of {plural(score.total, 'hidden test')}.
    {#if failed > score.failures.length}The first {score.failures.length} that failed are listed.{/if}
  </p>
  {#if failed > 0}
    <ul>
      {#each score.failures as { id, message }, index (index)}
        <li><code>{id}</code><small class="hint">{message}</small></li>
      {/each}
    </ul>
  {/if}
</Dialog>

<style>
  ul {
    display: grid;
    gap: 8px;
    margin: 0;
    padding: 0;
    list-style: none;
    overflow-wrap: anywhere;
  }
</style>
