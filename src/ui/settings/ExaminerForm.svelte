<script lang="ts">
  import { MAX_REPAIRS } from '../../run/settings.ts';
  import { preferences } from '../app/preferences.svelte.ts';
  import ModelDialog from '../model/ModelDialog.svelte';

  const { onchosen }: { onchosen: () => void } = $props();
  const { model, examiner, repairs } = $derived(preferences.value);
  let isChoosing = $state(false);
</script>

<section class="card">
  <h2>Examiner for new runs</h2>
  <div class="row wrap">
    <p class="grow prose">
      {#if examiner}<strong>{examiner.model}</strong> writes{:else}The builder’s model also writes{/if}
      the tests that prove each requirement.
    </p>
    {#if examiner}
      <button class="button" onclick={() => preferences.update({ examiner: null })}>Use the builder’s</button>
    {/if}
    <button class="button" onclick={() => (isChoosing = true)}>Choose another model</button>
  </div>
  <div class="field">
    <label for="repairs">Rounds of repair</label>
    <select id="repairs" class="input" bind:value={() => repairs, (rounds) => preferences.update({ repairs: rounds })}>
      {#each { length: MAX_REPAIRS + 1 }, rounds (rounds)}<option value={rounds}>{rounds}</option>{/each}
    </select>
    <small>How often the builder is sent back to requirements that fail, before the run ends with them failing.</small>
  </div>
</section>

{#if isChoosing}
  <ModelDialog
    choice={examiner ?? model}
    onsave={(choice) => preferences.update({ examiner: choice })}
    onclose={() => ((isChoosing = false), onchosen())}
  />
{/if}

<style>
  select {
    max-width: 120px;
  }
</style>
