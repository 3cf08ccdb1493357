<script lang="ts">
  import OtherDrafts from '../parts/OtherDrafts.svelte';
  import { LANGUAGE_NAMES } from '../../scoring/metrics.ts';
  import NotKeptNote from '../experiments/NotKeptNote.svelte';
  import LabNav from '../parts/LabNav.svelte';
  import Comparison from './Comparison.svelte';
  import { measureDraft, type Side } from './measure-draft.svelte.ts';
  import { Measuring } from './measuring.svelte.ts';
  import SidePane from './SidePane.svelte';

  const follow = (side: Side): Measuring =>
    new Measuring(() => side.files && { files: side.files, language: measureDraft.form.language });
  const [solution, reference] = [follow(measureDraft.solution), follow(measureDraft.reference)];
</script>

<svelte:head><title>Measure · Tabwright</title></svelte:head>

<main>
  <div class="row wrap">
    <h1>Measure</h1>
    <p class="grow muted">
      How simple is a solution beside a reference? Both are formatted, then counted as LibraryDesignBench counts.
    </p>
    <select class="input fitted" aria-label="Language" bind:value={measureDraft.form.language}>
      {#each Object.entries(LANGUAGE_NAMES) as [value, name] (value)}<option {value}>{name}</option>{/each}
    </select>
  </div>
  <LabNav current="Measure" />
  <Comparison {solution} {reference} />
  <OtherDrafts of={measureDraft.typed} />
  <NotKeptNote drafts={measureDraft.kept} />
  <div class="sides">
    <SidePane side={measureDraft.solution} measuring={solution} />
    <SidePane side={measureDraft.reference} measuring={reference} />
  </div>
</main>

<style>
  main {
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: 12px;
    padding: 16px 20px 20px;
    overflow: auto;
  }

  p {
    min-width: 200px;
    margin-left: 8px;
  }

  .sides {
    display: grid;
    flex: 1;
    grid-template-columns: repeat(auto-fit, minmax(min(400px, 100%), 1fr));
    grid-auto-rows: minmax(320px, 1fr);
    gap: 12px;
    min-height: 0;
  }
</style>
