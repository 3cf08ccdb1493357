<script lang="ts">
  import type { Snippet } from 'svelte';
  import { formatDollars } from '../../util/format-dollars.ts';

  interface Props {
    /** Why it cannot be run. */
    refusal: string | null;
    /** A false part is left out. */
    size: (string | false)[];
    expected: { cost: number; unpriced: string[] };
    cap: number | null;
    /** What the guess assumes. */
    children: Snippet;
  }
  const { refusal, size, expected, cap, children }: Props = $props();
</script>

<div class="grow" role="status" data-testid="forecast">
  {#if refusal}
    <p class="warn">{refusal}</p>
  {:else}
    <strong>
      {size.filter(Boolean).join(', ')}{expected.unpriced.length === 0 ? `: about ${formatDollars(expected.cost)}` : ''}
    </strong>
    {#if expected.unpriced.length > 0}
      <p class="warn">
        The cost is unknown: there is no price for {expected.unpriced.join(', ')}. The call limit applies, and the cap
        counts a hosted model at a high guess.
      </p>
    {:else}
      {#if expected.cost > (cap ?? Infinity)}<p class="warn">
          That is over the cap, where it would pause until you raise it.
        </p>{/if}
      <small class="hint">The cost is a guess: {@render children()}</small>
    {/if}
  {/if}
</div>
