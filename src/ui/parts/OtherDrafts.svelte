<script lang="ts">
  import type { DraftTexts } from '../../storage/shared-draft.ts';
  import { toasts } from '../app/toasts.svelte.ts';

  interface Props {
    of: { others: DraftTexts[]; swapFor(other: DraftTexts): void; discard(other: DraftTexts): void };
    titleOf?: (other: DraftTexts) => string;
  }

  const { of: draft, titleOf }: Props = $props();
</script>

{#each draft.others as other (other)}
  <p class="row">
    <button class="link" onclick={() => toasts.showIfFails(() => draft.swapFor(other))}>Switch to another draft</button>
    <span class="muted clipped">{titleOf?.(other) || 'Left in another tab'}</span>
    <button class="link" onclick={() => draft.discard(other)}>Discard it</button>
  </p>
{/each}

<style>
  button {
    flex: none;
  }
</style>
