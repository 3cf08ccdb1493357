<!-- Each requirement, with the evidence for it. -->
<script lang="ts">
  import Pencil from '@lucide/svelte/icons/pencil';
  import Wrench from '@lucide/svelte/icons/wrench';
  import { repair, turnOnExaminer } from '../../../engine/requirements.ts';
  import { standingsOf, strayFailures } from '../../../run/acceptance/standing.ts';
  import { plural } from '../../../util/plural.ts';
  import { acceptanceOf, preferences } from '../../app/preferences.svelte.ts';
  import { getRun } from '../run-view.svelte.ts';
  import PlantedFaults from './PlantedFaults.svelte';
  import RequirementItem from './RequirementItem.svelte';
  import TestLine from './TestLine.svelte';

  const run = getRun();
  const { settings, phase, proof, retired, checkIsCurrent } = $derived(run.state);
  const standings = $derived(standingsOf(run.state));
  const count = (status: string): number => standings.filter((each) => each.status === status).length;
  const toRepair = $derived(standings.flatMap(({ id, broken }) => (broken.length > 0 ? id : [])));
  const strays = $derived(run.isOver && checkIsCurrent ? strayFailures(run.state) : []);
  const isFinal = $derived(run.summary.status === 'complete' && settings.acceptance !== undefined);
  const tone = $derived(count('failing') > 0 ? 'bad' : count('unproven') > 0 ? 'warn' : 'good');
</script>

<div class="requirements" data-testid="requirements">
  <header class="row wrap">
    <div class="grow">
      <h2 class={isFinal && !run.isClaim ? tone : ''}>
        {#if isFinal}
          {count('proven')} of {plural(standings.length, 'requirement')} proven{count('failing') > 0
            ? `, ${count('failing')} failing`
            : ''}
        {:else}
          {standings.length > 0 ? plural(standings.length, 'requirement') : 'Requirements'}
        {/if}
      </h2>
      <p class="muted">
        {#if !settings.acceptance}
          This run has no examiner, so nothing has held the project to its requirements.
        {:else if standings.length === 0}
          They are listed with the plan.
        {:else}
          {isFinal || run.state.claims.length > 0 ? 'A model wrote' : 'After the last step, a model writes'} tests for each,
          without seeing the function bodies or the builder’s tests. A requirement is proven when they pass, and one was seen
          to fail on faulty code.
          {#if run.isClaim}These are the {run.source}’s results, not checked here.{/if}
        {/if}
      </p>
    </div>
    {#if run.isOver && !settings.acceptance}
      <button class="button primary" onclick={() => run.goOn(() => turnOnExaminer(acceptanceOf(preferences.value)))}>
        Examine them
      </button>
    {:else if run.isOver && toRepair.length > 1}
      <button class="button primary" onclick={() => run.goOn(() => repair(toRepair))}>
        <Wrench /> Repair all {toRepair.length}
      </button>
    {/if}
    {#if run.canSteer && phase !== 'planning' && standings.length > 0}
      <button class="button" aria-label="Edit the requirements" onclick={() => (run.dialog = 'requirements')}>
        <Pencil /> Edit
      </button>
    {/if}
  </header>
  {#if standings.length > 0}
    <ul aria-label="Requirements and their evidence">
      {#each standings as standing, index (index)}<RequirementItem {standing} {isFinal} />{/each}
    </ul>
  {/if}
  {#if strays.length > 0}
    <section>
      <h3 class="bad">Failing tests that belong to no requirement</h3>
      <ul>
        {#each strays as { id }, index (index)}<TestLine {id} />{/each}
      </ul>
    </section>
  {/if}
  {#if retired.length > 0}
    <section class="muted">
      <h3>No longer required</h3>
      <ul>
        {#each retired as { id, text, by }, index (index)}
          <li>{id}. {text} ({by === 'user' ? 'taken off by hand' : 'overruled by a follow-up'})</li>
        {/each}
      </ul>
    </section>
  {/if}
  {#if proof?.mutation}<PlantedFaults mutation={proof.mutation} />{/if}
</div>

<style>
  .requirements {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 18px;
    width: 100%;
    max-width: 900px;
    margin: 0 auto;
    padding: 16px;
    overflow-wrap: anywhere;
  }

  header {
    align-items: start;
  }

  header > .grow {
    flex-basis: 260px;
  }

  h2 {
    margin-bottom: 4px;
    font-size: 18px;
  }

  .requirements :global(section) {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 6px;
  }
</style>
