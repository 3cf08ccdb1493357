<script lang="ts">
  import { describeMutation } from '../../../run/acceptance/findings.ts';
  import type { Mutation } from '../../../run/mutants.ts';
  import MutantText from './MutantText.svelte';
  import SurvivorsButton from './SurvivorsButton.svelte';

  const FIRST_SHOWN = 5;

  const { mutation }: { mutation: Mutation } = $props();
  const { survivors } = $derived(mutation);
  let showsAll = $state(false);
</script>

<section aria-label="Planted faults">
  <div class="row wrap">
    <h3 class="grow">Planted faults</h3>
    <SurvivorsButton {survivors} />
  </div>
  <p class="muted">
    {describeMutation(mutation)}
    Each was a small change to a copy of the code.
    {#if survivors.length > 0}No test failed on these, which are marked in the editor too.{/if}
  </p>
  {#if survivors.length > 0}
    <ul>
      {#each showsAll ? survivors : survivors.slice(0, FIRST_SHOWN) as mutant, index (index)}
        <li><MutantText {mutant} /></li>
      {/each}
    </ul>
  {/if}
  {#if !showsAll && survivors.length > FIRST_SHOWN}
    <p><button class="link" onclick={() => (showsAll = true)}>Show all {survivors.length}</button></p>
  {/if}
</section>

<style>
  li {
    padding: 3px 0;
    font-size: 12px;
  }
</style>
